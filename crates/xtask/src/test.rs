//! The tests, from the quickest to the most complete.

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{
    WASM,
    browser::{self, Browser, Host},
    install, step,
};

/// Each app that the end-to-end tests open, and its folder.
const APPS: [(&str, &str); 7] = [
    ("shop", "examples/shop"),
    ("minimal", "examples/minimal"),
    ("frames", "examples/frames"),
    ("ssr", "examples/ssr"),
    ("tracker", "examples/tracker"),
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
    components(
        sh,
        Host::Native,
        &[
            "contract",
            "activity",
            "cancellation",
            "endurance",
            "memory",
            "stuck",
            "shop",
            "tool_file",
        ],
    )?;
    components(
        sh,
        Host::Absent,
        &["contract", "cancellation", "stand_ins", "catalogue", "shop", "tool_file"],
    )?;
    components(sh, Host::Shim, &["contract"])?;
    components(sh, Host::BareShim, &["contract"])
}

fn components(sh: &Shell, host: Host, suites: &[&str]) -> Result<()> {
    install::wasm_bindgen(sh)?;
    Browser::find_or_install(sh)?.configure(sh, host)?;
    Ok(suites_on(sh, &format!("the WebMCP host {host:?}"), suites).run()?)
}

fn suites_on<'a>(sh: &'a Shell, host: &str, suites: &[&str]) -> Cmd<'a> {
    step(&format!("Component tests, with {host}"));
    let suites = suites.iter().flat_map(|suite| ["--test", suite]);
    cmd!(
        sh,
        "cargo test --locked --target {WASM} --package yew-webmcp --package shop --package tracker {suites...}"
    )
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
    Ok(cmd!(sh, "cargo test --locked --package e2e -- --skip split:: {filter...}").run()?)
}

/// Release builds go through the hook in Trunk.toml.
pub fn split(sh: &Shell) -> Result<()> {
    build_apps(sh, &[])?;
    for (name, folder, url) in
        [("shop", "examples/shop", "/"), ("fixture", "tests/fixture", "/static/")]
    {
        step(&format!("Building and splitting {folder}"));
        let dist = sh.create_dir(format!("target/apps/{name}-split"))?;
        cmd!(sh, "trunk build --release --locked --skip-version-check --public-url {url} --dist {dist} {folder}/index.html").run()?;
    }
    step("End-to-end tests of the split builds");
    Ok(cmd!(sh, "cargo test --locked --package e2e -- split:: shop:: the_demo_runs")
        .env("SPLIT_SHOP", "1")
        .run()?)
}

pub fn interop(sh: &Shell) -> Result<()> {
    install::node_packages(sh, "tests/interop")?;
    // The test runner serves the tested crate's folder, so the page can load the polyfills there.
    let served = sh.create_dir("crates/yew-webmcp/target")?;
    for (host, script) in [
        (Host::Polyfill, "@mcp-b/webmcp-polyfill/dist/index.iife.js"),
        (Host::Global, "@mcp-b/global/dist/index.iife.js"),
        (Host::W3c, "@w3c/webmcp-polyfill/dist/polyfill.js"),
    ] {
        sh.copy_file(
            format!("tests/interop/node_modules/{script}"),
            served.join(format!("{host:?}.js")),
        )?;
        components(sh, host, &["contract"])?;
    }
    components(sh, Host::LatePolyfill, &["contract"])?;
    match Browser::older(sh, 150)? {
        Some(browser) => {
            browser.configure(sh, Host::Native)?;
            suites_on(sh, "Chromium 150", &["contract"]).run()?;
        }
        None => eprintln!("SKIPPED Chromium 150, which this system's packages do not have"),
    }
    browser::configure_firefox(sh)?;
    suites_on(sh, "the W3C's polyfill in Firefox", &["contract"])
        // Left to itself, the runner takes whichever driver comes first on `PATH`.
        .env("GECKODRIVER", "geckodriver")
        .run()?;
    build_apps(sh, &APPS[..1])?;
    step("The shop on each host, the MCP client, and the bindings against webmcp-types");
    Ok(cmd!(sh, "npm test --prefix tests/interop").run()?)
}
