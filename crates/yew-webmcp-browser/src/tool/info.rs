//! A tool as an agent sees it.

use std::rc::Rc;

use implicit_clone::{ImplicitClone, unsync::IString};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;
use yew_webmcp_schema::lint::{self, Lint, Subject};

use super::definition::Annotations;

/// A tool as an agent sees it. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ToolInfo {
    /// Unique within one document.
    pub name: IString,
    /// A name for people to read.
    pub title: Option<IString>,
    /// What the tool does.
    pub description: IString,
    /// The JSON Schema of its input, or `null`.
    pub input_schema: Rc<Value>,
    /// The JSON Schema of its replies, or `null`.
    pub output_schema: Rc<Value>,
    /// Its hints to agents.
    pub annotations: Annotations,
    /// The origin of the document that offers it. Empty outside a browser.
    pub origin: IString,
    /// The browser's own record, which tells apart one name in two frames.
    pub(crate) entry: Option<Entry>,
}

impl ImplicitClone for ToolInfo {}

/// One item of a host's list.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub record: JsValue,
    /// The window that offers the tool, unless it is this one.
    pub other_frame: Option<JsValue>,
    /// Whether this library registered it.
    pub is_own: bool,
}

/// Each listing makes new records, so only the frame tells entries apart.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.other_frame == other.other_frame
    }
}

impl ToolInfo {
    /// Whether another frame offers this tool.
    pub fn is_in_other_frame(&self) -> bool {
        self.frame().is_some()
    }

    /// The window of the frame that offers this tool, unless that is this one.
    pub fn frame(&self) -> Option<&JsValue> {
        self.entry.as_ref()?.other_frame.as_ref()
    }

    /// Whether `other` is this tool, perhaps described differently: the same name in the same frame.
    pub fn is_same_tool(&self, other: &Self) -> bool {
        self.name == other.name
            && (self.entry == other.entry
                || !self.is_in_other_frame() && !other.is_in_other_frame())
    }

    /// What would make this tool easier for a model to use.
    pub fn lints(&self) -> Vec<Lint> {
        lint::tool(Subject {
            name: &self.name,
            description: &self.description,
            input_schema: &self.input_schema,
            read_only: self.annotations.read_only,
            consequential: self.annotations.consequential,
        })
    }

    /// The definition, in the shape that WebMCP evaluation tools read. The origin is left out.
    pub fn to_json(&self) -> Value {
        json!({
            "name": *self.name,
            "title": self.title.as_deref(),
            "description": *self.description,
            "inputSchema": *self.input_schema,
            "outputSchema": *self.output_schema,
            "annotations": {
                "readOnlyHint": self.annotations.read_only,
                "consequentialHint": self.annotations.consequential,
                "untrustedContentHint": self.annotations.untrusted_content,
                "debugging": self.annotations.debugging,
            },
        })
    }
}
