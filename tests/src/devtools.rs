//! An agent outside the page, on the DevTools protocol's `WebMCP` domain.

use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{StreamExt, stream::BoxStream};
use serde_json::{Value, json};
use thirtyfour::cdp::{CdpSession, RawEvent};
use tokio::time::timeout;

use crate::Tab;

pub struct DevTools {
    session: CdpSession,
    events: BoxStream<'static, RawEvent>,
    frame: Value,
    /// The tools as the events so far describe them.
    pub tools: Vec<Value>,
}

impl DevTools {
    pub async fn attach(tab: &Tab) -> Result<Self> {
        let session = tab.driver.cdp().connect().await?;
        let events = session.subscribe_all().boxed();
        let frame =
            session.send_raw("Page.getFrameTree", json!({})).await?["frameTree"]["frame"]["id"]
                .take();
        session.send_raw("WebMCP.enable", json!({})).await?;
        Ok(Self { session, events, frame, tools: Vec::new() })
    }

    /// Starts a call, and gives its id.
    pub async fn invoke(&self, name: &str, input: Value) -> Result<Value> {
        let parameters = json!({"frameId": self.frame, "toolName": name, "input": input});
        Ok(self.session.send_raw("WebMCP.invokeTool", parameters).await?["invocationId"].take())
    }

    pub async fn cancel(&self, id: &Value) -> Result<()> {
        self.session.send_raw("WebMCP.cancelInvocation", json!({"invocationId": id})).await?;
        Ok(())
    }

    pub async fn response(&mut self, id: &Value) -> Result<Value> {
        loop {
            let event = timeout(Duration::from_secs(30), self.events.next())
                .await?
                .context("the browser has gone")?;
            let tools = event.params["tools"].as_array().cloned().unwrap_or_default();
            match event.method.as_str() {
                "WebMCP.toolsAdded" => self.tools.extend(tools),
                "WebMCP.toolsRemoved" => self
                    .tools
                    .retain(|known| !tools.iter().any(|gone| gone["name"] == known["name"])),
                "WebMCP.toolResponded" if event.params["invocationId"] == *id => {
                    return Ok(event.params);
                }
                _ => {}
            }
        }
    }

    pub async fn call(&mut self, name: &str, input: Value) -> Result<Value> {
        let id = self.invoke(name, input).await?;
        let mut response = self.response(&id).await?;
        assert_eq!(response["status"], "Completed");
        Ok(response["output"].take())
    }

    pub fn tool(&self, name: &str) -> Option<&Value> {
        self.tools.iter().find(|tool| tool["name"] == name)
    }
}
