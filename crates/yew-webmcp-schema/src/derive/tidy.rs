//! Rewrites that keep a derived schema's meaning.

use serde_json::{Map, Value};

use super::{Keywords, describe, has_type, list, object_with, set, take_list, text, walk};
use crate::{engine::parse_float, rules::marks};

pub(super) fn all(schema: &mut Value) {
    walk(schema, &|keywords| {
        if has_type(keywords, "object") {
            flattened_unit_variants(keywords);
        }
    });
    walk(schema, &|keywords| {
        fold_unit_variants(keywords);
        shorten_floats(keywords);
    });
}

/// Inside an object, serde writes a unit variant as `"Name": null`. Schemars still calls it a
/// string if it is documented, or if the object is a tagged variant's.
fn flattened_unit_variants(keywords: &mut Keywords) {
    let as_key = |name: &Value| {
        let mut null = Value::Null;
        null["type"] = "null".into();
        object_with(name.as_str().unwrap_or_default(), null)
    };
    if list(keywords, "enum").first().is_some_and(Value::is_string) {
        let mut variants = Vec::new();
        for name in take_list(keywords, "enum") {
            variants.push(as_key(&name));
        }
        set(keywords, "oneOf", Value::Array(variants));
    }
    for keyword in ["oneOf", "anyOf", "allOf"] {
        for branch in keywords.get_mut(keyword).and_then(Value::as_array_mut).into_iter().flatten()
        {
            let Value::Object(branch) = branch else { continue };
            if text(branch, "type") == "string" {
                set(branch, "type", "object".into());
                if let Some(Value::Object(variant)) = branch.remove("const").as_ref().map(as_key) {
                    absorb(branch, variant);
                }
            }
            flattened_unit_variants(branch);
        }
    }
}

/// `0.1f32` widens to `0.10000000149011612`. This finds the digits that were written.
fn shorten_floats(keywords: &mut Keywords) {
    // Outside an `f32`, only few digits show that the limit was one.
    let most = if text(keywords, "format") == "float" { 1e9 } else { 1e6 };
    for (keyword, value) in keywords {
        let is_number =
            keyword.ends_with("imum") || keyword == "multipleOf" || keyword == "default";
        let Some(wide) = value.as_f64().filter(|_| is_number && value.is_f64()) else { continue };
        let mut scale = 1e-38;
        for exponent in -38..46 {
            let digits = (wide * scale + 0.5).floor();
            if digits.abs() >= most || f64::from(wide as f32) != wide {
                break;
            }
            let short = if digits == 0.0 {
                0.0
            } else {
                parse_float(&format!("{}e{}", digits as i64, -exponent as i64))
            };
            if short as f32 == wide as f32 {
                *value = short.into();
                break;
            }
            scale *= 10.0;
        }
    }
}

/// Turns constants into enums, and documented unit variants into one enum with their docs.
fn fold_unit_variants(keywords: &mut Keywords) {
    if let Some(constant) = keywords.remove("const") {
        set(keywords, "enum", Value::Array(vec![constant]));
    }
    let (mut words, mut others, mut folded) = (Vec::new(), Vec::new(), Map::new());
    for branch in take_list(keywords, "oneOf") {
        match branch.as_object() {
            Some(unit) if text(unit, "type") == "string" && unit.contains_key("enum") => {
                let docs = text(unit, "description");
                if docs.is_empty() {
                    set(&mut folded, marks::UNORDERED, true.into());
                }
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
pub(super) fn drop_null(keywords: &mut Keywords) -> bool {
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
