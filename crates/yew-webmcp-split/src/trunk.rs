//! What Trunk was asked to build.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use html5gum::{Token, Tokenizer};
use toml::{Table, Value};

pub struct Build {
    pub staging: PathBuf,
    pub manifest: PathBuf,
    /// The attributes of the app's `<link data-trunk rel="rust">`.
    link: BTreeMap<String, String>,
    config: Table,
}

impl Build {
    pub fn from_environment() -> Result<Self> {
        let path = |name| {
            env::var_os(name)
                .map(PathBuf::from)
                .with_context(|| format!("Trunk has not set {name}"))
        };
        let page = path("TRUNK_HTML_FILE")?;
        let html =
            fs::read_to_string(&page).with_context(|| format!("cannot read {}", page.display()))?;
        let link = app_link(&html)?;
        let mut manifest =
            path("TRUNK_SOURCE_DIR")?.join(link.get("href").map_or("", String::as_str));
        if !manifest.ends_with("Cargo.toml") {
            manifest.push("Cargo.toml");
        }
        // Trunk runs its hooks in the folder of its settings.
        let file = ["Trunk.toml", ".trunk.toml"].into_iter().find(|file| Path::new(file).exists());
        let config = file.map(fs::read_to_string).transpose()?.unwrap_or_default().parse()?;
        let build = Self { staging: path("TRUNK_STAGING_DIR")?, manifest, link, config };
        ensure!(
            build.attribute("bindgen-target").is_none_or(|target| target == "web"),
            "only wasm-bindgen's `web` target can be split"
        );
        Ok(build)
    }

    /// One of the link's `data-` attributes.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.link.get(&format!("data-{name}")).map(String::as_str)
    }

    /// A setting, from the environment or from Trunk.toml. A list has commas between its items.
    pub fn setting(&self, section: &str, name: &str) -> Option<String> {
        let from_file = || match self.config.get(section)?.get(name)? {
            Value::String(text) => Some(text.clone()),
            Value::Array(items) => {
                Some(items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(","))
            }
            other => Some(other.as_bool()?.to_string()),
        };
        env::var(format!("TRUNK_{section}_{name}").to_uppercase()).ok().or_else(from_file)
    }

    /// The arguments with which Trunk calls `cargo build`, but for the choice of a binary.
    pub fn cargo_arguments(&self) -> Vec<String> {
        let linked = self.attribute("cargo-profile-release").or(self.attribute("cargo-profile"));
        let profile = linked.map(String::from).or(self.setting("build", "cargo_profile"));
        let mut arguments = vec![
            "--target=wasm32-unknown-unknown".into(),
            format!("--profile={}", profile.as_deref().unwrap_or("release")),
        ];
        for flag in ["offline", "frozen", "locked", "all-features", "no-default-features"] {
            if self.attribute(&format!("cargo-{flag}")).is_some()
                || self.setting("build", &flag.replace('-', "_")).is_some_and(|on| on == "true")
            {
                arguments.push(format!("--{flag}"));
            }
        }
        let features = self
            .attribute("cargo-features")
            .map(String::from)
            .or(self.setting("build", "features"));
        arguments.extend(features.map(|features| format!("--features={features}")));
        arguments
    }
}

/// A page without a link builds the package beside it.
fn app_link(html: &str) -> Result<BTreeMap<String, String>> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut links = Vec::new();
    for token in Tokenizer::new(html).flatten() {
        if let Token::StartTag(tag) = token {
            let link: BTreeMap<_, _> =
                tag.attributes.iter().map(|(name, value)| (text(name), text(value))).collect();
            let is = |name: &str, value: &str| link.get(name).is_some_and(|found| found == value);
            if link.contains_key("data-trunk") && is("rel", "rust") && !is("data-type", "worker") {
                links.push(link);
            }
        }
    }
    match links.len() {
        0 | 1 => Ok(links.pop().unwrap_or_default()),
        count => bail!("the page has {count} Rust apps, and only one can be split"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_is_found_as_people_write_it() {
        let html = "<!-- <link data-trunk rel=rust data-bin=old> -->
            <link data-trunk rel=rust data-type=worker data-bin=worker>
            <LINK rel='rust' DATA-BIN=app
                data-cargo-no-default-features data-cargo-features=\"a b\" data-trunk/>";
        let config =
            "[build]\ncargo_profile = 'small'\nlocked = true\nfeatures = ['c']".parse().unwrap();
        let build = Build {
            staging: "".into(),
            manifest: "".into(),
            link: app_link(html).unwrap(),
            config,
        };
        assert_eq!(build.attribute("bin"), Some("app"));
        assert_eq!(
            build.cargo_arguments()[1..],
            ["--profile=small", "--locked", "--no-default-features", "--features=a b"]
        );
        assert!(app_link("<html></html>").unwrap().is_empty());
        assert!(app_link(&"<link data-trunk rel=rust>".repeat(2)).is_err());
    }
}
