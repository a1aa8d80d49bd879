//! Finds the browsers and their drivers, and tells the tests how to start them.

use std::{env, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use xshell::{Shell, cmd};

use crate::{install, is_root, step};

const BROWSERS: [&str; 5] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

const MISSING: &str = "the browser tests need Chrome or Chromium 156 or newer, and the matching chromedriver. \
    Install both (on Debian: `apt-get install chromium chromium-driver`), and put them on PATH or \
    name them in CHROME and CHROMEDRIVER";

/// What provides `document.modelContext` in a run of the component tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    Native,
    Absent,
    /// MCP-B's.
    Polyfill,
    LatePolyfill,
    /// `@mcp-b/global`.
    Global,
    W3c,
    /// A stand-in for ChatGPT's.
    Shim,
    /// The same, with nothing but `registerTool`.
    BareShim,
}

pub struct Browser {
    chrome: PathBuf,
    driver: PathBuf,
}

impl Browser {
    pub fn find_or_install(sh: &Shell) -> Result<Self> {
        if Self::find().is_none() && is_debian(sh) {
            apt_install(sh, &["chromium", "chromium-driver"]).context(MISSING)?;
        }
        Self::find().context(MISSING)
    }

    /// Debian's Chromium of an earlier major version, unpacked into the cache, if Debian still has it.
    pub fn older(sh: &Shell, major: u32) -> Result<Option<Self>> {
        let root = install::cache()?.join(format!("chromium-{major}"));
        let (chrome, driver) =
            (root.join("usr/lib/chromium/chromium"), root.join("usr/bin/chromedriver"));
        if !driver.exists() && is_debian(sh) {
            let listed = || cmd!(sh, "apt-cache madison chromium").quiet().read();
            if listed()?.is_empty() {
                apt(sh, &["update"])?;
            }
            let (listed, prefix) = (listed()?, format!("{major}."));
            if let Some(version) = listed.split_whitespace().find(|word| word.starts_with(&prefix))
            {
                step(&format!("Unpacking Chromium {version} in {}", root.display()));
                let _downloads = sh.push_dir(sh.create_dir(root.join("packages"))?);
                for package in ["chromium", "chromium-common", "chromium-driver"] {
                    cmd!(sh, "apt-get download --quiet {package}={version}").run()?;
                    for file in sh.read_dir(".")? {
                        cmd!(sh, "dpkg --extract {file} {root}").run()?;
                        sh.remove_path(file)?;
                    }
                }
            }
        }
        Ok(driver.exists().then_some(Self { chrome, driver }))
    }

    fn find() -> Option<Self> {
        let locate = |setting, names: &[&str]| match env::var_os(setting) {
            Some(path) => Some(path.into()),
            None => names.iter().find_map(|name| which::which(name).ok()),
        };
        Some(Self {
            chrome: locate("CHROME", &BROWSERS)?,
            driver: locate("CHROMEDRIVER", &["chromedriver"])?,
        })
    }

    /// Sets the variables from which wasm-bindgen's runner, the end-to-end tests and the Node
    /// scripts all learn how to start the browser.
    pub fn configure(&self, sh: &Shell, host: Host) -> Result<()> {
        let mut arguments = vec![
            "--headless",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        // The component tests read their host from the user agent, so one build serves every run.
        let agent = format!("--user-agent=Chrome/0 host={host:?}");
        arguments.push(&agent);
        arguments.extend((host == Host::Native).then_some("--enable-features=WebMCP"));
        arguments.extend(is_root().then_some("--no-sandbox"));
        let file = sh.current_dir().join(format!("target/webdriver-{host:?}.json"));
        sh.write_file(
            &file,
            json!({"goog:chromeOptions": {"binary": self.chrome, "args": arguments}}).to_string(),
        )?;
        sh.set_var("WASM_BINDGEN_TEST_WEBDRIVER_JSON", file);
        sh.set_var("CHROMEDRIVER", &self.driver);
        sh.set_var("WASM_BINDGEN_TEST_TIMEOUT", "600");
        Ok(())
    }
}

/// Has the component tests, and the Node scripts, use Firefox with the W3C's polyfill.
pub fn configure_firefox(sh: &Shell) -> Result<()> {
    let find = || {
        let named = ["firefox-esr", "firefox"].iter().find_map(|name| which::which(name).ok());
        env::var_os("FIREFOX").map(PathBuf::from).or(named)
    };
    if find().is_none() && is_debian(sh) {
        apt_install(sh, &["firefox-esr"])?;
    }
    let firefox = find().context("install Firefox, and put it on PATH or name it in FIREFOX")?;
    let file = sh.current_dir().join("target/webdriver-Firefox.json");
    let prefs = json!({"general.useragent.override": format!("Firefox/0 host={:?}", Host::W3c)});
    sh.write_file(
        &file,
        json!({"moz:firefoxOptions": {"binary": firefox, "prefs": prefs}}).to_string(),
    )?;
    sh.set_var("WASM_BINDGEN_TEST_WEBDRIVER_JSON", file);
    sh.set_var("FIREFOX", firefox);
    install::geckodriver(sh)
}

fn apt_install(sh: &Shell, packages: &[&str]) -> Result<()> {
    step(&format!("Installing Debian's {}", packages.join(" and ")));
    apt(sh, &["update"])?;
    apt(sh, &[&["install", "--yes"], packages].concat())
}

fn apt(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let program = if is_root() { "env" } else { "sudo" };
    Ok(cmd!(sh, "{program} apt-get {arguments...}")
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?)
}

fn is_debian(sh: &Shell) -> bool {
    sh.read_file("/etc/os-release")
        .is_ok_and(|release| release.lines().any(|line| line == "ID=debian"))
}
