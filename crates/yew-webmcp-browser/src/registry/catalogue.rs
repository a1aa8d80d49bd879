//! The budget of a host that limits its list, and the list that lasts once it is spent.

use std::rc::Rc;

use yew_webmcp_schema::lint::{MAX_LIST_BYTES, MAX_LIST_CHANGES, MAX_LISTED_TOOLS};

use crate::tool::{Annotations, Descriptor};

pub(crate) const LIST_TOOLS: &str = "list_tools";
pub(crate) const CALL_TOOL: &str = "call_tool";

/// One change is kept for fixing the list, and one for the page's other scripts.
const ORDINARY_CHANGES: usize = MAX_LIST_CHANGES - 2;
/// For each entry: the host's own members, and an address that grows after the last change.
const SPARE_BYTES: usize = 200;

pub(super) struct Catalogue {
    pub max_tools: usize,
    /// No fewer than the host has seen. We cannot tell when it looks, so every burst counts.
    pub changes: usize,
    pub is_fixed: bool,
    /// The bytes that the host adds to each descriptor.
    pub overhead: usize,
    /// The newest version of each tool that has been live, in order of first appearance.
    seen: Vec<Rc<Descriptor>>,
}

impl Catalogue {
    pub fn new() -> Self {
        Self {
            max_tools: MAX_LISTED_TOOLS,
            changes: 0,
            is_fixed: false,
            overhead: 0,
            seen: Vec::new(),
        }
    }

    pub fn can_change(&self) -> bool {
        self.changes < ORDINARY_CHANGES
    }

    pub fn remember(&mut self, tool: &Rc<Descriptor>) {
        match self.seen.iter_mut().find(|known| known.name == tool.name) {
            Some(known) => *known = tool.clone(),
            None => self.seen.push(tool.clone()),
        }
    }

    pub fn fits(&self, list: &[Rc<Descriptor>]) -> bool {
        // A host may hold the schema as a string, with its quotes and backslashes escaped.
        let escapes = |json: &str| json.bytes().filter(|byte| matches!(byte, b'"' | b'\\')).count();
        let bytes = |tool: &Rc<Descriptor>| {
            tool.json.len() + escapes(&tool.json) + self.overhead + SPARE_BYTES
        };
        list.len() <= self.max_tools && list.iter().map(bytes).sum::<usize>() <= MAX_LIST_BYTES
    }

    /// The last list: our two tools, those that must stay for now, the live ones and then the rest,
    /// as many as fit. There is none while those that must stay leave no room for ours.
    pub fn fix(
        &mut self,
        staying: Vec<Rc<Descriptor>>,
        is_live: &dyn Fn(&str) -> bool,
    ) -> Option<Vec<Rc<Descriptor>>> {
        let mut list = staying;
        for own in gateways() {
            if list.iter().any(|tool| tool.name == own.name) {
                return None;
            }
            list.push(Rc::new(own));
        }
        self.fits(&list).then_some(())?;
        for live in [true, false] {
            for tool in self.seen.iter().filter(|tool| is_live(&tool.name) == live) {
                if !list.iter().any(|listed| listed.name == tool.name) {
                    list.push(tool.clone());
                    list.truncate(list.len() - usize::from(!self.fits(&list)));
                }
            }
        }
        (self.is_fixed, self.seen) = (true, Vec::new());
        Some(list)
    }
}

/// `call_tool` can reach any tool that the page will ever have, so its hints are the most cautious.
fn gateways() -> [Descriptor; 2] {
    const LIST: &str = r#"{"name":"list_tools","description":"Lists the tools that work on this page now, with their current descriptions and schemas. The page has tools that your own list lacks, and some in your list may not work here. Use it after the page changes.","inputSchema":{"type":"object","properties":{}},"annotations":{"readOnlyHint":true}}"#;
    const CALL: &str = r#"{"name":"call_tool","description":"Calls any tool that list_tools gives. Use it for a tool that your own list lacks, or that has changed.","inputSchema":{"type":"object","properties":{"name":{"type":"string","description":"The tool to call."},"arguments":{"type":"object","additionalProperties":true,"description":"Its input, as its schema describes it."}},"required":["name"]},"annotations":{"readOnlyHint":false,"consequentialHint":true,"untrustedContentHint":true}}"#;
    [(LIST_TOOLS, LIST), (CALL_TOOL, CALL)].map(|(name, json)| Descriptor {
        name: name.into(),
        json: json.into(),
        annotations: Annotations::default(),
        exposed_to: Vec::new(),
    })
}
