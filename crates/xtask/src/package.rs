//! Builds the README's app outside the workspace, by both routes that users install by.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{WASM, install, step};

const CRATES: [&str; 7] = [
    "yew-webmcp",
    "yew-webmcp-assistant",
    "yew-webmcp-browser",
    "yew-webmcp-inspector",
    "yew-webmcp-schema",
    "yew-webmcp-split",
    "yew-webmcp-testing",
];
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn check(sh: &Shell) -> Result<()> {
    install::wasm_target(sh)?;
    let (root, scratch) = (sh.current_dir(), sh.create_temp_dir()?);

    step("An app that depends on the last commit by its git URL");
    build_app(sh, &format!("{{ git = 'file://{}' }}", root.display()), "")?;

    step("An app that depends on the packaged crates");
    cmd!(
        sh,
        "cargo package --locked --allow-dirty --no-verify --package yew-webmcp* --target-dir target"
    )
    .run()?;
    let (folder, mut patches) = (scratch.path(), String::from("[patch.crates-io]\n"));
    for name in CRATES {
        cmd!(sh, "tar -xzf target/package/{name}-{VERSION}.crate -C {folder}").run()?;
        let unpacked = folder.join(format!("{name}-{VERSION}"));
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(unpacked.join(file).is_file(), "{name} lacks {file}");
        }
        patches += &format!("{name} = {{ path = '{}' }}\n", unpacked.display());
    }
    build_app(sh, &format!("'{VERSION}'"), &patches)
}

fn build_app(sh: &Shell, source: &str, patches: &str) -> Result<()> {
    let (app, target) = (sh.create_temp_dir()?, sh.current_dir().join("target"));
    let manifest = format!(
        "package = {{ name = 'app', edition = '2024' }}
        [dependencies]
        schemars = '1'
        serde = {{ version = '1', features = ['derive'] }}
        yew = {{ version = '0.23', features = ['csr'] }}
        yew-webmcp = {source}
        yew-webmcp-assistant = {source}
        yew-webmcp-inspector = {source}
        yew-webmcp-testing = {source}
        {patches}
        [lints.cargo]
        unused_dependencies = 'allow'"
    );
    sh.write_file(app.path().join("Cargo.toml"), manifest)?;
    sh.write_file(app.path().join("src/main.rs"), sh.read_file("examples/minimal/src/main.rs")?)?;
    // Starting from our lock file keeps a new release of some dependency from failing the check.
    sh.copy_file("Cargo.lock", app.path())?;
    let _app = sh.push_dir(app.path());
    Ok(cmd!(sh, "cargo check --target {WASM} --target-dir {target}").run()?)
}
