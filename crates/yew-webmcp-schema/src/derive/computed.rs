//! Finds the defaults that are not constants. Schemars calls a default's function once, and writes
//! down what it got.

use std::cell::LazyCell;

use serde_json::Value;

use super::set;
use crate::{json::Path, rules::marks, types::RawSchema};

/// The raw schema, with each field marked by its place, and by whether its default is computed.
pub(super) fn raw_input(raw_schema: RawSchema) -> Value {
    let mut schema = raw_schema(false);
    let second = LazyCell::new(|| raw_schema(false));
    mark(&mut schema, &Path::Root, false, &|place| second.pointer(place)?.get("default"));
    schema
}

/// `named` tells that the keys of `value` are names, rather than keywords.
fn mark<'a>(
    value: &mut Value,
    path: &Path,
    named: bool,
    second: &dyn Fn(&str) -> Option<&'a Value>,
) {
    for (index, item) in value.as_array_mut().into_iter().flatten().enumerate() {
        mark(item, &Path::Index(path, index), false, second);
    }
    for (key, inner) in value.as_object_mut().into_iter().flatten() {
        let (here, keyword) = (Path::Key(path, key), if named { "" } else { key });
        if !matches!(keyword, "default" | "examples" | "enum" | "const") {
            mark(inner, &here, matches!(keyword, "properties" | "$defs"), second);
        }
        if let (true, Path::Key(_, "properties"), Value::Object(field)) = (named, path, inner) {
            let place = here.pointer();
            if let Some(default) = field.get("default").filter(|default| !default.is_null()) {
                let changes = second(&place) != Some(default);
                if changes || may_be_now(default) {
                    set(field, marks::COMPUTED, true.into());
                }
                if changes {
                    field.remove("default");
                }
            }
            set(field, marks::SOURCE, place.into());
        }
    }
}

/// A clock gives the same answer twice in a row, so dates, times and timestamps count as computed.
fn may_be_now(default: &Value) -> bool {
    match default {
        Value::String(text) => matches!(
            text.as_bytes(),
            [b'2', b'0', _, _, b'-', _, _, b'-', ..] | [b'0'..=b'2', _, b':', _, _, b':', ..]
        ),
        Value::Number(number) => number.as_u64().is_some_and(|number| {
            [number, number / 1_000]
                .iter()
                .any(|seconds| (1_700_000_001..2_140_000_000).contains(seconds))
                && !number.is_multiple_of(1_000_000)
        }),
        Value::Array(items) => items.iter().any(may_be_now),
        Value::Object(fields) => fields.values().any(may_be_now),
        _ => false,
    }
}
