//! Merges an enum's variants, and what is flattened beside them, into one object.

use serde_json::{Map, Value};

use super::{Keywords, describe, list, set, take_list, text};
use crate::text::append;

/// Says whether that was possible: every branch must be able to be an object.
pub(super) fn into_one_object(keywords: &mut Keywords) -> bool {
    if keywords.get("type").is_some_and(|kind| kind != "object") {
        return false;
    }
    let mut properties = take_properties(keywords);
    let mut required = take_list(keywords, "required");
    for keyword in ["allOf", "oneOf", "anyOf"] {
        let mut branches = Vec::new();
        for branch in take_list(keywords, keyword) {
            let Value::Object(mut branch) = branch else { continue };
            if !into_one_object(&mut branch) {
                return false;
            }
            branches.push(branch);
        }
        for branch in &branches {
            for name in list(branch, "required") {
                let always = keyword == "allOf"
                    || branches.iter().all(|b| list(b, "required").contains(name));
                if always && !required.contains(name) {
                    required.push(name.clone());
                }
            }
        }
        for mut branch in branches {
            let mut fields = take_properties(&mut branch);
            if keyword != "allOf" {
                describe_variant(&branch, &mut fields);
            }
            for (name, field) in fields {
                match properties.get_mut(&name) {
                    Some(known) => widen(known, field),
                    None => drop(properties.insert(name, field)),
                }
            }
        }
    }
    set(keywords, "type", "object".into());
    set(keywords, "properties", Value::Object(properties));
    if !required.is_empty() {
        set(keywords, "required", Value::Array(required));
    }
    true
}

fn take_properties(keywords: &mut Keywords) -> Keywords {
    match keywords.remove("properties") {
        Some(Value::Object(properties)) => properties,
        _ => Map::new(),
    }
}

/// Merging loses a variant's docs and which fields it needs, so its tag's description tells both.
fn describe_variant(variant: &Keywords, fields: &mut Keywords) {
    let required = list(variant, "required");
    let Some(tag) = required.first().and_then(Value::as_str) else { return };
    let mut needs = String::new();
    for name in &required[1..] {
        append(&mut needs, ", ", name.as_str().unwrap_or_default());
    }
    let Some(Value::Object(tag)) = fields.get_mut(tag) else { return };
    let mut line = text(variant, "description").to_owned();
    if let [Value::String(word)] = list(tag, "enum") {
        if !needs.is_empty() {
            append(&mut line, " ", &format!("Needs {needs}."));
        }
        if !line.is_empty() {
            line = format!("{word}: {line}");
        }
    }
    describe(tag, &line);
}

/// Makes `known` accept what `other` does too.
fn widen(known: &mut Value, other: Value) {
    let (Value::Object(keywords), Value::Object(mut other)) = (known, other) else { return };
    let (description, other_description) =
        (keywords.remove("description"), other.remove("description"));
    if *keywords != other
        && keywords.contains_key("enum")
        && other.contains_key("enum")
        && keywords.get("type") == other.get("type")
    {
        add_missing(keywords, "enum", take_list(&mut other, "enum"));
    } else if *keywords != other {
        if keywords.len() != 1 || !keywords.contains_key("anyOf") {
            let first = Value::Object(std::mem::take(keywords));
            add_missing(keywords, "anyOf", vec![first]);
        }
        add_missing(keywords, "anyOf", vec![Value::Object(other)]);
    }
    for description in [description, other_description].into_iter().flatten() {
        describe(keywords, description.as_str().unwrap_or_default());
    }
}

pub(super) fn add_missing(keywords: &mut Keywords, keyword: &str, new: Vec<Value>) {
    let mut items = take_list(keywords, keyword);
    for item in new {
        if !items.contains(&item) {
            items.push(item);
        }
    }
    set(keywords, keyword, Value::Array(items));
}
