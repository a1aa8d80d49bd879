//! What a developer does in the inspector.

use std::{env, fs, ops::Deref};

use anyhow::{Context, Result};
use base64::prelude::*;
use e2e::{Tab, app, serve};
use serde_json::{Value, json};

const HELPERS: &str = "
    window.all = selector => [...document.querySelector('webmcp-inspector').shadowRoot.querySelectorAll(selector)];
    window.texts = selector => all(selector).map(element => element.textContent);
    window.states = () => texts('.summary code + .badge').join();
    window.middle = element => {
      const {x, y, width, height} = element.getBoundingClientRect();
      return {x: x + width / 2, y: y + height / 2};
    };
    window.inReach = element => {
      if (!element) return false;
      const {x, y} = middle(element);
      return element.contains(element.getRootNode().elementFromPoint(x, y));
    };
    window.until = async condition => {
      for (const deadline = Date.now() + 30_000; !(await condition()); await new Promise(requestAnimationFrame)) {
        if (Date.now() > deadline) throw new Error(`gave up waiting for ${condition} in: ${inspector('div')?.innerText}`);
      }
    };
    window.offer = (name, execute) => document.modelContext.registerTool({name, description: 'From a script.', execute});";

pub struct Developer(pub Tab);

impl Deref for Developer {
    type Target = Tab;

    fn deref(&self) -> &Tab {
        &self.0
    }
}

impl Developer {
    /// Opens the inspector at `path` in one of the apps.
    pub async fn on(name: &str, path: &str, webmcp: bool) -> Result<Self> {
        let developer = Self(Tab::launch(&(serve(app(name)).await? + path), webmcp).await?);
        developer.js(HELPERS).await?;
        developer.resize(1280, 800).await?;
        developer.hit(".opener").await?;
        developer.until("inspector('nav li')").await?;
        Ok(developer)
    }

    pub async fn on_fixture() -> Result<Self> {
        Self::on("fixture", "/?inspected", true).await
    }

    pub async fn resize(&self, width: u32, height: u32) -> Result<()> {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.command("Emulation.setDeviceMetricsOverride", metrics).await?;
        self.until(&format!("innerWidth == {width} && innerHeight == {height}")).await
    }

    /// The middle of the element that a JavaScript expression gives, once a pointer can reach it.
    pub async fn spot(&self, element: &str) -> Result<Value> {
        self.js(&format!(
            "await until(() => ({element}?.scrollIntoView({{block: 'nearest'}}), inReach({element})));
             return middle({element})"
        ))
        .await
    }

    /// Presses the mouse button there, as the `count`th click of a quick series.
    pub async fn click_at(&self, spot: &Value, count: u8) -> Result<()> {
        for (kind, button) in
            [("mouseMoved", "none"), ("mousePressed", "left"), ("mouseReleased", "left")]
        {
            let event = json!({"type": kind, "x": spot["x"], "y": spot["y"], "button": button, "clickCount": count});
            self.command("Input.dispatchMouseEvent", event).await?;
        }
        Ok(())
    }

    pub async fn hit_element(&self, element: &str) -> Result<()> {
        self.click_at(&self.spot(element).await?, 1).await
    }

    /// Clicks in the inspector.
    pub async fn hit(&self, selector: &str) -> Result<()> {
        self.hit_element(&format!("inspector({selector:?})")).await
    }

    /// Clicks on the page.
    pub async fn hit_page(&self, selector: &str) -> Result<()> {
        self.hit_element(&format!("document.querySelector({selector:?})")).await
    }

    pub async fn choose(&self, tool: &str) -> Result<()> {
        self.hit(".tab:first-child").await?;
        self.hit_element(&format!("all('nav code').find(name => name.textContent == '{tool}')"))
            .await?;
        self.until(&format!("texts('h2 code') == '{tool}'")).await
    }

    pub async fn run(&self, tool: &str) -> Result<()> {
        self.choose(tool).await?;
        self.hit(".run").await
    }

    pub async fn fill(&self, selector: &str, text: &str) -> Result<()> {
        self.hit(selector).await?;
        self.js(&format!("inspector({selector:?}).select()")).await?;
        self.press(text).await
    }

    /// Opens the log, and waits until its calls have these states.
    pub async fn log_shows(&self, states: &str) -> Result<()> {
        if self.js("return !inspector('.calls')").await? == true {
            self.hit(".tab:nth-child(2)").await?;
        }
        self.until(&format!("inspector('.calls') && states() == '{states}'"))
            .await
            .with_context(|| states.to_owned())
    }

    /// Waits until the element's text holds `words`.
    pub async fn reads(&self, selector: &str, words: &str) -> Result<()> {
        self.until(&format!("texts({selector:?}).some(text => text.includes({words:?}))")).await
    }

    /// Saves the window in light and in dark, if `SCREENSHOTS` names a folder.
    pub async fn picture(&self, name: &str) -> Result<()> {
        let Ok(folder) = env::var("SCREENSHOTS") else { return Ok(()) };
        for scheme in ["dark", "light"] {
            let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
            self.command("Emulation.setEmulatedMedia", features).await?;
            let shot = self.command("Page.captureScreenshot", json!({})).await?;
            let png = BASE64_STANDARD.decode(shot["data"].as_str().context("no picture")?)?;
            fs::write(format!("{folder}/{name}-{scheme}.png"), png)?;
        }
        Ok(())
    }

    pub async fn leave(self) -> Result<()> {
        self.0.close().await
    }
}
