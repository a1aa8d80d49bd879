//! A successful call's result.

use std::rc::Rc;

use serde::{Serialize, Serializer, de::DeserializeOwned};
use serde_json::Value;

use crate::{ToolError, json::Json};

/// What a successful call returned, as the text that the agent gets. It is cheap to clone.
///
/// That text is JSON, or plain text for a tool that returns a string. A string that is empty or
/// could be mistaken for JSON is quoted, so every reply has one reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply(Rc<String>);

impl Reply {
    /// The reply for a handler's output.
    pub fn new<T: Serialize>(output: &T) -> Result<Self, ToolError> {
        Self::from_json(serde_json::to_string(output), size_of::<T>() == 0)
    }

    fn from_json(json: serde_json::Result<String>, is_unit: bool) -> Result<Self, ToolError> {
        let json = json.map_err(|error| {
            ToolError::new(format!("The tool ran, but its result is not JSON: {error}."))
        })?;
        if is_unit && json == "null" {
            return Ok(Self::from_text(r#"{"ok":true}"#.into()));
        }
        Ok(Self::from_text(json))
    }

    /// The reply that arrived as `text`, from a host that may or may not quote plain text.
    pub fn from_text(mut text: String) -> Self {
        if text.starts_with('"')
            && let Ok(Json::Text(inner)) = Json::parse(&text)
            && !inner.is_empty()
            && Json::parse(&inner).is_err()
        {
            text = inner.into_owned();
        }
        Self(Rc::new(text))
    }

    /// The text that the agent gets.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads the reply as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ToolError> {
        self.json().read().map_err(|error| {
            let issue = error.into_issue();
            ToolError::new(format!("Unexpected reply at \"{}\": {}", issue.path, issue.message))
        })
    }

    /// The reply as a JSON value. Plain text becomes a string.
    pub fn to_value(&self) -> Value {
        self.parse().unwrap_or_default()
    }

    /// The error, if this is an object with `"isError":true` or a text as its `error`.
    pub fn to_error(&self) -> Option<ToolError> {
        let json = self.0.contains("rror\"").then(|| self.json())?;
        json.get("error").or(json.get("isError"))?;
        ToolError::from_fields(json.read().ok()?)
    }

    fn json(&self) -> Json<'_> {
        Json::parse(&self.0).unwrap_or(Json::Text(self.as_str().into()))
    }
}

/// Lets a tool pass on another tool's reply.
impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}
