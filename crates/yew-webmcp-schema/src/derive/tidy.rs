//! Rewrites that keep a derived schema's meaning.

use serde_json::{Map, Value};

use super::{Keywords, describe, list, set, take_list, text};
use crate::rules::OPTION_DEFAULT;

/// Turns constants into enums, and documented unit variants into one enum with their docs.
pub(super) fn fold_unit_variants(keywords: &mut Keywords) {
    if let Some(constant) = keywords.remove("const") {
        set(keywords, "enum", Value::Array(vec![constant]));
    }
    let (mut words, mut others, mut folded) = (Vec::new(), Vec::new(), Map::new());
    for branch in take_list(keywords, "oneOf") {
        match branch.as_object() {
            Some(unit) if text(unit, "type") == "string" && unit.contains_key("enum") => {
                let docs = text(unit, "description");
                for word in list(unit, "enum") {
                    if !docs.is_empty() {
                        describe(
                            &mut folded,
                            &format!("{}: {docs}", word.as_str().unwrap_or_default()),
                        );
                    }
                    words.push(word.clone());
                }
            }
            _ => others.push(branch),
        }
    }
    if !words.is_empty() {
        set(&mut folded, "type", "string".into());
        set(&mut folded, "enum", Value::Array(words));
        if others.is_empty() {
            return absorb(keywords, folded);
        }
        others.insert(0, Value::Object(folded));
    }
    if !others.is_empty() {
        set(keywords, "oneOf", Value::Array(others));
    }
}

/// Makes each `Option<T>` field a plain `T`. A `null` is then repaired into absence.
pub(super) fn plain_options(keywords: &mut Keywords) {
    let required = list(keywords, "required").to_vec();
    let Some(Value::Object(properties)) = keywords.get_mut("properties") else { return };
    for (name, property) in properties {
        if let Value::Object(property) = property
            && !required.iter().any(|required| required == name)
            && drop_null(property)
        {
            set(property, OPTION_DEFAULT, Value::Bool(true));
        }
    }
}

/// Lets `()`, an empty struct and an `Option` stand for the whole input.
pub(super) fn object_root(root: &mut Keywords) {
    drop_null(root);
    let is_map =
        root.contains_key("additionalProperties") || root.contains_key("unevaluatedProperties");
    if matches!(text(root, "type"), "null" | "object")
        && !is_map
        && !root.contains_key("properties")
    {
        set(root, "type", "object".into());
        set(root, "properties", Value::Object(Map::new()));
    }
}

/// Removes `null` from what a schema accepts, and says whether it was there.
fn drop_null(keywords: &mut Keywords) -> bool {
    if keywords.get("default").is_some_and(Value::is_null) {
        keywords.remove("default");
    }
    let mut dropped = false;
    for keyword in ["type", "enum", "anyOf"] {
        let Some(Value::Array(items)) = keywords.get_mut(keyword) else { continue };
        let is_null = |item: &Value| match keyword {
            "type" => item == "null",
            "enum" => item.is_null(),
            _ => item["type"] == "null",
        };
        let Some(index) = items.iter().position(is_null).filter(|_| items.len() > 1) else {
            continue;
        };
        items.remove(index);
        dropped = true;
        if items.len() == 1 && keyword != "enum" {
            match take_list(keywords, keyword).pop() {
                Some(Value::Object(inner)) => absorb(keywords, inner),
                Some(name) => set(keywords, keyword, name),
                None => {}
            }
        }
    }
    dropped
}

/// Moves a lone branch's keywords into its parent, whose own win.
fn absorb(keywords: &mut Keywords, branch: Keywords) {
    for (keyword, value) in branch {
        if keyword == "description" {
            describe(keywords, value.as_str().unwrap_or_default());
        } else if !keywords.contains_key(&keyword) {
            keywords.insert(keyword, value);
        }
    }
}
