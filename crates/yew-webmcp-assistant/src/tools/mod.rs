//! The page's tools, as a model's API takes them.

mod arguments;
mod names;
mod schema;

use serde_json::Value;
use yew_webmcp::{ToolError, ToolInfo};

pub use arguments::read_arguments;
pub use names::{Fields, tool_name};

use crate::{Options, model::Function, text};

/// The strictest of the APIs' limits.
const MAX_TOOLS: usize = 128;
const MAX_DESCRIPTION_BYTES: usize = 1_024;

pub struct Catalogue {
    entries: Vec<Entry>,
    /// Tells the model what is missing from the list, if anything.
    pub note: String,
}

pub struct Entry {
    pub tool: ToolInfo,
    pub fields: Fields,
    name: String,
    parameters: Value,
}

impl Catalogue {
    pub async fn list(options: &Options) -> Self {
        match options.client.tools().await {
            Ok(tools) => Self::new(tools.into_iter().filter(|tool| options.offers(tool)).collect()),
            Err(_) => Self {
                entries: Vec::new(),
                note: "The browser does not allow this page's tools, so you have none.".into(),
            },
        }
    }

    fn new(tools: Vec<ToolInfo>) -> Self {
        let note = match tools.len().saturating_sub(MAX_TOOLS) {
            0 => String::new(),
            more => {
                format!("The page has {more} more tools, which are over the limit of {MAX_TOOLS}.")
            }
        };
        // The page's own tools choose their names first, and legal names before those made legal.
        let rank =
            |tool: &ToolInfo| (tool.is_in_other_frame(), tool_name(&tool.name) != *tool.name);
        let ranks = [(false, false), (false, true), (true, false), (true, true)];
        let ranked = ranks.iter().flat_map(|&it| tools.iter().filter(move |tool| rank(tool) == it));
        let mut entries: Vec<Entry> = Vec::new();
        for tool in ranked.take(MAX_TOOLS) {
            let name = names::unique(tool_name(&tool.name), &|name| {
                entries.iter().any(|entry| entry.name == name)
            });
            let (parameters, fields) = schema::portable(&tool.input_schema);
            entries.push(Entry { tool: tool.clone(), fields, name, parameters });
        }
        Self { entries, note }
    }

    pub fn functions(&self) -> Vec<Function> {
        let function = |entry: &Entry| Function {
            name: entry.name.clone(),
            description: text::shorten(&entry.tool.description, MAX_DESCRIPTION_BYTES),
            parameters: entry.parameters.clone(),
        };
        self.entries.iter().map(function).collect()
    }

    /// Descriptions and replies mention tools by their real names, so those count too.
    pub fn named(&self, name: &str) -> Option<&Entry> {
        let real = || self.entries.iter().find(|entry| entry.tool.name == name);
        self.entries.iter().find(|entry| entry.name == name).or_else(real)
    }

    /// This list's entry for a tool from an older one.
    pub fn newest(&self, tool: &ToolInfo) -> Option<ToolInfo> {
        self.entries.iter().map(|entry| &entry.tool).find(|it| it.is_same_tool(tool)).cloned()
    }

    pub fn unknown(&self, name: &str) -> ToolError {
        let names: Vec<_> = self.entries.iter().map(|entry| entry.name.as_str()).collect();
        let name = text::shorten(name, 100);
        ToolError::new(format!("There is no tool \"{name}\" on this page, so nothing was done."))
            .with("tools", names)
    }
}

#[cfg(test)]
mod tests {
    use yew_webmcp::Tool;

    use super::*;

    fn catalogue(names: impl IntoIterator<Item = String>) -> Catalogue {
        let tool = |name| Tool::new(name, "é".repeat(600)).execute(async |(), _call| Ok(()));
        Catalogue::new(names.into_iter().map(|name| tool(name).info().unwrap()).collect())
    }

    #[test]
    fn each_tool_gets_a_legal_name_of_its_own() {
        let long = "x".repeat(64);
        let real = [
            "cart.add".into(),
            "cart_add".into(),
            "3d".into(),
            format!("{long}a"),
            format!("{long}b"),
        ];
        let catalogue = catalogue(real.clone());
        let given = ["cart_add_2", "cart_add", "_3d", &long, &format!("{}_2", &long[..62])];
        for (given, real) in given.iter().zip(real) {
            assert_eq!(catalogue.named(given).unwrap().tool.name, real);
        }
        assert!(
            catalogue.functions().iter().all(|it| it.description.len() <= MAX_DESCRIPTION_BYTES)
        );
    }

    #[test]
    fn the_model_hears_of_tools_over_the_limit() {
        let catalogue = catalogue((0..130).map(|number| format!("tool_{number}")));
        assert_eq!(catalogue.functions().len(), MAX_TOOLS);
        assert!(catalogue.note.contains("2 more tools"));
    }
}
