//! A schema compiled into rules, and the walks that apply them to arguments.

mod advice;
mod check;
mod compile;
mod decimal;
mod defaults;
mod describe;
mod format;
pub mod marks;
mod pattern;
mod reading;
mod repair;
mod unions;

use std::{cmp::Ordering, collections::HashMap, ops::Index};

use serde_json::{Number, Value};

pub(crate) use check::Checker;
pub(crate) use compile::pointer_of;
pub(crate) use format::{example as format_example, range as format_range};
use pattern::Pattern;
pub(crate) use repair::{Alias, Repairer};

use crate::{json::Json, text::same, types::RawSchema};

type NodeId = usize;

pub(crate) const ROOT: NodeId = 0;

/// Where a schema came from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// A Rust type: structs refuse unknown keys, and serde fills defaults.
    Derived,
    Given,
}

pub(crate) struct Rules {
    nodes: Vec<Node>,
    origin: Origin,
    /// Whether [`fill`](Self::fill) has anything to do.
    fills: bool,
    pub raw_schema: Option<RawSchema>,
    /// The places of the unknown keywords and formats, as JSON Pointers.
    ignored: Vec<String>,
}

impl Index<NodeId> for Rules {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

/// One subschema.
#[derive(Default)]
pub(crate) struct Node {
    types: Types,
    /// Whether `null` passes whatever the other rules say.
    takes_null: bool,
    /// In a Rust type, limits on a number also hold for text that spells one.
    derived: bool,
    choices: Option<Vec<Choice>>,
    /// Where there are many choices, their places by fingerprint.
    choice_index: Option<HashMap<u64, usize>>,
    default: Option<Json<'static>>,
    /// Whether the default is ours to fill rather than serde's.
    fills_default: bool,
    /// Where the raw schema has the default, if it may have changed.
    source: Option<String>,

    lower: Option<Bound>,
    upper: Option<Bound>,
    multiple_of: Option<Number>,
    is_f32: bool,
    is_128_bits: bool,

    length: Span,
    pattern: Option<Pattern>,
    format: Option<format::Format>,

    /// Of a list.
    count: Span,
    prefix: Vec<NodeId>,
    rest: Option<NodeId>,
    unique: bool,
    contains: Option<NodeId>,
    contains_count: (Option<usize>, Option<usize>),

    /// Of an object.
    size: Span,
    properties: Vec<(String, NodeId)>,
    required: Vec<String>,
    /// The same as a bit for each place in `properties`, if they fit.
    required_places: Option<u32>,
    patterns: Vec<(Pattern, NodeId)>,
    additional: Option<NodeId>,
    unevaluated: Option<NodeId>,
    names: Option<NodeId>,
    scalar_keys: bool,

    /// `allOf` and `$ref`.
    all: Vec<NodeId>,
    unions: Vec<Union>,
    not: Option<NodeId>,
    conditions: Vec<Condition>,
    /// Whether references lead here, so that one value can arrive many times.
    shared: bool,
}

struct Choice {
    value: Json<'static>,
    text: String,
}

struct Bound {
    limit: Number,
    exclusive: bool,
}

struct Union {
    branches: Vec<NodeId>,
    exactly_one: bool,
}

/// `if`, and the dependent keywords, which are an `if` on a key's presence.
struct Condition {
    test: NodeId,
    then: Option<NodeId>,
    otherwise: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
struct Span {
    min: usize,
    max: usize,
}

impl Default for Span {
    fn default() -> Self {
        Self { min: 0, max: usize::MAX }
    }
}

impl Span {
    fn contains(self, count: usize) -> bool {
        self.min <= count && count <= self.max
    }

    /// A character takes one to four bytes, so most texts need no counting.
    fn holds_characters_of(self, text: &str) -> bool {
        self.min <= text.len().div_ceil(4) && text.len() <= self.max
            || self.contains(text.chars().count())
    }
}

/// A set of JSON types. `number` is both `INTEGER` and `FRACTION`.
#[derive(Clone, Copy, PartialEq)]
struct Types(u8);

impl Default for Types {
    fn default() -> Self {
        Self::ALL
    }
}

impl Types {
    const NONE: Self = Self(0);
    const NULL: Self = Self(1);
    const BOOLEAN: Self = Self(2);
    const INTEGER: Self = Self(4);
    const FRACTION: Self = Self(8);
    const NUMBER: Self = Self(12);
    const STRING: Self = Self(16);
    const ARRAY: Self = Self(32);
    const OBJECT: Self = Self(64);
    const ALL: Self = Self(127);

    fn of(value: &Json) -> Self {
        match value {
            Json::Null | Json::Unreadable => Self::NULL,
            Json::Bool(_) => Self::BOOLEAN,
            Json::Number { value, .. } if value.is_f64() && float(value).fract() != 0.0 => {
                Self::FRACTION
            }
            Json::Number { .. } => Self::INTEGER,
            Json::Text(_) => Self::STRING,
            Json::List(_) => Self::ARRAY,
            Json::Object(_) => Self::OBJECT,
        }
    }

    fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The places of the keywords and formats in `schema` that are unknown, and so not enforced.
pub(crate) fn ignored(schema: &Value) -> Vec<String> {
    Rules::compile(schema, Origin::Given).map_or_default(|rules| rules.ignored)
}

fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or_default()
}

/// Compares integers exactly, also where floats could not.
fn compare(a: &Number, b: &Number) -> Ordering {
    match float(a).partial_cmp(&float(b)) {
        Some(order) if order.is_ne() => order,
        _ => a.as_i128().zip(b.as_i128()).map_or(Ordering::Equal, |(a, b)| a.cmp(&b)),
    }
}

impl Node {
    /// One that admits everything. Its many fields are a lot of code to repeat.
    #[inline(never)]
    fn any() -> Self {
        Self::default()
    }

    fn property(&self, key: &str) -> Option<NodeId> {
        self.properties.iter().find(|(name, _)| same(name, key)).map(|&(_, id)| id)
    }

    fn requires(&self, key: &str) -> bool {
        self.required.iter().any(|name| name == key)
    }

    fn item(&self, index: usize) -> Option<NodeId> {
        self.prefix.get(index).copied().or(self.rest)
    }

    /// Calls `visit` with each subschema that names `key` or matches it, and says if any did.
    fn each_match(&self, key: &str, mut visit: impl FnMut(NodeId)) -> bool {
        let mut matched = self.property(key).map(&mut visit).is_some();
        for (pattern, id) in &self.patterns {
            if pattern.regex.is_match(key) {
                visit(*id);
                matched = true;
            }
        }
        matched
    }

    fn combines(&self) -> bool {
        !(self.all.is_empty() && self.unions.is_empty() && self.conditions.is_empty())
            || self.not.is_some()
    }

    /// The subschemas that can describe the same value as this one.
    fn in_place(&self) -> Vec<NodeId> {
        let mut ids = self.all.clone();
        for union in &self.unions {
            ids.extend_from_slice(&union.branches);
        }
        for condition in &self.conditions {
            ids.push(condition.test);
            for id in [condition.then, condition.otherwise].into_iter().flatten() {
                ids.push(id);
            }
        }
        ids
    }

    /// The strings among the allowed values.
    fn words(&self) -> Vec<&str> {
        let mut words = Vec::new();
        for choice in self.choices.as_deref().unwrap_or_default() {
            if let Some(word) = choice.value.as_str() {
                words.push(word);
            }
        }
        words
    }
}

impl Rules {
    fn forbids(&self, id: Option<NodeId>) -> bool {
        id.is_some_and(|id| self[id].types == Types::NONE)
    }

    /// `id`, and everything that `next` reaches from it, each once.
    fn closure(&self, id: NodeId, next: &mut dyn FnMut(&Node) -> Vec<NodeId>) -> Vec<NodeId> {
        let (mut found, mut done) = (vec![id], 0);
        while let Some(&id) = found.get(done) {
            done += 1;
            for id in next(&self[id]) {
                if !found.contains(&id) {
                    found.push(id);
                }
            }
        }
        found
    }

    /// The subschemas for an item of a list that `parts` describe.
    fn of_item(&self, parts: &[NodeId], index: usize) -> Vec<NodeId> {
        let mut ids = Vec::new();
        for &part in parts {
            ids.extend_from_slice(self[part].item(index).as_slice());
        }
        ids
    }

    /// The subschemas for an entry of an object that `parts` describe.
    fn of_entry(&self, parts: &[NodeId], key: &str) -> Vec<NodeId> {
        let mut ids = Vec::new();
        for &part in parts {
            if !self[part].each_match(key, |id| ids.push(id)) {
                ids.extend_from_slice(self[part].additional.as_slice());
            }
        }
        if ids.is_empty() {
            for &part in parts {
                ids.extend_from_slice(self[part].unevaluated.as_slice());
            }
        }
        ids
    }

    /// The keys that these nodes declare.
    fn keys(&self, ids: &[NodeId]) -> Vec<&str> {
        let mut keys = Vec::new();
        for &id in ids {
            for (name, _) in &self[id].properties {
                if !keys.contains(&name.as_str()) {
                    keys.push(name.as_str());
                }
            }
        }
        keys
    }

    /// The keys that `id` or any of its branches declares.
    fn possible_keys(&self, id: NodeId) -> Vec<&str> {
        self.keys(&self.closure(id, &mut Node::in_place))
    }

    pub fn admits_objects(&self) -> bool {
        self[ROOT].types.has(Types::OBJECT)
    }
}
