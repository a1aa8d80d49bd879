//! Finds Chrome and its driver, and tells the tests how to start them.

use std::{env, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use xshell::{Shell, cmd};

use crate::{is_root, step};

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
    Polyfill,
    LatePolyfill,
}

pub struct Browser {
    chrome: PathBuf,
    driver: PathBuf,
}

impl Browser {
    pub fn find_or_install(sh: &Shell) -> Result<Self> {
        if Self::find().is_none() && is_debian(sh) {
            step("Installing Debian's chromium and chromium-driver");
            let apt = if is_root() { &["env", "apt-get"][..] } else { &["sudo", "apt-get"] };
            let (program, apt) = (apt[0], apt[1]);
            cmd!(sh, "{program} {apt} update").run().context(MISSING)?;
            cmd!(sh, "{program} {apt} install --yes chromium chromium-driver")
                .env("DEBIAN_FRONTEND", "noninteractive")
                .run()
                .context(MISSING)?;
        }
        Self::find().context(MISSING)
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

fn is_debian(sh: &Shell) -> bool {
    sh.read_file("/etc/os-release")
        .is_ok_and(|release| release.lines().any(|line| line == "ID=debian"))
}
