//! A node's rules in brief. Most scalars are well within them, and need no closer look.

use super::{Bound, Node, Span, Types, float};
use crate::json::Json;

/// Values that a node surely admits. It says nothing of any other.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    types: Types,
    /// Both exclusive, since floats cannot tell what lies on a limit.
    between: (f64, f64),
    bytes: Span,
}

impl Default for Glance {
    fn default() -> Self {
        Self { types: Types::NONE, between: (0.0, 0.0), bytes: Span::default() }
    }
}

impl Glance {
    pub fn of(node: &Node) -> Self {
        let limit = |bound: &Option<Bound>, none| bound.as_ref().map_or(none, |b| float(&b.limit));
        let has_limits = node.lower.is_some() || node.upper.is_some() || node.multiple_of.is_some();
        let mut types = node.types;
        if node.choices.is_some() || node.combines() {
            types = Types::NONE;
        }
        if node.is_f32 || node.multiple_of.is_some() {
            types.0 &= !Types::NUMBER.0;
        }
        if has_limits || node.pattern.is_some() || node.format.is_some() {
            types.0 &= !Types::STRING.0;
        }
        Self {
            types,
            between: (limit(&node.lower, f64::NEG_INFINITY), limit(&node.upper, f64::INFINITY)),
            // A character takes one to four bytes.
            bytes: Span { min: node.length.min.saturating_mul(4), max: node.length.max },
        }
    }

    #[inline]
    pub fn admits(&self, value: &Json) -> bool {
        let (above, below) = self.between;
        let is_within = match value {
            Json::Number { value, maybe_rounded } => {
                !maybe_rounded && above < float(value) && float(value) < below
            }
            Json::Text(text) => self.bytes.contains(text.len()),
            Json::List(_) | Json::Object(_) => false,
            _ => true,
        };
        is_within && self.types.has(Types::of(value))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::rules::{Origin, ROOT, Rules};

    #[test]
    fn a_glance_admits_nothing_that_a_closer_look_refuses() {
        let keywords = json!([
            {}, {"type": "integer"}, {"type": ["string", "null"]}, {"type": "number"},
            {"minimum": 1}, {"exclusiveMinimum": 1}, {"maximum": 9007199254740992u64},
            {"exclusiveMaximum": 0.1}, {"multipleOf": 2}, {"format": "float"}, {"format": "uint8"},
            {"format": "date"}, {"pattern": "^a"}, {"minLength": 2}, {"maxLength": 2},
            {"enum": [1, "a"]}, {"not": {}}, {"anyOf": [false]},
        ]);
        let values = r#"[null, true, -1, 0, 1, 2, 256, 0.1, 0.0999999999, 1.0000000001, 9007199254740993,
            "", "a", "0", "ab", "abc", "🍵", "🍵🍵", "0000000000", [], {}]"#;
        let (Value::Array(keywords), Ok(Json::List(values))) = (keywords, Json::parse(values))
        else {
            panic!("both are lists");
        };
        let mut admitted = 0;
        for (first, second) in keywords.iter().flat_map(|a| keywords.iter().map(move |b| (a, b))) {
            let mut schema = first.clone();
            schema.as_object_mut().unwrap().extend(second.as_object().unwrap().clone());
            for origin in [Origin::Derived, Origin::Given] {
                let node = &Rules::compile(&schema, origin).unwrap()[ROOT];
                for value in values.iter().filter(|value| node.glance.admits(value)) {
                    assert!(node.admits(value) && !node.combines(), "{schema} {}", value.preview());
                    admitted += 1;
                }
            }
        }
        assert!(admitted > 1_000, "{admitted}");
    }
}
