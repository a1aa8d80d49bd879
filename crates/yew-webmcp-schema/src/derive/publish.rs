//! Rewrites that loosen a schema into what every model's API accepts.

use serde_json::{Map, Value};

use super::{Keywords, list, merge, set, take_list, text};
use crate::rules::OPTION_DEFAULT;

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
    if keywords.get("default").is_some_and(Value::is_null) {
        keywords.remove("default");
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
    keywords.remove(OPTION_DEFAULT);
}
