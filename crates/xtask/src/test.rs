//! The tests, from the quickest to the most complete.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    WASM,
    browser::{Browser, Host},
    install, step,
};

/// Each app that the end-to-end tests open, and its folder.
const APPS: [(&str, &str); 6] = [
    ("shop", "examples/shop"),
    ("minimal", "examples/minimal"),
    ("frames", "examples/frames"),
    ("ssr", "examples/ssr"),
    ("chat", "tests/chat"),
    ("fixture", "tests/fixture"),
];

pub fn native(sh: &Shell) -> Result<()> {
    step("Native tests");
    cmd!(sh, "cargo test --locked --workspace --exclude e2e").run()?;
    // Any crate in an app can turn these on for ours.
    let features = "serde_json/arbitrary_precision,serde_json/preserve_order";
    Ok(cmd!(sh, "cargo test --package yew-webmcp-schema --features {features} --test schema -- floats large_integers lossy each_schemars").run()?)
}

pub fn wasm(sh: &Shell) -> Result<()> {
    components(sh, Host::Native, &["contract", "cancellation", "endurance", "stuck", "shop"])?;
    components(sh, Host::Absent, &["contract", "cancellation", "stand_ins", "shop"])
}

fn components(sh: &Shell, host: Host, suites: &[&str]) -> Result<()> {
    install::web_tools(sh)?;
    Browser::find_or_install(sh)?.configure(sh, host)?;
    step(&format!("Component tests, with the WebMCP host {host:?}"));
    let suites = suites.iter().flat_map(|suite| ["--test", suite]);
    Ok(cmd!(
        sh,
        "cargo test --locked --target {WASM} --package yew-webmcp --package shop {suites...}"
    )
    .run()?)
}

fn build_apps(sh: &Shell, apps: &[(&str, &str)]) -> Result<()> {
    install::web_tools(sh)?;
    Browser::find_or_install(sh)?.configure(sh, Host::Native)?;
    for (name, folder) in apps {
        step(&format!("Building {folder}"));
        let dist = sh.current_dir().join("target/apps").join(name);
        sh.create_dir(&dist)?;
        cmd!(sh, "trunk build --locked --skip-version-check --dist {dist} {folder}/index.html")
            .run()?;
    }
    Ok(())
}

pub fn end_to_end(sh: &Shell, filter: &[&str]) -> Result<()> {
    build_apps(sh, &APPS)?;
    step("End-to-end tests");
    Ok(cmd!(sh, "cargo test --locked --package e2e {filter...}").run()?)
}

pub fn interop(sh: &Shell) -> Result<()> {
    install::node_packages(sh, "tests/interop")?;
    // The test runner serves the tested crate's folder, so the page can import the polyfill there.
    let polyfill = "tests/interop/node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js";
    sh.copy_file(polyfill, sh.create_dir("crates/yew-webmcp/target")?.join("polyfill.js"))?;
    components(sh, Host::Polyfill, &["contract"])?;
    components(sh, Host::LatePolyfill, &["contract"])?;
    build_apps(sh, &APPS[..1])?;
    step("The MCP client, and the bindings against webmcp-types");
    Ok(cmd!(sh, "npm test --prefix tests/interop").run()?)
}
