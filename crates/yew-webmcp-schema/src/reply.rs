//! A successful call's result.

use std::rc::Rc;

use serde::{Serialize, Serializer, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    ToolError,
    json::{Entry, Json, ParseError, WriteError, Writer},
};

/// What a successful call returned, as the text that the agent gets. It is cheap to clone.
///
/// That text is JSON, or plain text for a tool that returns a string. A string that is empty or
/// could be mistaken for JSON is quoted, so every reply has one reading. An object that could
/// be mistaken for a failure stands inside `{"result":…}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply(Rc<String>);

impl Reply {
    /// The reply for a handler's output.
    pub fn new<T: Serialize>(output: &T) -> Result<Self, ToolError> {
        let mut writer = Writer::new();
        let written = output.serialize(&mut writer);
        Self::from_written(writer, written, size_of::<T>() == 0)
    }

    fn from_written(
        writer: Writer,
        written: Result<(), WriteError>,
        is_unit: bool,
    ) -> Result<Self, ToolError> {
        if let Err(WriteError(issue)) = written {
            let (path, why) = (issue.path, issue.message);
            return Err(ToolError::new(format!(
                "The tool ran, but its result is not JSON at \"{path}\": {why}."
            )));
        }
        let mut json = String::from_utf8(writer.text).unwrap_or_default();
        if is_unit && json == "null" {
            json = r#"{"ok":true}"#.into();
        } else if writer.may_look_failed
            && Json::parse(&json).map_or(true, |json| looks_failed(&json))
        {
            json = format!(r#"{{"result":{json}}}"#);
        }
        Ok(Self::from_text(json))
    }

    /// The reply that arrived as `text`, from a host that may or may not quote plain text.
    pub fn from_text(mut text: String) -> Self {
        if text.starts_with('"')
            && let Ok(Json::Text(inner)) = Json::parse(&text)
            && !inner.is_empty()
            && Json::parse(&inner).err() == Some(ParseError::NotJson)
        {
            text = inner.into_owned();
        }
        Self(Rc::new(text))
    }

    /// The text that the agent gets.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads the reply as a `T`. A result that was put inside `{"result":…}` is taken out again,
    /// unless `T` reads that key itself.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ToolError> {
        let json = self.json();
        let mut read = json.read();
        if let Some(result) = wrapped(&json) {
            let unreadable = Json::Object(vec![Entry::new("result".into(), Json::Unreadable)]);
            if read.is_err() || unreadable.read::<T>().is_ok() {
                read = result.read();
            }
        }
        read.map_err(|error| {
            let issue = error.into_issue();
            ToolError::new(format!("Unexpected reply at \"{}\": {}", issue.path, issue.message))
        })
    }

    /// The reply as a JSON value. Plain text becomes a string.
    pub fn to_value(&self) -> Value {
        self.json().read().unwrap_or_default()
    }

    /// The error, if this is an object with `"isError":true` or a text as its `error`.
    pub fn to_error(&self) -> Option<ToolError> {
        let json = self.0.contains("rror\"").then(|| self.json())?;
        ToolError::from_fields(looks_failed(&json).then(|| json.read())?.ok()?)
    }

    fn json(&self) -> Json<'_> {
        Json::parse(&self.0).unwrap_or(Json::Text(self.as_str().into()))
    }
}

fn looks_failed(json: &Json) -> bool {
    let Json::Object(entries) = json else { return false };
    entries.iter().any(|entry| {
        matches!(
            (&*entry.key, &entry.value),
            ("error", Json::Text(_)) | ("isError", Json::Bool(true))
        )
    })
}

fn wrapped<'j, 'a>(json: &'j Json<'a>) -> Option<&'j Json<'a>> {
    let is_alone = matches!(json, Json::Object(entries) if entries.len() == 1);
    json.get("result").filter(|result| is_alone && looks_failed(result))
}

/// Lets a tool pass on another tool's reply.
impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

impl implicit_clone::ImplicitClone for Reply {}
