//! Finds untagged variants that serde would misread.
//!
//! Serde takes the first variant that fits, and ignores keys that it does not know. A later
//! variant with more fields would pass our checks, and then arrive as the earlier one: without those
//! fields, and without the earlier one's constraints having been checked.

use std::cell::RefCell;

use serde_json::Value;

use super::{list, walk};
use crate::SchemaError;

/// The keywords by which a field's Rust type shows, as opposed to its constraints.
const SHAPE: [&str; 8] =
    ["type", "format", "pattern", "enum", "$ref", "items", "properties", "anyOf"];

pub(crate) fn refuse_shadowed_variants(schema: &mut Value) -> Result<(), SchemaError> {
    let found = RefCell::new(Ok(()));
    walk(schema, &|keywords| {
        let variants = list(keywords, "anyOf");
        for (index, later) in variants.iter().enumerate() {
            if let Some(field) =
                variants[..index].iter().find_map(|earlier| dropped_field(earlier, later))
            {
                *found.borrow_mut() = Err(SchemaError::ShadowedField(field.clone()));
            }
        }
    });
    found.into_inner()
}

fn dropped_field<'a>(earlier: &Value, later: &'a Value) -> Option<&'a String> {
    let (open, fields) = (earlier.as_object()?, later["properties"].as_object()?);
    let known = earlier["properties"].as_object()?;
    let fits = |(name, field): (&String, &Value)| match fields.get(name) {
        Some(other) => SHAPE.iter().all(|keyword| field[keyword] == other[keyword]),
        None => !list(open, "required").iter().any(|required| required == name),
    };
    let is_plain = ["additionalProperties", "unevaluatedProperties", "oneOf", "anyOf", "allOf"]
        .iter()
        .all(|keyword| !open.contains_key(*keyword));
    fields
        .keys()
        .find(|name| !known.contains_key(*name))
        .filter(|_| is_plain && known.iter().all(fits))
}
