//! Speed and download size, beside the peers.

use std::{env, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use xshell::{Shell, cmd};

use crate::{
    WASM,
    browser::{Browser, Host},
    install, step,
};

/// The most that three tools may add to a download, as a multiple of what webmcp-rs adds.
const START_UP_BUDGET: f64 = 0.45;
const DERIVED_BUDGET: f64 = 1.8;
const GIVEN_BUDGET: f64 = 1.5;

/// Which budgets a miss is an error for. Every miss is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Enforce {
    All,
    StartUp,
}

pub fn run(sh: &Shell, filter: &[&str]) -> Result<()> {
    install::web_tools(sh)?;
    Browser::find_or_install(sh)?.configure(sh, Host::Native)?;
    install::node_packages(sh, "tests/interop")?;
    install::node_packages(sh, "bench")?;
    if filter.is_empty() {
        size(sh, Enforce::StartUp)?;
    }
    let _bench = sh.push_dir("bench");
    step("Speed");
    cmd!(sh, "cargo build --locked --release --target {WASM} --bin speed").run()?;
    cmd!(sh, "wasm-bindgen --target web --out-dir target/site target/{WASM}/release/speed.wasm")
        .run()?;
    cmd!(sh, "node js/run.js {filter...}").run()?;
    if filter.is_empty() || filter.contains(&"native") {
        cmd!(sh, "cargo run --locked --release --bin native").run()?;
    }
    Ok(())
}

pub fn size(sh: &Shell, enforce: Enforce) -> Result<()> {
    install::web_tools(sh)?;
    which::which("wasm-opt").context("this needs binaryen's wasm-opt, version 121 or newer")?;
    cmd!(sh, "cargo build --locked --package yew-webmcp-split").run()?;
    let target = sh.current_dir().join(sh.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let path = sh.var_os("PATH").unwrap_or_default();
    let _hook = sh.push_env(
        "PATH",
        env::join_paths([target.join("debug")].into_iter().chain(env::split_paths(&path)))?,
    );
    let _bench = sh.push_dir("bench");
    step("Download size");
    let (first, later) = split_download(sh)?;
    cmd!(sh, "cargo build --locked --profile small --target {WASM} --bin size_*").run()?;
    let bare = download(sh, "size_bare")?;
    let added = |app| anyhow::Ok(download(sh, app)? - bare);
    let (peer, derived, given, more) =
        (added("size_peer")?, added("size_ours")?, added("size_given")?, added("size_more")?);

    println!("\n| Added to a bare Yew app of {bare:.1} kB | Wasm and JS, gzip |\n|---|--:|");
    for (name, size) in
        [("webmcp-rs", peer), ("yew-webmcp", derived), ("yew-webmcp, given schemas", given)]
    {
        println!("| {name}, three tools | {:.2}x ({size:.1} kB) |", size / peer);
    }
    let start_up = first - bare;
    println!(
        "| yew-webmcp, split, three tools, at start-up | {:.2}x ({start_up:.1} kB) |",
        start_up / peer
    );
    println!("| the same, fetched later | {later:.1} kB |");
    println!("| yew-webmcp, each further typed tool | {:.1} kB |", (more - derived) / 3.0);

    // Before wasm-opt, the module still names every function that it links.
    let links = |app: &str, name: &str| {
        let module = sh.read_binary_file(format!("target/{WASM}/small/{app}.wasm"))?;
        anyhow::Ok(module.windows(name.len()).any(|bytes| bytes == name.as_bytes()))
    };
    // The crate's name alone also ends the names of std's generics that it was first to use.
    for module in ["8schemars8generate", "8schemars6schema"] {
        ensure!(
            links("size_ours", module)? && !links("size_given", module)?,
            "given schemas link schemars"
        );
    }
    for unused in ["4lint", "4form", "7confirm", "6client"] {
        ensure!(!links("size_ours", unused)?, "an app that does not use it links {}", &unused[1..]);
    }
    let mut is_over = false;
    for (build, size, budget, is_enforced) in [
        ("split, at start-up", start_up, START_UP_BUDGET, true),
        ("as one file", derived, DERIVED_BUDGET, enforce == Enforce::All),
        ("as one file, with given schemas", given, GIVEN_BUDGET, enforce == Enforce::All),
    ] {
        if size > peer * budget {
            eprintln!(
                "MISSED: {build}, the download is {:.2}x, and its budget {budget}x",
                size / peer
            );
            is_over |= is_enforced;
        }
    }
    ensure!(!is_over, "the download is over its budget");
    Ok(())
}

/// In kilobytes.
fn download(sh: &Shell, app: &str) -> Result<f64> {
    let (wasm, script) = (format!("target/sizes/{app}_bg.wasm"), format!("target/sizes/{app}.js"));
    cmd!(sh, "wasm-bindgen --target web --no-typescript --out-dir target/sizes target/{WASM}/small/{app}.wasm").quiet().run()?;
    cmd!(sh, "wasm-opt -Oz {wasm} -o {wasm}").quiet().run()?;
    Ok(gzipped(sh, wasm.as_ref())? + gzipped(sh, script.as_ref())?)
}

/// At start-up, and later.
fn split_download(sh: &Shell) -> Result<(f64, f64)> {
    cmd!(sh, "trunk build --release --locked --skip-version-check").run()?;
    let (mut first, mut later) = (0.0, None);
    for file in sh.read_dir("target/split")? {
        match file.to_string_lossy() {
            name if name.ends_with("_runtime.wasm") => later = Some(gzipped(sh, &file)?),
            name if name.ends_with(".wasm") || name.ends_with(".js") => {
                first += gzipped(sh, &file)?
            }
            _ => {}
        }
    }
    Ok((first, later.context("the hook did not split the app")?))
}

fn gzipped(sh: &Shell, file: &Path) -> Result<f64> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&sh.read_binary_file(file)?)?;
    Ok(gzip.finish()?.len() as f64 / 1_000.0)
}
