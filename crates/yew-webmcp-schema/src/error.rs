//! The errors that agents and developers read.

use std::{error::Error, fmt};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value};

use crate::{
    outcome::INVALID_ARGUMENTS,
    text::{clip, to_json},
};

/// Room for issues in a refusal, which leaves the whole reply under 4 kB.
const ISSUE_BYTES: usize = 3_700;
pub(crate) const MAX_ISSUES: usize = 20;

/// A failure that the agent reads and can act on. It resolves as `{"error":"…","isError":true}`
/// plus its fields.
///
/// `?` passes on text, [`Declined`](crate::Declined) and a [`CallError`](crate::CallError). Of any
/// other error, or a `JsValue`, the agent learns only that the tool failed, and the rest becomes the
/// [cause](Self::cause). [`tell_agent`](crate::TellAgent::tell_agent) says more.
///
/// ```
/// # use yew_webmcp_schema::ToolError;
/// let error = ToolError::new("No such product.").with("similar", ["mug", "jug"]);
/// assert_eq!(error.to_json(), r#"{"error":"No such product.","isError":true,"similar":["mug","jug"]}"#);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ToolError {
    message: String,
    /// The reply's `errorKind`, which is empty for an app's own errors.
    pub(crate) kind: String,
    /// Boxed, since an app that turns on `preserve_order` would make every `Result` large.
    pub(crate) fields: Box<Map<String, Value>>,
    cause: Option<Box<str>>,
}

impl ToolError {
    /// An error that says what went wrong and, ideally, what to do next.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::saying(&message)
    }

    fn saying(message: &dyn fmt::Display) -> Self {
        let (kind, fields) = Default::default();
        Self { message: message.to_string(), kind, fields: Box::new(fields), cause: None }
    }

    pub(crate) fn caused_by(mut self, cause: String) -> Self {
        self.cause = Some(cause.into());
        self
    }

    /// What went wrong, for the developer. It is never part of the reply.
    pub fn cause(&self) -> Option<&str> {
        self.cause.as_deref()
    }

    /// A refusal of arguments, in the shape of the library's own. It keeps as many of the issues
    /// as fit in 4 kB.
    pub fn invalid(issues: Vec<Issue>) -> Self {
        let (mut kept, mut bytes) = (Vec::new(), 0);
        for issue in issues.iter().take(MAX_ISSUES) {
            let mut entry = Map::new();
            entry.insert("path".into(), fit(&issue.path).into());
            entry.insert("message".into(), fit(&issue.message).into());
            let entry = Value::Object(entry);
            bytes += to_json(&entry).len() + 1;
            if bytes > ISSUE_BYTES {
                break;
            }
            kept.push(entry);
        }
        let mut error =
            Self::new("Invalid arguments, so nothing was done. Fix the issues and call again.");
        if kept.len() < issues.len() {
            error.message.push_str(" Not all of them are listed.");
        }
        error.fields.insert("issues".into(), Value::Array(kept));
        error.of_kind(INVALID_ARGUMENTS)
    }

    pub(crate) fn of_kind(mut self, kind: &str) -> Self {
        self.kind = kind.into();
        self
    }

    /// Adds a field to the reply. The names `error`, `isError` and `errorKind` are taken, and ignored.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        if !matches!(name, "error" | "isError" | "errorKind") {
            let value =
                serde_json::to_value(value).unwrap_or_else(|error| error.to_string().into());
            self.fields.insert(name.into(), value);
        }
        self
    }

    /// The text of the reply's `error`.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// One of the reply's other fields.
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.get(name)
    }

    /// The faults listed by a refusal of arguments.
    pub fn issues(&self) -> Vec<Issue> {
        let entries = self.field("issues").and_then(Value::as_array).into_iter().flatten();
        entries
            .filter_map(|entry| {
                Some(Issue::new(entry["path"].as_str()?, entry["message"].as_str()?))
            })
            .collect()
    }

    /// The reply as the agent gets it.
    pub fn to_json(&self) -> String {
        to_json(self)
    }

    pub(crate) fn from_fields(mut fields: Map<String, Value>) -> Option<Self> {
        // Other people's tools use either mark alone.
        let is_marked = fields.remove("isError") == Some(Value::Bool(true));
        let message = match fields.get("error") {
            Some(Value::String(_)) => fields.remove("error")?.as_str()?.into(),
            _ if is_marked => "The tool failed.".into(),
            _ => return None,
        };
        let kind = fields.remove("errorKind").and_then(|kind| Some(kind.as_str()?.into()));
        Some(Self {
            message,
            kind: kind.unwrap_or_default(),
            fields: Box::new(fields),
            cause: None,
        })
    }
}

/// Cuts `text` so that one issue always fits, also where JSON's escapes make it six times longer.
fn fit(text: &str) -> String {
    clip(text, if to_json(text).len() > 1_500 { 250 } else { 1_500 })
}

impl Serialize for ToolError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("error", &self.message)?;
        map.serialize_entry("isError", &true)?;
        if !self.kind.is_empty() {
            map.serialize_entry("errorKind", &self.kind)?;
        }
        for (name, value) in self.fields.iter() {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}

/// For developers: the message, and then the cause.
impl fmt::Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.cause().map_or(Ok(()), |cause| write!(f, " Cause: {cause}"))
    }
}

/// One fault in a call's arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    /// Where it is, as a JSON Pointer such as `/lines/0/quantity`.
    pub path: String,
    /// What would be accepted there.
    pub message: String,
}

impl Issue {
    /// A fault at the JSON Pointer `path`.
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }
}

/// Why a schema cannot be a tool's input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SchemaError {
    /// The input is not an object, and tools take nothing else.
    NotAnObject,
    /// A keyword is malformed or cannot be enforced.
    Keyword {
        /// The keyword's place in the schema, as a JSON Pointer.
        path: String,
    },
    /// A pattern is in Rust's syntax, which ECMAScript reads differently.
    Pattern {
        /// The pattern's place in the schema, as a JSON Pointer.
        path: String,
        /// What to write instead.
        spelling: &'static str,
    },
    /// References lead in a circle without descending into the input, or nest too deeply.
    Circular,
    /// Serde would read an untagged variant as an earlier one, and drop the field with this name.
    ShadowedField(String),
    /// Serde would read an untagged variant as an earlier one, whose constraints it does not know.
    /// This names the field that holds the enum, or is empty for the whole input.
    ShadowedVariant(String),
    /// The field with this name is a 128-bit integer or a `RawValue` where serde cannot read one.
    Unreadable(String),
    /// A field that is named as private, or given choices, does not exist.
    NoSuchField(String),
}

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAnObject => f.write_str(
                "the input must be an object: use a struct with named fields, an enum with \
                 #[serde(tag = \"…\")], or () for none",
            ),
            Self::Keyword { path } => write!(
                f,
                "the schema's {path} is malformed or cannot be enforced: correct it or \
                 remove it"
            ),
            Self::ShadowedField(name) => write!(
                f,
                "an earlier untagged variant would drop the field \"{name}\": put the variant that has it first, or add #[serde(deny_unknown_fields)]"
            ),
            Self::Pattern { path, spelling } => {
                write!(f, "the pattern at {path} is not ECMAScript: write {spelling}")
            }
            Self::ShadowedVariant(name) => write!(
                f,
                "serde would take an untagged variant of \"{name}\" for an earlier one, whatever the schema says: add #[serde(tag = \"…\")], or join the variants"
            ),
            Self::Unreadable(name) => write!(
                f,
                "serde cannot read \"{name}\" under flatten, tag or untagged: use a 64-bit integer for a 128-bit one, and a Value for a RawValue"
            ),
            Self::NoSuchField(name) => {
                write!(f, "the input has no field \"{name}\": spell it as serde does")
            }
            Self::Circular => f.write_str(
                "the schema's references loop or nest too deeply: let recursion pass through a \
                 property or an item",
            ),
        }
    }
}

impl Error for SchemaError {}
