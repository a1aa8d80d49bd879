//! A browser of its own for each test.

use std::{env, fs, process::Stdio};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use thirtyfour::prelude::*;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

pub struct Tab {
    pub driver: WebDriver,
    _chromedriver: Child,
}

impl Tab {
    /// Opens `url` with WebMCP, and waits until the page offers `tool`.
    pub async fn open(url: &str, tool: &str) -> Result<Self> {
        let tab = Self::launch(url, true).await?;
        tab.until(&format!("tool('{tool}')")).await?;
        Ok(tab)
    }

    pub async fn launch(url: &str, webmcp: bool) -> Result<Self> {
        let setting = |name| env::var(name).context("run these tests through `cargo xtask test`");
        let mut capabilities: Value =
            fs::read_to_string(setting("WASM_BINDGEN_TEST_WEBDRIVER_JSON")?)?.parse()?;
        let options = &mut capabilities["goog:chromeOptions"];
        let arguments = options["args"].as_array_mut().context("no arguments")?;
        arguments.retain(|argument| webmcp || argument != "--enable-features=WebMCP");
        arguments.push("--window-size=1280,900".into());
        // The driver turns these protections off, but users' browsers have them on.
        options["excludeSwitches"] = json!([
            "disable-background-timer-throttling",
            "disable-backgrounding-occluded-windows",
            "disable-renderer-backgrounding"
        ]);

        let mut chromedriver = Command::new(setting("CHROMEDRIVER")?)
            .arg("--port=0")
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let mut lines = BufReader::new(chromedriver.stdout.as_mut().context("no output")?).lines();
        let port = loop {
            let line = lines.next_line().await?.context("chromedriver did not start")?;
            if let Some((_, port)) = line.split_once("successfully on port ") {
                break port.trim_end_matches('.').to_owned();
            }
        };
        let mut chrome = DesiredCapabilities::chrome();
        chrome.set("goog:chromeOptions", options.take())?;
        let driver = WebDriver::new(format!("http://127.0.0.1:{port}"), chrome).await?;
        let tab = Self { driver, _chromedriver: chromedriver };
        tab.command(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": include_str!("page.js")}),
        )
        .await?;
        tab.driver.goto(url).await?;
        Ok(tab)
    }

    /// Loads the page again, after running `script` in it.
    pub async fn reload_with(&self, script: &str) -> Result<()> {
        self.command("Page.addScriptToEvaluateOnNewDocument", json!({"source": script})).await?;
        Ok(self.driver.refresh().await?)
    }

    pub async fn command(&self, method: &str, parameters: Value) -> Result<Value> {
        Ok(self.driver.cdp().send_raw(method, parameters).await?)
    }

    /// Runs the body of an async function, which can use the helpers in `page.js`.
    pub async fn js(&self, body: &str) -> Result<Value> {
        let expression = format!("(async () => {{ {body} }})()");
        let mut reply = self
            .command(
                "Runtime.evaluate",
                json!({"expression": expression, "awaitPromise": true, "returnByValue": true}),
            )
            .await?;
        if let Some(exception) = reply.get("exceptionDetails") {
            bail!("{}", exception["exception"]["description"]);
        }
        Ok(reply["result"]["value"].take())
    }

    pub async fn until(&self, condition: &str) -> Result<()> {
        self.js(&format!("await until(async () => {condition})")).await.map(drop)
    }

    /// Calls a tool through the page's own `executeTool`.
    pub async fn call(&self, name: &str, input: Value) -> Result<Value> {
        self.js(&format!("return call('{name}', {input})")).await
    }

    pub async fn text(&self, selector: &str) -> Result<Value> {
        self.js(&format!("return text({selector:?})")).await
    }

    /// Clicks with the mouse, once there is such an element.
    pub async fn click(&self, selector: &str) -> Result<()> {
        self.until(&format!("document.querySelector({selector:?})")).await?;
        Ok(self.driver.find(By::Css(selector)).await?.click().await?)
    }

    /// Types into whatever has the focus.
    pub async fn press(&self, keys: impl Into<TypingData>) -> Result<()> {
        Ok(self.driver.action_chain().send_keys(keys).perform().await?)
    }

    /// Fails if the page had an uncaught error, an unhandled rejection or a policy violation.
    pub async fn close(self) -> Result<()> {
        assert_eq!(self.js("return problems").await?, json!([]));
        Ok(self.driver.quit().await?)
    }
}
