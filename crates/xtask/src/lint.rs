//! Formatting, clippy and rustdoc, with warnings denied.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{WASM, install, step};

pub fn run(sh: &Shell) -> Result<()> {
    install::wasm_target(sh)?;
    step("rustfmt and clippy");
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets --target {WASM} --exclude xtask --exclude e2e -- -D warnings").run()?;
    step("rustdoc");
    Ok(cmd!(sh, "cargo doc --locked --no-deps --package yew-webmcp*")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?)
}
