//! From a form's texts to the JSON of its input type.

use std::rc::Rc;

use serde_json::{Map, Value};

use super::{
    control::Kind,
    field::{Field, Fields},
    spelling::plain_number,
};

/// A longer number might be rounded, so it stays text until the type reads it.
const EXACT_DIGITS: usize = 15;

/// The input type's schema, which tells what the markup cannot. It is `null` if there is none.
#[derive(Clone, Default)]
pub(super) struct Shape(pub Rc<Value>);

/// Whether the schema names this JSON type.
pub(super) fn allows(schema: &Value, kind: &str) -> bool {
    let list = |keyword| schema[keyword].as_array().into_iter().flatten();
    schema["type"] == kind
        || list("type").any(|other| other == kind)
        || list("anyOf").any(|branch| allows(branch, kind))
}

/// The schema of one key's value, unless `schema` is a struct without it.
fn child<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    let mut branches = schema["anyOf"].as_array().into_iter().flatten();
    let known = schema["properties"].as_object().filter(|known| !known.is_empty());
    let rest = &schema["additionalProperties"];
    let is_open = known.is_none() || rest.is_object() || schema.get("patternProperties").is_some();
    (known.and_then(|known| known.get(key)))
        .or_else(|| branches.find_map(|branch| branch["properties"].get(key)))
        .or(is_open.then_some(rest))
}

/// `text` as a number where the schema wants one. The type's repairs do the rest.
pub(super) fn typed(schema: &Value, text: &str, is_number_input: bool) -> Value {
    let takes_text = allows(schema, "string");
    let takes_number = allows(schema, "integer") || allows(schema, "number");
    let is_number =
        if takes_text { takes_number && is_number_input } else { takes_number || is_number_input };
    match plain_number(text).filter(|_| is_number) {
        // A decimal type keeps its trailing zeros.
        Some(_) if takes_text && text.parse::<serde_json::Number>().is_ok() => text.into(),
        Some(number) if takes_text || number.len() > EXACT_DIGITS => number.into(),
        Some(number) => number.parse().map_or_else(|_| text.into(), Value::Number),
        None => text.into(),
    }
}

impl Shape {
    /// The schema of the field with this name, unless the type does not have it.
    pub fn at(&self, name: &str) -> Option<&Value> {
        name.split('.').try_fold(&*self.0, child)
    }

    /// What the field stands for. An empty control is absent, or `null` where the type tells the
    /// two apart.
    pub fn value(&self, field: &Field) -> Option<Value> {
        let schema = self.at(&field.name)?;
        if field.entries.is_empty() && !field.is_enabled() {
            return None;
        }
        let is_untyped = schema.get("type").is_none() && schema.get("anyOf").is_none();
        let is_plain_box = || field.controls.len() == 1 && !field.controls[0].has("value");
        if field.has(Kind::Checkbox) && (allows(schema, "boolean") || is_untyped && is_plain_box())
        {
            return Some(field.is_on().into());
        }
        let has_boxes = field.has(Kind::Checkbox) || field.has_type("select-multiple");
        let is_list = allows(schema, "array") && !field.is_area() || is_untyped && has_boxes;
        let item = if is_list { &schema["items"] } else { schema };
        let is_number_input = field.has_type("number") || field.has_type("range");
        let mut values = field.entries.iter().map(|text| typed(item, text, is_number_input));
        match field.entries.len() {
            0 if is_list && (has_boxes || field.controls.len() > 1) => {
                Some(Value::Array(Vec::new()))
            }
            0 => allows(schema, "null").then_some(Value::Null),
            1 if !is_list => values.next(),
            // A hidden input gives the value that its checkbox or button then overrides.
            2 if !is_list && field.has(Kind::Hidden) => values.next_back(),
            _ => Some(values.collect()),
        }
    }

    /// The input that the `included` fields make.
    pub fn values(&self, fields: &Fields, included: &dyn Fn(&Field) -> bool) -> Value {
        let mut values = Map::new();
        for field in fields.iter().filter(|field| included(field)) {
            if let Some(value) = self.value(field) {
                insert(&mut values, &field.name, value);
            }
        }
        Value::Object(values)
    }
}

fn insert(object: &mut Map<String, Value>, name: &str, value: Value) {
    let Some((key, rest)) = name.split_once('.') else {
        object.insert(name.into(), value);
        return;
    };
    if let Value::Object(nested) = object.entry(key).or_insert(Value::Object(Map::new())) {
        insert(nested, rest, value);
    }
}
