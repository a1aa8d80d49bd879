//! From named controls to the input type's JSON. A control named `address.city` is that nested field.

use std::rc::Rc;

use serde_json::{Map, Value};

use super::controls::{Field, Fields};
use crate::{Issue, Tool};

/// The input type's schema, which tells what the markup cannot.
#[derive(Clone, Default)]
pub(super) struct Shape(Rc<Value>);

impl Shape {
    pub fn of(tool: &Tool) -> Self {
        Self(tool.info().map(|info| info.input_schema).unwrap_or_default())
    }

    /// What the fields show. Empty controls are left out, as are those that the type does not have.
    pub fn values(&self, fields: &Fields) -> Value {
        let mut values = Map::new();
        for field in fields.values() {
            insert(&mut values, &self.0, &field.name, field);
        }
        Value::Object(values)
    }
}

fn insert(object: &mut Map<String, Value>, schema: &Value, name: &str, field: &Field) {
    let (key, rest) = name.split_once('.').map_or((name, None), |(key, rest)| (key, Some(rest)));
    let inner = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
    let is_struct = schema["properties"].as_object().is_some_and(|known| !known.is_empty())
        && schema.get("patternProperties").is_none();
    let Some(value) = field.value().filter(|_| !is_struct || inner.is_object()) else { return };
    match rest {
        Some(rest) => {
            if let Value::Object(nested) = object.entry(key).or_insert(Value::Object(Map::new())) {
                insert(nested, inner, rest, field);
            }
        }
        // A list that has one row so far.
        None if inner["type"] == "array" && value.is_string() && !field.is_area() => {
            object.insert(key.into(), Value::Array(vec![value]));
        }
        None => drop(object.insert(key.into(), value)),
    }
}

/// The JSON Pointer of the field with this name.
pub(super) fn pointer(name: &str) -> String {
    format!("/{}", name.replace('~', "~0").replace('/', "~1").replace('.', "/"))
}

/// Whether the pointer `inner` is `outer`, or leads into it.
pub(super) fn is_within(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether `issue` is about the field with this name, or about something inside it.
pub(super) fn concerns(issue: &Issue, name: &str) -> bool {
    is_within(&issue.path, &pointer(name))
}
