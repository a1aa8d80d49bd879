//! Makes up the smallest value that a schema is likely to take.

use serde_json::Value;

use super::{Entries, Keywords, Prober, Sample, list, text};
use crate::{
    derive::{has_type, target},
    engine::Regex,
    json::{Entry, Json, Role},
    rules::{format_example, marks},
};

/// Longer than this, a text or a list is not worth making.
pub(super) const MAX_LENGTH: usize = 300;

/// Nothing checks samples, so this role is free to mark their tags.
pub(super) fn is_tag(entry: &Entry) -> bool {
    entry.role.get() == Role::Declared
}

pub(super) fn add(entries: &mut Entries, more: &[Entry<'static>]) {
    for entry in more {
        if !entries.iter().any(|known| known.key == entry.key) {
            entries.push(entry.clone());
        }
    }
}

impl Prober {
    pub(super) fn sample(&self, keywords: &Keywords) -> Sample {
        self.make(keywords, 2).unwrap_or(Json::Null)
    }

    pub(super) fn sample_of(&self, schema: &Value) -> Sample {
        self.make_of(schema, 2).unwrap_or(Json::Null)
    }

    fn make_of(&self, schema: &Value, references: u8) -> Option<Sample> {
        schema
            .as_object()
            .map_or(Some(Json::Bool(true)), |keywords| self.make(keywords, references))
    }

    /// `None` if that takes more than so many nested references.
    fn make(&self, keywords: &Keywords, references: u8) -> Option<Sample> {
        let given = list(keywords, "enum").first().or(list(keywords, "examples").first());
        if let Some(given) =
            given.or(keywords.get("default")).filter(|given| !given.is_object() && !given.is_null())
        {
            return Some(Json::from_value(given));
        }
        let mut parts = Vec::new();
        if let Some(target) = target(&self.root, keywords) {
            parts.push(self.make_of(target, references.checked_sub(1)?)?);
        }
        for part in list(keywords, "allOf") {
            parts.push(self.make_of(part, references)?);
        }
        for branches in [list(keywords, "oneOf"), list(keywords, "anyOf")] {
            if !branches.is_empty() {
                parts.push(branches.iter().find_map(|branch| self.make_of(branch, references))?);
            }
        }
        let number = |keyword| keywords.get(keyword).and_then(Value::as_f64);
        let count = |keyword| number(keyword).map(|count| MAX_LENGTH.min(count as usize));
        Some(if has_type(keywords, "object") || matches!(parts.first(), Some(Json::Object(_))) {
            let mut entries = self.required_entries(keywords, references)?;
            for part in &parts {
                if let Json::Object(more) = part {
                    add(&mut entries, more);
                }
            }
            Json::Object(entries)
        } else if let Some(part) = parts.pop() {
            part
        } else if has_type(keywords, "string") {
            Json::Text(string(keywords, count("minLength").unwrap_or(1)).into())
        } else if has_type(keywords, "array") {
            let mut items = Vec::new();
            for index in 0..count("minItems").unwrap_or(0) {
                let item = list(keywords, "prefixItems").get(index).or(keywords.get("items"));
                items.push(self.make_of(item?, references)?);
            }
            Json::List(items)
        } else if has_type(keywords, "boolean") {
            Json::Bool(true)
        } else if text(keywords, "type") == "null" {
            Json::Null
        } else {
            let least = number("minimum").unwrap_or(1.0).max(1.0);
            Json::from_value(&least.min(number("maximum").unwrap_or(least)).into())
        })
    }

    fn required_entries(&self, keywords: &Keywords, references: u8) -> Option<Entries> {
        let mut entries = Vec::new();
        let Some(Value::Object(fields)) = keywords.get("properties") else { return Some(entries) };
        for name in list(keywords, "required").iter().filter_map(Value::as_str) {
            let Some(field) = fields.get(name) else { continue };
            let entry = Entry::new(name.to_owned().into(), self.make_of(field, references)?);
            if field["enum"].as_array().is_some_and(|words| words.len() == 1) {
                entry.role.set(Role::Declared);
            }
            entries.push(entry);
        }
        for (name, field) in fields.iter().filter(|(_, field)| field[marks::FILL] == true) {
            let value = self.make_of(field, references).unwrap_or(Json::Null);
            entries.push(Entry::new(name.clone().into(), value));
        }
        Some(entries)
    }
}

fn string(keywords: &Keywords, length: usize) -> String {
    let ones = "1".repeat(length);
    let pattern = keywords.get("pattern").and_then(|pattern| Regex::compile(pattern.as_str()?, ""));
    let fitting = pattern
        .and_then(|regex| [&ones, "a", "A", "1.0.0"].into_iter().find(|text| regex.is_match(text)));
    format_example(text(keywords, "format")).or(fitting).unwrap_or(&ones).into()
}
