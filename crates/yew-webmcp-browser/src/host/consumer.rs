//! Listing and calling the host's tools.

use std::rc::Rc;

use gloo_events::EventListener;
use implicit_clone::unsync::IString;
use js_sys::{Array, JSON};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use yew_webmcp_schema::Reply;

use super::{
    Host, answer,
    bindings::{get, get_text, object},
    message, origins, window,
};
use crate::{Activity, Annotations, ToolInfo};

/// One item of `getTools`.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    record: JsValue,
    frame: JsValue,
}

impl Entry {
    pub fn is_in_other_frame(&self) -> bool {
        self.frame.is_object() && self.frame != **window()
    }
}

/// Each listing makes new records, so only the frame tells entries apart.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.frame == other.frame
    }
}

impl Host {
    pub async fn tools(&self, from_origins: &[IString]) -> Result<Vec<ToolInfo>, String> {
        let options = object(&[("fromOrigins", &origins(from_origins))]);
        let records = answer(self.0.get_tools(&options)).await.map_err(|error| message(&error))?;
        let records = records.dyn_into::<Array>().unwrap_or_default();
        Ok(records.iter().map(info).collect())
    }

    /// Starts the call at once, so that calls arrive in the order in which they were made.
    pub fn execute(
        &self,
        entry: &Entry,
        arguments: String,
        signal: &AbortSignal,
    ) -> impl Future<Output = Result<Reply, String>> + use<> {
        let (context, record) = (self.0.clone(), entry.record.clone());
        let options = object(&[("signal", signal)]);
        let input = JSON::parse(&arguments).unwrap_or_default();
        let first = answer(context.execute_tool(&record, &input, &options));
        async move {
            let result = match first.await {
                // Only this error proves that the tool has not run.
                Err(error) if message(&error).starts_with("Failed to parse input") => {
                    answer(context.execute_tool(&record, &arguments.into(), &options)).await
                }
                result => result,
            };
            let text = result.map_err(|error| message(&error))?.as_string();
            Ok(Reply::from_text(text.unwrap_or_else(|| "null".into())))
        }
    }

    /// Older hosts fire these events on the window.
    pub fn on_activity(&self, callback: &Rc<dyn Fn(Activity)>) -> Vec<EventListener> {
        let kinds = [
            ("toolactivated", Activity::Activated as fn(_) -> _),
            ("toolcancel", Activity::Cancelled),
        ];
        let mut listeners = Vec::new();
        for target in [self.events(), &window()] {
            for (name, activity) in kinds {
                let callback = callback.clone();
                listeners.push(EventListener::new(target, name, move |event| {
                    callback(activity(get_text(event, "toolName").into()));
                }));
            }
        }
        listeners
    }
}

fn info(record: JsValue) -> ToolInfo {
    let text = |member| IString::from(get_text(&record, member));
    let hints = get(&record, "annotations");
    let hint = |name| get(&hints, name).is_truthy();
    let source = get(&record, "source");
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
        origin: text("origin"),
        entry: Some(Entry {
            frame: if source.is_undefined() { get(&record, "window") } else { source },
            record: record.clone(),
        }),
    }
}

/// Older hosts list a schema as JSON text.
fn schema(schema: &JsValue) -> Rc<Value> {
    let json = schema.as_string().or_else(|| JSON::stringify(schema).ok()?.as_string());
    let value = json.map(|json| Reply::from_text(json).to_value());
    Rc::new(value.filter(Value::is_object).unwrap_or_default())
}
