//! From one linked module to the three files that a page loads.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use memchr::memmem;
use wasm_split_cli_support::{Options, transform};

use crate::{
    cargo::App,
    late::{Rewired, SHIMS, first_slot},
    tools::Tools,
};

const LINK: &str = "./__wasm_split.js";
/// Stand in `Modules::script` for the second module's file name and its integrity hash.
pub const SECOND_NAME: &str = "__SECOND_MODULE__";
pub const SECOND_INTEGRITY: &str = "__SECOND_INTEGRITY__";

pub struct Modules {
    pub first: Vec<u8>,
    pub second: Vec<u8>,
    pub script: String,
    pub first_has_runtime: bool,
    pub first_has_shims: bool,
}

pub fn make(linked: &[u8], app: &App, tools: &Tools) -> Result<Modules> {
    let (first_file, second_file) =
        (app.scratch.join("first.wasm"), app.scratch.join("split_runtime.wasm"));
    let split = |rewired: &Rewired| {
        let wasm = rewired.to_wasm();
        let mut options = Options::new(&wasm);
        (options.output_dir, options.main_out_path, options.link_name) =
            (&app.scratch, &first_file, LINK);
        let made = transform(options).map_err(|error| anyhow!("the splitter failed: {error:#}"))?;
        ensure!(made.split_modules == [second_file.clone()], "the app has split points of its own");
        Ok([fs::read(&first_file)?, fs::read(&second_file)?])
    };
    // The first pass only shows where each function ends up.
    let mut rewired = Rewired::new(linked)?;
    let [first, second] = split(&rewired)?;
    rewired.copy_addresses(&[&first, &second])?;
    let [first, second] = split(&rewired)?;
    ensure!(
        !rewired.copy_addresses(&[&first, &second])?,
        "the splitter's addresses are not stable"
    );

    tools.bind(&first_file, &app.scratch, &app.name, &["--keep-lld-exports", "--no-demangle"])?;
    Ok(Modules {
        // The module still names its functions here.
        first_has_runtime: memmem::find(&first, b"yew_webmcp_browser7runtime7listing5flush")
            .is_some(),
        first_has_shims: first_slot(&first, SHIMS).is_some(),
        first: tools.optimised(&app.scratch.join(format!("{}_bg.wasm", app.name)))?,
        second: tools.optimised(&second_file)?,
        script: with_loader(&fs::read_to_string(app.scratch.join(format!("{}.js", app.name)))?)?,
    })
}

/// The splitter's own loader is a file more at start-up, and checks no hash.
fn with_loader(script: &str) -> Result<String> {
    let import = script.lines().find(|line| line.starts_with("import * as") && line.contains(LINK));
    let (import, name) = import
        .and_then(|line| Some((line, line.split(' ').nth(3)?)))
        .context("wasm-bindgen's script does not import the loader")?;
    let loader = format!(
        r#"const {name} = {{
    __wasm_split_load_runtime(callback, data) {{
        const done = loaded => wasm.__indirect_function_table.get(callback)(data, loaded);
        const response = fetch(new URL("{SECOND_NAME}", import.meta.url), {{ integrity: "{SECOND_INTEGRITY}" }});
        response.then(file => file.arrayBuffer()).then(bytes => WebAssembly.instantiate(bytes, {{ __wasm_split: wasm }}))
            .then(() => done(true), error => (console.error(error), done(false)));
    }},
}};"#
    );
    Ok(script.replacen(import, &loader, 1))
}
