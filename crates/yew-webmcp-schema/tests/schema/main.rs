//! Schemas, arguments, replies and lints, tested natively.
#![cfg(not(target_arch = "wasm32"))]

mod arguments;
mod choices;
mod given;
mod limits;
mod lints;
mod oracle;
mod outside_data;
mod published;
mod replies;
mod round_trip;
mod serde_gaps;
mod types;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;
use yew_webmcp_schema::{InputSchema, ToolError};

fn read<T: DeserializeOwned + JsonSchema + 'static>(arguments: Value) -> Result<T, ToolError> {
    InputSchema::derive::<T>().unwrap().read(&arguments.to_string(), &mut Vec::new())
}

/// Reads `sent` as the one field of an input.
fn value<T: DeserializeOwned + JsonSchema + 'static>(sent: Value) -> Result<T, ToolError> {
    read::<types::One<T>>(serde_json::json!({"value": sent})).map(|one| one.value)
}

fn published<T: JsonSchema + DeserializeOwned + 'static>() -> Value {
    InputSchema::derive::<T>().unwrap().to_value()
}

fn read_given(schema: &Value, arguments: &Value) -> Result<Value, ToolError> {
    InputSchema::given(schema).unwrap().read(&arguments.to_string(), &mut Vec::new())
}

/// A refusal's issues, each as `path: message`.
#[track_caller]
fn issues<T: std::fmt::Debug>(read: Result<T, ToolError>) -> Vec<String> {
    let issues = read.unwrap_err().issues();
    issues.iter().map(|issue| format!("{}: {}", issue.path, issue.message)).collect()
}

#[track_caller]
fn paths<T: std::fmt::Debug>(read: Result<T, ToolError>) -> Vec<String> {
    read.unwrap_err().issues().into_iter().map(|issue| issue.path).collect()
}
