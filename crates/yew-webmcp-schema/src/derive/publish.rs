//! Rewrites that loosen a schema into what every model's API accepts.

use serde_json::{Map, Value};

use super::{Keywords, describe, list, merge, set, take_list, text};
use crate::rules::marks;

/// Says in JSON Schema what agents need to know of the marks, and removes them.
pub(super) fn drop_marks(keywords: &mut Keywords) {
    if keywords.get("default").is_some_and(Value::is_null) || keywords.contains_key(marks::COMPUTED)
    {
        keywords.remove("default");
    }
    if keywords.get(marks::NULL).is_some_and(|told| told == true) {
        allow_null(keywords);
    }
    *keywords = unmarked(std::mem::take(keywords));
}

fn unmarked(keywords: Keywords) -> Keywords {
    let mut kept = Keywords::new();
    for (keyword, value) in keywords {
        if !keyword.starts_with(marks::PREFIX) {
            kept.insert(keyword, value);
        }
    }
    kept
}

fn allow_null(keywords: &mut Keywords) {
    let mut null = Value::Null;
    null["type"] = "null".into();
    if ["$ref", "oneOf", "anyOf", "allOf"].iter().any(|keyword| keywords.contains_key(*keyword)) {
        let mut inner = unmarked(std::mem::take(keywords));
        if let Some(description) = inner.remove("description") {
            set(keywords, "description", description);
        }
        return set(keywords, "anyOf", Value::Array(vec![Value::Object(inner), null]));
    }
    if let Some(kind @ Value::String(_)) = keywords.get_mut("type") {
        *kind = Value::Array(vec![kind.take()]);
    }
    for (keyword, null) in [("type", "null".into()), ("enum", Value::Null)] {
        if let Some(Value::Array(items)) = keywords.get_mut(keyword) {
            items.push(null);
        }
    }
}

pub(super) fn simplify(keywords: &mut Keywords) {
    if text(keywords, "type") == "object"
        && ["oneOf", "anyOf", "allOf"].iter().any(|k| keywords.contains_key(*k))
    {
        merge::into_one_object(keywords);
    }
    let branches = take_list(keywords, "oneOf");
    if !branches.is_empty() {
        set(keywords, "anyOf", Value::Array(branches));
    }
    // Some APIs refuse an array without `items`. A tuple's `maxItems` keeps them from applying.
    if keywords.contains_key("prefixItems") && !keywords.contains_key("items") {
        let items = match list(keywords, "prefixItems") {
            [first, rest @ ..] if rest.iter().all(|item| item == first) => first.clone(),
            _ => Value::Object(Map::new()),
        };
        set(keywords, "items", items);
    }
    let format = text(keywords, "format");
    if format.starts_with("int")
        || format.starts_with("uint")
        || matches!(format, "float" | "double")
    {
        keywords.remove("format");
    }
    // A `NonZero`.
    if keywords.get("not").is_some_and(|not| not["enum"][0] == 0 && not["enum"][1].is_null()) {
        keywords.remove("not");
        describe(keywords, "Not zero.");
    }
    if keywords.contains_key("enum")
        && text(keywords, "type") != "null"
        && list(keywords, "enum").iter().all(Value::is_null)
    {
        keywords.remove("enum");
        describe(keywords, "There is nothing to choose from now.");
    }
    if let Some(rest @ Value::Object(_)) = keywords.remove("unevaluatedProperties") {
        set(keywords, "additionalProperties", rest);
    }
    // Beside properties it stays, as the only sign of a flattened map.
    if keywords.get("additionalProperties").and_then(Value::as_object).is_some_and(Map::is_empty)
        && !keywords.contains_key("properties")
    {
        keywords.remove("additionalProperties");
    }
}
