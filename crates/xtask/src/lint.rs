//! Formatting, clippy and rustdoc, with warnings denied.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{WASM, install, step};

pub fn run(sh: &Shell) -> Result<()> {
    install::wasm_target(sh)?;
    // Unlike `-D warnings`, this covers Cargo's own lints, such as an unused dependency.
    let _deny = sh.push_env("CARGO_BUILD_WARNINGS", "deny");
    step("rustfmt and clippy");
    for (folder, native_only) in [
        (".", &["--exclude=xtask", "--exclude=e2e", "--exclude=yew-webmcp-split"][..]),
        ("bench", &[]),
    ] {
        let _folder = sh.push_dir(folder);
        cmd!(sh, "cargo fmt --all --check").run()?;
        for target in [Vec::new(), [&["--target", WASM], native_only].concat()] {
            cmd!(sh, "cargo clippy --locked --workspace --all-targets {target...}").run()?;
        }
    }
    cmd!(sh, "cargo clippy --locked --package yew-webmcp-browser --target {WASM}")
        .env("YEW_WEBMCP_SPLIT", "1")
        .run()?;
    step("rustdoc");
    Ok(cmd!(sh, "cargo doc --locked --no-deps --package yew-webmcp*").run()?)
}
