//! Installs build tools into a cache that every checkout shares.

use std::{
    env,
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{WASM, step};

const TRUNK_VERSION: &str = "0.22.1";

pub fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("YEW_WEBMCP_CACHE").map(PathBuf::from);
    chosen
        .or_else(|| Some(dirs::cache_dir()?.join("yew-webmcp")))
        .context("no cache folder: set YEW_WEBMCP_CACHE")
}

pub fn wasm_target(sh: &Shell) -> Result<()> {
    if !Path::new(&cmd!(sh, "rustc --print target-libdir --target {WASM}").read()?).exists() {
        step("Installing the wasm target");
        cmd!(sh, "rustup target add {WASM}")
            .run()
            .context("install Rust's wasm32-unknown-unknown target")?;
    }
    Ok(())
}

/// Puts the wasm target, Trunk and wasm-bindgen in the shell's reach.
pub fn web_tools(sh: &Shell) -> Result<()> {
    wasm_bindgen(sh)?;
    trunk(sh)
}

/// The version that matches the lock file, with the wasm target.
pub fn wasm_bindgen(sh: &Shell) -> Result<()> {
    wasm_target(sh)?;
    let package = cmd!(sh, "cargo pkgid wasm-bindgen").read()?;
    let version = package.rsplit('@').next().unwrap_or_default();
    tool(sh, "wasm-bindgen", "wasm-bindgen-cli", version, |found| found.ends_with(version))
}

pub fn trunk(sh: &Shell) -> Result<()> {
    tool(sh, "trunk", "trunk", TRUNK_VERSION, |found| found.contains(" 0.22."))
}

pub fn geckodriver(sh: &Shell) -> Result<()> {
    tool(sh, "geckodriver", "geckodriver", "0.37.1", |_| true)
}

fn tool(
    sh: &Shell,
    program: &str,
    package: &str,
    version: &str,
    suits: impl Fn(&str) -> bool,
) -> Result<()> {
    let root = sh.create_dir(cache()?.join(format!("{program}-{version}")))?;
    // Another command may be installing it.
    let turn = File::create(root.join("lock"))?;
    turn.lock()?;
    let path = sh.var_os("PATH").unwrap_or_default();
    sh.set_var(
        "PATH",
        env::join_paths([root.join("bin")].into_iter().chain(env::split_paths(&path)))?,
    );
    if !cmd!(sh, "{program} --version")
        .quiet()
        .ignore_stderr()
        .read()
        .is_ok_and(|found| suits(&found))
    {
        step(&format!(
            "Installing {package} {version} in {}. This takes a few minutes, once",
            root.display()
        ));
        // Optimising these tools takes longer than it would ever save, but for wasm-bindgen's passes.
        let level = if program == "wasm-bindgen" { "1" } else { "0" };
        cmd!(sh, "cargo install {package} --version {version} --root {root}")
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level)
            .env("CARGO_PROFILE_RELEASE_LTO", "off")
            .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16")
            .run()?;
    }
    Ok(())
}

/// Installs the npm packages that `folder` has locked.
pub fn node_packages(sh: &Shell, folder: &str) -> Result<()> {
    which::which("npm").context("this needs Node.js 26 or newer, with npm")?;
    let _folder = sh.push_dir(folder);
    Ok(cmd!(sh, "npm ci --no-audit --no-fund").run()?)
}
