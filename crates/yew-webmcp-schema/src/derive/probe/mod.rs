//! Asks serde what schemars does not say, by having the input type read small made-up values.
//!
//! The answers become [marks](crate::rules::marks). A type's own checks can refuse a made-up value
//! and so hide a part of the type. Each question then has a safe answer, and calls are searched for
//! [losses](super::loss).

mod fields;
mod keys;
mod leaves;
mod sample;

use std::cell::OnceCell;

use serde_json::Value;

use super::{Keywords, list, set, shadow, take_list, text};
use crate::{
    InputType, SchemaError,
    json::{Entry, Json, Kind, Trace},
    rules::{marks, pointer_of},
};

type Sample = Json<'static>;
type Entries = Vec<Entry<'static>>;

/// Marks `schema`, and gives the classes of faults that serde may swallow along with a value.
pub(super) fn run(input: InputType, schema: &mut Keywords) -> Result<u8, SchemaError> {
    let definitions = schema.remove("$defs");
    let mut prober = Prober {
        input,
        root: Value::Object(Keywords::new()),
        serialized: OnceCell::new(),
        visited: Vec::new(),
        unions: Vec::new(),
        suspects: 0,
    };
    prober.root["$defs"] = definitions.unwrap_or_default();
    prober.visit(
        schema,
        Place { wrap: &|value| value, around: &[], name: "", lenient: false, is_part: false },
    )?;
    for (name, variants) in &prober.unions {
        shadow::refuse_shadowed(&prober.root, name, variants)?;
    }
    if let definitions @ Value::Object(_) = prober.root["$defs"].take() {
        set(schema, "$defs", definitions);
    }
    Ok(prober.suspects)
}

struct Prober {
    input: InputType,
    /// Holds what references point at.
    root: Value,
    serialized: OnceCell<Value>,
    visited: Vec<String>,
    /// Each untagged enum's field and variants.
    unions: Vec<(String, Vec<Value>)>,
    suspects: u8,
}

/// Where in the input a subschema applies.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// Makes a whole input that has this value here.
    wrap: &'a dyn Fn(Sample) -> Sample,
    /// What the rest of the same object needs.
    around: &'a [Entry<'static>],
    name: &'a str,
    /// Whether serde tries something else when this fails.
    lenient: bool,
    /// Whether this is flattened into an object.
    is_part: bool,
}

impl<'a> Place<'a> {
    fn inner(self, wrap: &'a dyn Fn(Sample) -> Sample) -> Self {
        Self { wrap, around: &[], is_part: false, ..self }
    }
}

/// `entries` with `key` set. It goes first, or after a tag, so that no other entry can fail before it.
fn with(entries: &[Entry<'static>], key: &str, value: Sample) -> Entries {
    let mut entries = entries.to_vec();
    entries.retain(|entry| entry.key != key);
    let after_tag = entries.first().is_some_and(sample::is_tag);
    entries.insert(after_tag.into(), Entry::new(key.to_owned().into(), value));
    entries
}

impl Prober {
    fn trace(&self, place: Place, value: Sample) -> Trace {
        Trace::of(&(place.wrap)(value), &mut { self.input.read })
    }

    fn trace_object(&self, place: Place, entries: Entries) -> Trace {
        self.trace(place, Json::Object(entries))
    }

    /// The least that an object needs here.
    fn base(&self, keywords: &Keywords, place: Place) -> Entries {
        let mut entries = match self.sample(keywords) {
            Json::Object(entries) => entries,
            _ => Vec::new(),
        };
        sample::add(&mut entries, place.around);
        entries
    }

    fn visit_value(&mut self, schema: &mut Value, place: Place) -> Result<(), SchemaError> {
        schema.as_object_mut().map_or(Ok(()), |keywords| self.visit(keywords, place))
    }

    fn visit(&mut self, keywords: &mut Keywords, place: Place) -> Result<(), SchemaError> {
        self.leaf(keywords, place)?;
        let is_object = super::has_type(keywords, "object");
        if is_object {
            self.object(keywords, place)?;
        }
        self.items(keywords, place)?;
        self.reference(keywords, place)?;
        let place = Place { is_part: place.is_part || is_object, ..place };
        for index in 0..list(keywords, "allOf").len() {
            let mut part = keywords["allOf"][index].take();
            self.visit_value(&mut part, Place { around: &self.base(keywords, place), ..place })?;
            keywords["allOf"][index] = part;
        }
        for keyword in ["oneOf", "anyOf"] {
            let mut branches = take_list(keywords, keyword);
            let Some((_, earlier)) = branches.split_last() else { continue };
            let lenient = keyword == "anyOf"
                && branches.iter().filter(|branch| branch["type"] != "null").count() > 1;
            let is_scalar = |branch: &Value| {
                matches!(
                    branch["type"].as_str(),
                    Some("string" | "integer" | "number" | "boolean" | "null")
                )
            };
            if lenient && !earlier.iter().all(is_scalar) {
                self.suspects |= Kind::OWN;
            }
            let around = &self.base(keywords, place);
            for branch in &mut branches {
                let place = Place { around, lenient: place.lenient || lenient, ..place };
                self.visit_value(branch, place)?;
                if lenient && !place.is_part && branch.get("properties").is_some() {
                    let faults = self.trace(place, Json::List(Vec::new())).faults;
                    branch[marks::FROM_LIST] =
                        faults.iter().any(|fault| fault.kind == Kind::Length).into();
                }
            }
            if lenient {
                let mut variants = branches.clone();
                // That one stands for a flattened `None`.
                variants.pop_if(|last| {
                    place.is_part && last.as_object().is_some_and(Keywords::is_empty)
                });
                self.unions.push((place.name.into(), variants));
            }
            set(keywords, keyword, Value::Array(branches));
        }
        Ok(())
    }

    fn object(&mut self, keywords: &mut Keywords, place: Place) -> Result<(), SchemaError> {
        let (key, is_map) = self.keys(keywords, place);
        let options = if is_map { Vec::new() } else { fields::take_nulls(keywords) };
        // Before the fields, so that they can be reached, and after, when their samples are whole.
        self.needed_fields(keywords, place);
        let base = self.base(keywords, place);
        for (name, field) in super::members(keywords, "properties") {
            let wrap = |value| (place.wrap)(Json::Object(with(&base, name, value)));
            self.visit_value(field, Place { name, ..place.inner(&wrap) })?;
        }
        let wrap = |value| (place.wrap)(Json::Object(key.put(&base, value)));
        for (_, values) in super::members(keywords, "patternProperties") {
            self.visit_value(values, place.inner(&wrap))?;
        }
        for keyword in ["additionalProperties", "unevaluatedProperties"] {
            if let Some(values) = keywords.get_mut(keyword) {
                self.visit_value(values, place.inner(&wrap))?;
            }
        }
        if !is_map {
            self.needed_fields(keywords, place);
            self.optional_fields(keywords, &options, place);
        }
        Ok(())
    }

    fn items(&mut self, keywords: &mut Keywords, place: Place) -> Result<(), SchemaError> {
        let prefix = list(keywords, "prefixItems").len();
        for index in 0..prefix + usize::from(keywords.contains_key("items")) {
            let Json::List(mut items) = self.sample(keywords) else { break };
            items.resize(items.len().max(index + 1), Json::Null);
            let wrap = |value| {
                let mut items = items.clone();
                items[index] = value;
                (place.wrap)(Json::List(items))
            };
            let item = if index < prefix {
                &mut keywords["prefixItems"][index]
            } else {
                &mut keywords["items"]
            };
            self.visit_value(item, place.inner(&wrap))?;
        }
        Ok(())
    }

    /// A recursive type is probed where it is first met.
    fn reference(&mut self, keywords: &Keywords, place: Place) -> Result<(), SchemaError> {
        let Some(pointer) = pointer_of(text(keywords, "$ref")) else {
            return Ok(());
        };
        if let Some(mut target) =
            self.root.pointer(&pointer).filter(|_| !self.visited.contains(&pointer)).cloned()
        {
            self.visited.push(pointer.clone());
            self.visit_value(&mut target, place)?;
            if let Some(slot) = self.root.pointer_mut(&pointer) {
                *slot = target;
            }
        }
        Ok(())
    }
}
