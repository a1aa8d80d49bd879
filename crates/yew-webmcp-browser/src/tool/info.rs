//! A tool as an agent sees it.

use std::rc::Rc;

use implicit_clone::unsync::IString;
use serde_json::{Value, json};
use yew_webmcp_schema::{
    InputSchema,
    lint::{self, Lint, Subject},
};

use super::Definition;
use crate::host::Entry;

/// A tool as an agent sees it. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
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

/// A tool's hints to agents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// It changes nothing.
    pub read_only: bool,
    /// Its effect is costly or cannot be undone.
    pub consequential: bool,
    /// Its results hold text by third parties.
    pub untrusted_content: bool,
    /// It is meant for developers.
    pub debugging: bool,
}

impl ToolInfo {
    pub(crate) fn of(definition: &Definition, input: Option<&InputSchema>) -> Self {
        Self {
            name: definition.name.clone(),
            title: definition.title.clone(),
            description: definition.description.clone(),
            input_schema: Rc::new(input.map(InputSchema::to_value).unwrap_or_default()),
            output_schema: Rc::new(definition.output_schema().unwrap_or_default()),
            annotations: definition.annotations,
            origin: crate::host::origin().into(),
            entry: None,
        }
    }

    /// Whether another frame offers this tool.
    pub fn is_in_other_frame(&self) -> bool {
        self.entry.as_ref().is_some_and(Entry::is_in_other_frame)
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

    /// The name, description and schemas, in the shape that WebMCP evaluation tools read.
    pub fn to_json(&self) -> Value {
        json!({
            "name": *self.name,
            "description": *self.description,
            "inputSchema": *self.input_schema,
            "outputSchema": *self.output_schema,
        })
    }
}
