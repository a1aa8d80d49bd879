//! Tools' definitions as one JSON file.

use std::{collections::BTreeMap, fmt};

use serde_json::{Value, json};
use yew_webmcp_browser::{ToolInfo, ToolStatus, devtools::declared_tools};

use super::forms::declared_forms;

/// Tools' definitions, for review and for `webmcp-evals`.
///
/// It displays as `{"tools":[…]}` with sorted names and keys, whatever the order in which the tools
/// were added. Model APIs take each name once, so where a name has had several definitions, the
/// others are in that entry's `variants`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolFile {
    /// By name, and then by their own text.
    definitions: BTreeMap<String, BTreeMap<String, Value>>,
}

impl ToolFile {
    /// A file with no tools.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one tool.
    pub fn add(&mut self, tool: &ToolInfo) {
        let mut definition = tool.to_json();
        definition.sort_all_objects();
        let variants = self.definitions.entry(tool.name.to_string()).or_default();
        variants.insert(definition.to_string(), definition);
    }

    /// Adds the tools that the page declares now, disabled ones and declarative forms too. It leaves
    /// out those that failed to register, and asks the browser nothing, so WebMCP need not be there.
    pub fn add_page(&mut self) {
        let tools = declared_tools().into_iter();
        let tools = tools.filter(|tool| !matches!(tool.status, ToolStatus::Failed(_)));
        tools.for_each(|tool| self.add(&tool.info));
        declared_forms().iter().for_each(|form| self.add(&form.info));
    }
}

impl fmt::Display for ToolFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let entry = |variants: &BTreeMap<String, Value>| {
            let mut variants = variants.values().cloned();
            let mut entry = variants.next()?;
            if variants.len() > 0 {
                entry["variants"] = variants.collect();
            }
            Some(entry)
        };
        let tools: Vec<_> = self.definitions.values().filter_map(entry).collect();
        writeln!(f, "{:#}", json!({"tools": tools}))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tool;

    fn file(tools: &[(&'static str, &'static str)]) -> String {
        let mut file = ToolFile::new();
        for &(name, description) in tools {
            let tool = Tool::new(name, description).read_only().execute(async |(), _| Ok(()));
            file.add(&tool.info().unwrap());
        }
        file.to_string()
    }

    #[test]
    fn each_name_has_one_entry_whatever_the_order() {
        let text = file(&[("b", "Two."), ("a", "A."), ("b", "One."), ("a", "A.")]);
        assert_eq!(text, file(&[("a", "A."), ("b", "One."), ("b", "Two.")]));
        let json: Value = text.parse().unwrap();
        let [a, b] = &json["tools"].as_array().unwrap()[..] else { panic!("{text}") };
        assert_eq!((a.get("variants"), &a["annotations"]["readOnlyHint"]), (None, &json!(true)));
        assert_eq!([&b["description"], &b["variants"][0]["description"]], ["One.", "Two."]);
    }
}
