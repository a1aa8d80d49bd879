//! What a fixed catalogue tells an agent of the tools that are live.

use implicit_clone::unsync::IString;
use yew_webmcp_schema::{CallError, Issue, Reply, ToolError};

use super::page::page;
use crate::tool::Descriptor;

/// Who may be asking: this origin, and any that the entry which was called is exposed to.
pub(super) struct Audience(Vec<IString>);

impl Audience {
    pub fn of(entry: &str) -> Self {
        let registry = page().registry.borrow();
        Self(registry.listed(entry).map_or_default(|listed| listed.exposed_to.to_vec()))
    }

    fn may_see(&self, exposed_to: &[IString]) -> bool {
        self.0.iter().all(|origin| exposed_to.contains(origin))
    }

    /// The refusal of a call of `name`, with the tools that do work.
    pub fn not_live(&self, name: &str) -> CallError {
        let page = page();
        let absence = page.absence(name, &|exposed_to| self.may_see(exposed_to));
        let registry = page.registry.borrow();
        if !registry.is_fixed() {
            return absence;
        }
        let live = registry.owners().filter(|(_, tool)| self.may_see(&tool.exposed_to));
        let names: Vec<_> = live.map(|(_, tool)| tool.name.as_str()).collect();
        CallError::Tool(absence.to_tool_error().with("live_tools", names))
    }

    /// The refusal of a call through an entry that no longer describes `live`.
    pub fn changed(&self, live: &Descriptor) -> CallError {
        if !page().registry.borrow().is_fixed() || !self.may_see(&live.exposed_to) {
            return self.not_live(&live.name);
        }
        let message = "This tool has changed since it was listed, so nothing was done. If it is still what you want, call it through call_tool.";
        CallError::Tool(
            ToolError::new(message).with("tool", Reply::from_text(live.json.clone()).to_value()),
        )
    }
}

pub(super) fn list_tools() -> Reply {
    let (page, mut tools, mut disabled) = (page(), String::new(), String::new());
    let add = |list: &mut String, item: &str| {
        list.push_str(if list.is_empty() { "" } else { "," });
        list.push_str(item);
    };
    for (_, tool) in page.registry.borrow().owners() {
        add(&mut tools, &tool.json);
    }
    let quote = |text: &str| serde_json::to_string(text).unwrap_or_default();
    for tool in page.slots.borrow().iter().filter_map(|slot| slot.tool()) {
        if let (Some(reason), None) =
            (&tool.switch.reason, page.registry.borrow().owner(tool.name()))
        {
            add(
                &mut disabled,
                &format!(r#"{{"name":{},"reason":{}}}"#, quote(tool.name()), quote(reason)),
            );
        }
    }
    Reply::from_text(format!(r#"{{"tools":[{tools}],"disabled":[{disabled}]}}"#))
}

pub(super) fn malformed_call() -> CallError {
    let message = r#"Must be {"name": a tool's name, "arguments": its input}, with no other keys."#;
    CallError::InvalidArguments(ToolError::invalid(vec![Issue::new("", message)]))
}
