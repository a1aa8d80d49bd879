//! What an object's keys are: none, a struct's, an enum's variants, or numbers.

use serde_json::Value;

use super::{Entries, Keywords, Place, Prober, Sample, set, with};
use crate::{
    derive::members,
    json::{Entry, Json, Kind},
    rules::{format_example, marks},
};

/// A key for a map, and whether it goes to serde as a scalar.
#[derive(Clone, Copy)]
pub(super) struct Key(&'static str, bool);

impl Key {
    pub fn put(self, base: &[Entry<'static>], value: Sample) -> Entries {
        let mut entries = with(base, self.0, value);
        for entry in entries.iter_mut().filter(|entry| entry.key == self.0) {
            entry.scalar_key = self.1;
        }
        entries
    }
}

impl Prober {
    /// Gives a key that reaches a map's values, and says whether the properties are a map's keys.
    pub(super) fn keys(&self, keywords: &mut Keywords, place: Place) -> (Key, bool) {
        let any = Key("1", false);
        let has = |keyword| keywords.contains_key(keyword);
        let rest = if has("unevaluatedProperties") {
            "unevaluatedProperties"
        } else {
            "additionalProperties"
        };
        let pattern =
            keywords.get("patternProperties").and_then(|all| all.as_object()?.values().next());
        let values = pattern.or(keywords.get(rest)).filter(|values| **values != false).cloned();
        let is_bare = !place.is_part
            && ![rest, "properties", "patternProperties", "oneOf", "anyOf", "allOf", "$ref"]
                .into_iter()
                .any(has);
        if values.is_none() && !is_bare && (!has(rest) || has("required")) {
            return (any, false);
        }

        let base = self.base(keywords, place);
        let sample = values.as_ref().map_or(Json::Bool(true), |values| self.sample_of(values));
        let trace = |key: Key, value| self.trace_object(place, key.put(&base, value));
        let reaches =
            |key: &Key| trace(*key, sample.clone()).faults != trace(*key, Json::Unreadable).faults;
        let example = |format| Key(format_example(format).unwrap_or_default(), false);
        let candidates = [
            any,
            Key("1", true),
            Key("true", false),
            Key("true", true),
            example("uuid"),
            example("date"),
        ];
        if let Some(key) = candidates.into_iter().find(reaches) {
            if key.1 {
                set(keywords, marks::SCALAR_KEYS, true.into());
            }
            return (key, false);
        }

        let variants =
            trace(any, sample.clone()).faults.iter().find_map(|fault| match fault.kind {
                Kind::UnknownVariant(names @ [first, ..]) if reaches(&Key(first, false)) => {
                    Some(names)
                }
                _ => None,
            });
        let is_map = variants.is_some() && (values.is_none() || !has("properties"));
        if pattern.is_some() {
            set(keywords, marks::SCALAR_KEYS, true.into());
        } else if is_bare {
            set(keywords, "properties", Value::Object(Keywords::new()));
        } else if let (Some(names), Some(values)) = (variants, values) {
            // Schemars lists the keys only if no variant is documented.
            for name in names {
                keywords.entry("properties").or_insert(Value::Null)[name] = values.clone();
            }
            set(keywords, rest, false.into());
        }
        for (_, field) in
            members(keywords, "properties").filter(|(_, field)| is_map && field.is_object())
        {
            field[marks::OPTION] = true.into();
        }
        (any, is_map)
    }
}
