//! Listing and calling the host's tools.

use std::rc::Rc;

use implicit_clone::unsync::IString;
use js_sys::{Array, JSON};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use yew_webmcp_schema::Reply;

use super::{
    bindings::{answer, invoke, message, object, origins},
    context::Host,
};
use crate::{
    platform::{get, get_text, guarded},
    tool::{Annotations, Entry, ToolInfo},
};

/// How Chromium's errors begin when it has not submitted a declarative form.
const FORM_REFUSALS: [&str; 3] =
    ["Form validation failed", "Input contains a parameter", "Invalid value "];

/// What a host's error proves.
pub(crate) enum Rejection {
    /// A policy forbids this, for the reason given.
    Forbidden(String),
    /// The host did not find the tool, so it did not run.
    NotFound,
    /// The host could not hand over the input, so the tool did not run.
    BadInput,
    /// The browser's own checks of a declarative form refused the values, for the reason given.
    Invalid(String),
    /// The tool ran, and threw.
    Threw,
    /// Nothing: a call may or may not have run.
    Vague(String),
}

impl Rejection {
    fn of(error: JsValue) -> Self {
        match get_text(&error, "name").as_str() {
            "NotAllowedError" | "SecurityError" | "NotSupportedError" => {
                Self::Forbidden(message(&error))
            }
            "NotFoundError" => Self::NotFound,
            "DataError" => Self::BadInput,
            "OperationError" => Self::Threw,
            // Older hosts have one name for every failure.
            _ if message(&error).starts_with("Tool not found") => Self::NotFound,
            _ if FORM_REFUSALS.iter().any(|start| message(&error).starts_with(start)) => {
                Self::Invalid(message(&error))
            }
            _ => Self::Vague(message(&error)),
        }
    }
}

impl Host {
    pub fn can_list_and_call(&self) -> bool {
        ["getTools", "executeTool"].iter().all(|method| get(&self.context, method).is_function())
    }

    /// Asks at once, so that the list is older than any call made after this.
    pub fn tools(
        &self,
        from_origins: &[IString],
    ) -> impl Future<Output = Result<Vec<ToolInfo>, Rejection>> + use<> {
        let options = object(&[("fromOrigins", &origins(from_origins))]);
        let records = answer(invoke(&self.context, "getTools", &[&options]));
        async move {
            let (records, mut tools) = (records.await.map_err(Rejection::of)?, Vec::new());
            guarded(&mut || {
                tools.extend(records.dyn_ref::<Array>().into_iter().flat_map(Array::iter).map(info))
            });
            tools.retain(|tool| !tool.name.is_empty());
            Ok(tools)
        }
    }

    /// Starts the call at once, so that calls arrive in the order in which they were made.
    pub fn execute(
        &self,
        entry: &Entry,
        arguments: &str,
        signal: &AbortSignal,
    ) -> impl Future<Output = Result<Reply, Rejection>> + use<> {
        let (context, record) = (self.context.clone(), entry.record.clone());
        let options = object(&[("signal", signal)]);
        let execute = move |input: &JsValue| {
            answer(invoke(&context, "executeTool", &[&record, input, &options]))
        };
        let (text, value) = (JsValue::from(arguments), JSON::parse(arguments).unwrap_or_default());
        // Older hosts take text. Chromium 150 would report a call that it could not read as made.
        let sends_text = self.is_old_chromium();
        let first = execute(if sends_text { &text } else { &value });
        async move {
            // Only these errors prove that the tool has not run.
            let result = match first.await {
                Err(error) if sends_text && get_text(&error, "name") == "TypeError" => {
                    execute(&value).await
                }
                Err(error) if message(&error).starts_with("Failed to parse input") => {
                    execute(&text).await
                }
                result => result,
            };
            Ok(Reply::from_text(to_text(&result.map_err(Rejection::of)?)))
        }
    }
}

impl Entry {
    /// Whether the frame that offered this has been removed.
    pub fn is_orphaned(&self) -> bool {
        self.other_frame.as_ref().is_some_and(|frame| get(frame, "closed") == true)
    }
}

fn info(record: JsValue) -> ToolInfo {
    let text = |member| IString::from(get_text(&record, member));
    let hints = get(&record, "annotations");
    let hint = |name| get(&hints, name).is_truthy();
    let frame = ["source", "window"]
        .map(|member| get(&record, member))
        .into_iter()
        .find(JsValue::is_object);
    ToolInfo {
        name: text("name"),
        title: Some(text("title")).filter(|title| !title.is_empty()),
        description: text("description"),
        input_schema: schema(&get(&record, "inputSchema")),
        output_schema: schema(&get(&record, "outputSchema")),
        annotations: Annotations {
            read_only: hint("readOnlyHint"),
            consequential: hint("consequentialHint"),
            untrusted_content: hint("untrustedContentHint"),
            debugging: hint("debugging"),
        },
        origin: Some(text("origin"))
            .filter(|origin| !origin.is_empty())
            .unwrap_or_else(|| crate::platform::origin().into()),
        entry: Some(Entry {
            other_frame: frame.filter(|frame| *frame != *js_sys::global()),
            record: record.clone(),
            is_own: false,
        }),
    }
}

/// Hosts differ in whether they give results and schemas as values or as JSON text.
fn to_text(value: &JsValue) -> String {
    let json = value.as_string().or_else(|| JSON::stringify(value).ok()?.as_string());
    json.unwrap_or_else(|| "null".into())
}

fn schema(schema: &JsValue) -> Rc<Value> {
    let value = Reply::from_text(to_text(schema)).to_value();
    Rc::new(if value.is_object() { value } else { Value::Null })
}
