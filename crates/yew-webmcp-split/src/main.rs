//! A Trunk `post_build` hook that moves yew-webmcp's runtime into a second wasm module, which the
//! page fetches only when it is needed.
//!
//! ```toml
//! [[hooks]]
//! stage = "post_build"
//! command = "yew-webmcp-split"
//! ```

mod cargo;
mod late;
mod modules;
mod site;
mod tools;
mod trunk;

use std::{env, io::Write, process::ExitCode};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};

use crate::{cargo::App, site::Site, tools::Tools, trunk::Build};

fn main() -> ExitCode {
    match env::var("TRUNK_PROFILE").as_deref() {
        Ok("release") => {
            // The unsplit build works, so it is no reason to stop Trunk.
            if let Err(error) = split() {
                eprintln!("yew-webmcp-split: the build stays in one piece: {error:#}");
            }
        }
        Ok(_) => {}
        Err(_) => {
            eprintln!(
                "yew-webmcp-split is a hook for Trunk. Add this to Trunk.toml:\n\n[[hooks]]\nstage = \"post_build\"\ncommand = \"yew-webmcp-split\""
            );
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn split() -> Result<()> {
    let build = Build::from_environment()?;
    let app = App::find(&build)?;
    let site = Site::read(&build.staging, &app.name)?;
    let tools = Tools::find(&build, &app.wasm_bindgen_version)?;
    app.check_against_trunks(&build, &tools)?;
    let modules = modules::make(&app.build_for_splitting(&build)?, &app, &tools)?;

    let whole = gzipped(&site.wasm.bytes)? + gzipped(&site.script.bytes)?;
    let first = gzipped(&modules.first)? + gzipped(modules.script.as_bytes())?;
    let later = gzipped(&modules.second)?;
    site.replace(&modules)?;
    eprintln!(
        "yew-webmcp-split: {first:.1} kB at start-up and {later:.1} kB later, in place of {whole:.1} kB (wasm and JS, gzip)"
    );
    if modules.first_has_runtime {
        eprintln!(
            "yew-webmcp-split: warning: something has pulled the runtime back into the first module"
        );
    } else if modules.first_has_shims {
        eprintln!(
            "yew-webmcp-split: the argument checks stay in the first module, since a form, `Tool::call` or `Tool::info` uses them directly"
        );
    }
    Ok(())
}

/// In kilobytes.
fn gzipped(file: &[u8]) -> Result<f64> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(file)?;
    Ok(gzip.finish()?.len() as f64 / 1_000.0)
}
