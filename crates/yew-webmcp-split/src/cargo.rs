//! Builds the app again, in the form that can be split.

use std::{
    env, fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Message, MetadataCommand, Target};

use crate::{tools::Tools, trunk::Build};

pub struct App {
    /// As Trunk names the app's files.
    pub name: String,
    pub wasm_bindgen_version: String,
    /// For files on the way.
    pub scratch: PathBuf,
    target_folder: PathBuf,
    /// Cargo's arguments that choose the app.
    selection: Vec<String>,
}

impl App {
    pub fn find(build: &Build) -> Result<Self> {
        let mut command = MetadataCommand::new();
        command
            .manifest_path(&build.manifest)
            .other_options(["--filter-platform=wasm32-unknown-unknown".into()]);
        let metadata = command.exec()?;
        let version_of = |name: &str| {
            let package = metadata.packages.iter().find(|package| package.name.as_str() == name);
            package
                .map(|package| package.version.to_string())
                .with_context(|| format!("the app does not use {name}"))
        };
        let (theirs, ours) = (version_of("yew-webmcp-browser")?, env!("CARGO_PKG_VERSION"));
        ensure!(
            theirs == ours,
            "this is version {ours}, and the app uses yew-webmcp {theirs}: install that version"
        );

        let manifest = fs::canonicalize(&build.manifest)?;
        let package = metadata.packages.iter().find(|package| {
            fs::canonicalize(&package.manifest_path).is_ok_and(|path| path == manifest)
        });
        let wanted = build.attribute("bin").or(build.attribute("target-name"));
        let is_app = |target: &&Target| {
            (target.is_bin() || target.is_cdylib()) && wanted.is_none_or(|name| target.name == name)
        };
        let targets: Vec<_> =
            package.iter().flat_map(|package| &package.targets).filter(is_app).collect();
        let [target] = targets[..] else {
            bail!("cannot tell which binary is the app: name it with `data-bin`")
        };

        let target_folder = PathBuf::from(&metadata.target_directory);
        let scratch = target_folder.join("yew-webmcp-split").join(&target.name);
        fs::create_dir_all(&scratch)?;
        let kind = if target.is_bin() { format!("--bin={}", target.name) } else { "--lib".into() };
        Ok(Self {
            name: target.name.clone(),
            wasm_bindgen_version: version_of("wasm-bindgen")?,
            scratch,
            target_folder,
            selection: vec![format!("--manifest-path={}", build.manifest.display()), kind],
        })
    }

    /// Trunk does not tell a hook of options on its command line. So the app is first built as we
    /// think Trunk did, which takes no time if that is right, and compared with Trunk's own.
    pub fn check_against_trunks(&self, build: &Build, tools: &Tools) -> Result<()> {
        let file = format!("{}_bg.wasm", self.name);
        let trunks = self.target_folder.join("wasm-bindgen/release").join(&file);
        let trunks =
            fs::read(&trunks).with_context(|| format!("cannot read {}", trunks.display()))?;
        tools.bind(&self.compile(self.cargo("build", build))?, &self.scratch, &self.name, &[])?;
        ensure!(
            fs::read(self.scratch.join(file))? == trunks,
            "Trunk built the app with options that a hook cannot see: give features and the profile in index.html or Trunk.toml, not on the command line"
        );
        Ok(())
    }

    pub fn build_for_splitting(&self, build: &Build) -> Result<Vec<u8>> {
        let mut cargo = self.cargo("rustc", build);
        // The library's build script reads this. The splitter needs names and relocations.
        cargo.env("YEW_WEBMCP_SPLIT", "1").args(["--", "-Clink-arg=--emit-relocs", "-Cstrip=none"]);
        Ok(fs::read(self.compile(cargo)?)?)
    }

    fn cargo(&self, action: &str, build: &Build) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([action, "--quiet", "--message-format=json-render-diagnostics"]);
        cargo.args(&self.selection).args(build.cargo_arguments()).stderr(Stdio::inherit());
        cargo
    }

    fn compile(&self, mut cargo: Command) -> Result<PathBuf> {
        let output = cargo.output().context("cannot run cargo")?;
        ensure!(output.status.success(), "cargo failed");
        let files =
            Message::parse_stream(&output.stdout[..]).flatten().flat_map(|message| match message {
                Message::CompilerArtifact(artifact) if artifact.target.name == self.name => {
                    artifact.filenames
                }
                _ => Vec::new(),
            });
        let wasm = files.filter(|file| file.extension() == Some("wasm")).last();
        Ok(wasm.context("cargo made no wasm file")?.into())
    }
}
