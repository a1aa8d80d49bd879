//! The project's commands. Each installs the tools that it lacks.

mod bench;
mod browser;
mod install;
mod lint;
mod package;
mod test;

use std::{env, path::Path};

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const WASM: &str = "wasm32-unknown-unknown";

const USAGE: &str = "\
cargo xtask demo [TRUNK OPTIONS]      serve the shop on loopback
cargo xtask tracker [PORT]            serve the ticket tracker on loopback
cargo xtask test [KIND]               run the tests, or only native, wasm, e2e or split
cargo xtask interop                   test with polyfills, other browsers and an MCP client (needs Node)
cargo xtask install-trunk             build Trunk now, not when it is first needed
cargo xtask lint                      rustfmt, clippy and rustdoc
cargo xtask package                   build an app from a git URL and from the packaged crates
cargo xtask size [start-up]           check the download against its budgets, or only a split build's
cargo xtask bench [FILTER]            compare speed and size with the peers (needs Node)";

fn main() -> Result<()> {
    let sh = Shell::new()?;
    // Read at run time, since a shared target folder may hold a build from another checkout.
    sh.change_dir(
        Path::new(&env::var("CARGO_MANIFEST_DIR")?).ancestors().nth(2).unwrap_or(".".as_ref()),
    );
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["demo", ref options @ ..] => {
            install::web_tools(&sh)?;
            Ok(cmd!(sh, "trunk serve {options...}").run()?)
        }
        ["tracker", ref port @ ..] => {
            install::web_tools(&sh)?;
            let dist = sh.create_dir("target/tracker")?;
            cmd!(sh, "trunk build --dist {dist} examples/tracker/index.html").run()?;
            Ok(cmd!(sh, "cargo run --package tracker -- {dist} {port...}").run()?)
        }
        ["test"] => test::native(&sh)
            .and_then(|()| test::wasm(&sh))
            .and_then(|()| test::end_to_end(&sh, &[]))
            .and_then(|()| test::split(&sh)),
        ["test", "native"] => test::native(&sh),
        ["test", "wasm"] => test::wasm(&sh),
        ["test", "e2e", ref filter @ ..] => test::end_to_end(&sh, filter),
        ["test", "split"] => test::split(&sh),
        // For Trunk.toml. A debug build need not wait for the splitter to compile.
        ["hook"] if env::var("TRUNK_PROFILE").is_ok_and(|profile| profile != "release") => Ok(()),
        ["hook"] => Ok(cmd!(sh, "cargo run --quiet --locked --package yew-webmcp-split").run()?),
        ["install-trunk"] => install::trunk(&sh),
        ["interop"] => test::interop(&sh),
        ["lint"] => lint::run(&sh),
        ["package"] => package::check(&sh),
        ["size"] => bench::size(&sh, bench::Enforce::All),
        ["size", "start-up"] => bench::size(&sh, bench::Enforce::StartUp),
        ["bench", ref filter @ ..] => bench::run(&sh, filter),
        _ => bail!("usage:\n{USAGE}"),
    }
}

fn step(title: &str) {
    eprintln!("\n==> {title}");
}

fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}
