//! Says in words what a schema accepts, so that one refusal is enough to get the next call right.

use super::{Node, NodeId, Rules, Span, Types};
use crate::{
    json::Json,
    text::{append, clip, quote, suggestion},
};

const MAX_BYTES: usize = 600;

impl Rules {
    pub(super) fn mismatch(&self, id: NodeId, value: &Json) -> String {
        if self.forbids(Some(id)) {
            return "Must be left out.".into();
        }
        let hint = value.as_str().map(|word| suggestion(word, &self[id].words()));
        format!(
            "Must be {}; got {}.{}",
            self.describe(id),
            value.preview(),
            hint.unwrap_or_default()
        )
    }

    pub(super) fn describe(&self, id: NodeId) -> String {
        self.describe_any(&[id])
    }

    pub(super) fn describe_any(&self, ids: &[NodeId]) -> String {
        clip(&self.alternatives(ids, 4), MAX_BYTES)
    }

    fn alternatives(&self, ids: &[NodeId], depth: u8) -> String {
        let mut text = String::new();
        for &id in ids {
            if text.len() < MAX_BYTES {
                append(&mut text, ", or ", &self.phrase(&self[id], depth));
            }
        }
        text
    }

    fn phrase(&self, node: &Node, depth: u8) -> String {
        let mut text = String::new();
        if let Some(choices) = &node.choices {
            for choice in choices.iter().take(MAX_BYTES) {
                append(&mut text, ", ", &choice.text);
            }
            return match choices.len() {
                0 => "one of the choices, but there are none now".into(),
                1 => text,
                _ => format!("one of {text}"),
            };
        }
        let Some(depth) = depth.checked_sub(1) else {
            return "a value that fits the schema".into();
        };
        if node.types == Types::ALL {
            if let Some(union) = node.unions.first() {
                return self.alternatives(&union.branches, depth);
            }
            if let Some(&part) = node.all.first() {
                return self.phrase(&self[part], depth);
            }
        }
        let number = if node.types.has(Types::FRACTION) { "a number" } else { "an integer" };
        for (kind, noun, limits) in [
            (Types::STRING, "a string", string_limits(node)),
            (Types::NUMBER, number, number_limits(node)),
            (Types::BOOLEAN, "true or false", String::new()),
            (Types::ARRAY, "a list", self.list_limits(node, depth)),
            (Types::OBJECT, "an object", self.object_limits(node)),
            (Types::NULL, "null", String::new()),
        ] {
            if node.types.has(kind) && (node.types != Types::ALL || !limits.is_empty()) {
                append(&mut text, " or ", noun);
                text += &limits;
            }
        }
        if text.is_empty() { "any value".into() } else { text }
    }

    fn list_limits(&self, node: &Node, depth: u8) -> String {
        let mut text = node.count.limits("items");
        if node.unique {
            text += " without repeats";
        }
        for (index, &item) in node.prefix.iter().enumerate() {
            text += if index == 0 { ": " } else { ", then " };
            text += &self.phrase(&self[item], depth);
        }
        if let Some(item) = node.rest.filter(|_| node.prefix.is_empty()) {
            text += &format!(", each {}", self.phrase(&self[item], depth));
        }
        text
    }

    fn object_limits(&self, node: &Node) -> String {
        let mut keys = String::new();
        for name in &node.required {
            append(&mut keys, ", ", &quote(name));
            if let Some([word]) = node.property(name).map(|id| self[id].words()).as_deref() {
                append(&mut keys, ": ", &quote(word));
            }
        }
        let mut text = node.size.limits("keys");
        if !keys.is_empty() {
            text += &format!(" with {keys}");
        } else if !node.properties.is_empty() {
            node.properties.iter().for_each(|(name, _)| append(&mut keys, ", ", &quote(name)));
            text += &format!(" with some of {keys}");
        }
        text
    }
}

fn string_limits(node: &Node) -> String {
    let mut text = node.length.limits("characters");
    if let Some(pattern) = &node.pattern {
        text += &format!(" that matches {}", pattern.source);
    }
    if let Some(format) = &node.format {
        text += &format!(" in the format {}, such as {}", format.name, format.example);
    }
    let number = number_limits(node);
    if node.derived && !number.is_empty() {
        text += &format!(" and spells a number{number},");
    }
    text
}

fn number_limits(node: &Node) -> String {
    let mut text = String::new();
    if let Some(lower) = &node.lower {
        text += &format!(" {} {}", if lower.exclusive { "above" } else { "from" }, lower.limit);
    }
    if let Some(upper) = &node.upper {
        text += &format!(" {} {}", if upper.exclusive { "below" } else { "up to" }, upper.limit);
    }
    if let Some(step) = &node.multiple_of {
        text += &format!(" in steps of {step}");
    }
    text
}

impl Span {
    pub(super) fn of(self, things: &str) -> String {
        match (self.min, self.max) {
            (min, usize::MAX) => format!("{min} or more {things}"),
            (min, max) => format!("{min} to {max} {things}"),
        }
    }

    fn limits(self, things: &str) -> String {
        if self == Self::default() { String::new() } else { format!(" of {}", self.of(things)) }
    }
}
