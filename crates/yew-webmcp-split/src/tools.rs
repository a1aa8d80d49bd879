//! wasm-bindgen and wasm-opt, found where Trunk finds them: on `PATH`, or among its downloads.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;

use crate::trunk::Build;

pub struct Tools {
    bindgen: PathBuf,
    bindgen_flags: Vec<String>,
    /// With its flags, unless the page has turned it off.
    optimiser: Option<(PathBuf, Vec<String>)>,
}

impl Tools {
    /// `locked` is the app's version of wasm-bindgen.
    pub fn find(build: &Build, locked: &str) -> Result<Self> {
        let version = build.setting("tools", "wasm_bindgen").unwrap_or(locked.into());
        let flags = ["keep-debug", "no-demangle", "reference-types", "weak-refs"];
        let set = flags.iter().filter(|flag| build.attribute(flag).is_some());
        let mut optimiser = None;
        if let level @ (None | Some("" | "1" | "2" | "3" | "4" | "s" | "z")) =
            build.attribute("wasm-opt")
        {
            let mut flags = vec![format!("-O{}", level.unwrap_or_default())];
            flags.extend(
                build
                    .attribute("wasm-opt-params")
                    .unwrap_or_default()
                    .split_whitespace()
                    .map(String::from),
            );
            optimiser =
                Some((locate("wasm-opt", build.setting("tools", "wasm_opt").as_deref())?, flags));
        }
        Ok(Self {
            bindgen: locate("wasm-bindgen", Some(&version))?,
            bindgen_flags: set.map(|flag| format!("--{flag}")).collect(),
            optimiser,
        })
    }

    /// Writes `name.js` and `name_bg.wasm` into `folder`.
    pub fn bind(&self, wasm: &Path, folder: &Path, name: &str, flags: &[&str]) -> Result<()> {
        let mut bindgen = Command::new(&self.bindgen);
        bindgen
            .args(["--target=web", "--no-typescript", "--out-name", name, "--out-dir"])
            .args([folder, wasm]);
        bindgen
            .args(flags)
            .args(self.bindgen_flags.iter().filter(|flag| !flags.contains(&flag.as_str())));
        run(&mut bindgen).map(drop)
    }

    pub fn optimised(&self, wasm: &Path) -> Result<Vec<u8>> {
        if let Some((program, flags)) = &self.optimiser {
            run(Command::new(program).args(flags).arg(wasm).arg("--output").arg(wasm))?;
        }
        Ok(fs::read(wasm)?)
    }
}

fn locate(program: &str, version: Option<&str>) -> Result<PathBuf> {
    let mut places: Vec<_> = which::which(program).into_iter().collect();
    if let Some(trunk) = ProjectDirs::from("dev", "trunkrs", "trunk") {
        let mut downloads: Vec<_> = fs::read_dir(trunk.cache_dir())
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        downloads.sort();
        for folder in downloads.iter().rev() {
            places.extend(
                [folder.clone(), folder.join("bin")]
                    .iter()
                    .filter_map(|folder| which::which(folder.join(program)).ok()),
            );
        }
    }
    // Trunk writes wasm-opt's `version 123` as `version_123`.
    let number = version.map(|version| version.trim_prefix("version_"));
    let suits = |place: &PathBuf| {
        let says = run(Command::new(place).arg("--version"));
        says.is_ok_and(|says| {
            number.is_none_or(|number| says.split_whitespace().any(|word| word == number))
        })
    };
    places.into_iter().find(suits).with_context(|| {
        format!(
            "{program} {} is neither on PATH nor among Trunk's downloads",
            version.unwrap_or("of any version")
        )
    })
}

fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy_owned(output.stdout))
}
