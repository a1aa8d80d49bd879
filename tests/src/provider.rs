//! A server of chat completions that each test answers by hand.

use std::{io, time::Duration};

use anyhow::{Context, Result, ensure};
use axum::{
    Router,
    body::Body,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::post,
};
use futures_util::stream;
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Provider(mpsc::UnboundedReceiver<Asked>);

/// A request that waits for its response.
pub struct Asked {
    pub headers: HeaderMap,
    pub body: Value,
    response: oneshot::Sender<Response>,
}

/// A response's body. Dropping it ends the body.
pub struct Streaming(mpsc::UnboundedSender<io::Result<Vec<u8>>>);

impl Provider {
    /// The provider, and the router that serves it at `path`.
    pub fn at(path: &str) -> (Self, Router) {
        let (requests, receiver) = mpsc::unbounded_channel();
        let handler = async move |headers: HeaderMap, body: String| {
            let (response, answered) = oneshot::channel();
            requests.send(Asked { headers, body: body.parse().unwrap_or_default(), response }).ok();
            answered.await.unwrap_or_else(|_| StatusCode::GONE.into_response())
        };
        (Self(receiver), Router::new().route(path, post(handler)))
    }

    /// The next request, which must be one that the strictest API would take.
    pub async fn asked(&mut self) -> Result<Asked> {
        let asked = timeout(PATIENCE, self.0.recv()).await?.context("the server has gone")?;
        check(&asked.body).with_context(|| asked.body.to_string())?;
        Ok(asked)
    }

    pub fn is_idle(&self) -> bool {
        self.0.is_empty()
    }
}

impl Asked {
    pub fn tools(&self) -> Vec<&str> {
        list(&self.body["tools"]).iter().filter_map(|it| it["function"]["name"].as_str()).collect()
    }

    /// The text of each message with this role.
    pub fn said(&self, role: &str) -> Vec<&str> {
        let messages = list(&self.body["messages"]).iter().filter(|it| it["role"] == role);
        messages.filter_map(|message| message["content"].as_str()).collect()
    }

    pub fn respond(self, response: impl IntoResponse) {
        self.response.send(response.into_response()).ok();
    }

    pub fn stream(self) -> Streaming {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let body = Body::from_stream(stream::poll_fn(move |context| receiver.poll_recv(context)));
        self.respond(([("content-type", "text/event-stream")], body));
        Streaming(sender)
    }

    /// Answers in whole, with text and with calls by name and arguments.
    pub fn answer(self, text: &str, calls: &[(&str, &str)]) {
        self.stream().send(events(text, calls) + "data: [DONE]\n\n");
    }
}

impl Streaming {
    pub fn send(&self, bytes: impl Into<Vec<u8>>) {
        self.0.send(Ok(bytes.into())).ok();
    }

    /// Breaks the connection.
    pub fn cut(self) {
        self.0.send(Err(io::ErrorKind::BrokenPipe.into())).ok();
    }

    /// Waits until the other side has closed the connection.
    pub async fn closed(self) -> Result<()> {
        Ok(timeout(PATIENCE, self.0.closed()).await?)
    }
}

/// An answer's events, without its end.
pub fn events(text: &str, calls: &[(&str, &str)]) -> String {
    let calls = calls.iter().enumerate().flat_map(|(index, (name, arguments))| {
        let start = json!({"index": index, "id": format!("id{index}"), "function": {"name": name}});
        [start, json!({"index": index, "function": {"arguments": arguments}})]
    });
    [json!({"content": text})]
        .into_iter()
        .chain(calls.map(|call| json!({"tool_calls": [call]})))
        .map(|delta| {
            format!("data: {}\r\n\r\n", json!({"choices": [{"index": 0, "delta": delta}]}))
        })
        .collect()
}

fn check(body: &Value) -> Result<()> {
    let is_name = |name: &str| {
        (1..=64).contains(&name.len())
            && !name.starts_with(|it: char| it.is_ascii_digit())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it))
    };
    ensure!(body["stream"] == true);
    for function in list(&body["tools"]).iter().map(|tool| &tool["function"]) {
        let schema = &function["parameters"];
        ensure!(function["name"].as_str().is_some_and(is_name));
        ensure!(schema["type"] == "object" && schema["anyOf"].is_null());
        ensure!(schema["properties"].as_object().is_some_and(|it| it.keys().all(|it| is_name(it))));
        let text = schema.to_string();
        ensure!(!["\"$ref\"", "\"oneOf\"", "\"const\""].iter().any(|it| text.contains(it)));
    }
    let mut messages = list(&body["messages"]).iter();
    while let Some(message) = messages.next() {
        ensure!(message["role"] != "tool", "a reply has no call");
        ensure!(message["content"].is_string() || message["tool_calls"][0].is_object());
        for call in list(&message["tool_calls"]) {
            let arguments = call["function"]["arguments"].as_str().unwrap_or_default();
            ensure!(arguments.parse::<Value>()?.is_object());
            ensure!(call["function"]["name"].as_str().is_some_and(is_name));
            let reply = messages.next().context("a call has no reply")?;
            ensure!(reply["role"] == "tool" && reply["tool_call_id"] == call["id"]);
        }
    }
    Ok(())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
