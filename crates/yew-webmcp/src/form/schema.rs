//! The schema that a form offers.

use std::{any::Any, cell::Cell, rc::Rc};

use serde_json::{Map, Value};
use yew_webmcp_schema::{Refinement, SchemaError, each_subschema, marks};

use super::{
    control::Choice,
    markup::Options,
    privacy::Privacy,
    shape::{allows, typed},
};

type Keywords = Map<String, Value>;

#[derive(PartialEq)]
pub(super) struct ForAgents {
    pub privacy: Privacy,
    pub is_partial: bool,
    pub options: Rc<Options>,
}

impl Refinement for ForAgents {
    fn apply(&self, schema: &mut Value) -> Result<(), SchemaError> {
        each_struct(schema, &|keywords| {
            let_options_be_emptied(keywords);
            if self.is_partial {
                require_only_tags(keywords);
            }
        });
        // A default would overwrite what the form holds.
        each_subschema(schema, &|keywords| drop(keywords.remove("default")));
        for &name in &self.privacy.private {
            let found = Cell::new(false);
            each_subschema(schema, &|keywords| found.set(remove(keywords, name) | found.get()));
            if !found.get() {
                return Err(SchemaError::NoSuchField(name.into()));
            }
        }
        if let Value::Object(root) = schema {
            self.privacy.private_passwords().for_each(|name| _ = remove(root, name));
        }
        Ok(())
    }

    /// Options are enforced by filling, since choosing one field can change another's.
    fn advertise(&self, published: &mut Value) {
        for (name, choices) in &self.options.0 {
            let field = name.split('.').try_fold(&mut *published, |schema, key| {
                schema.get_mut("properties")?.get_mut(key)
            });
            if let (Some(field), Some(choices)) = (field, choices) {
                list_choices(field, choices);
            }
        }
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

fn branches(keywords: &mut Keywords) -> impl Iterator<Item = &mut Value> {
    let unions =
        keywords.iter_mut().filter(|(key, _)| matches!(key.as_str(), "allOf" | "anyOf" | "oneOf"));
    unions.filter_map(|(_, list)| list.as_array_mut()).flatten()
}

/// Visits the objects whose fields have controls of their own, which a list's items do not.
fn each_struct(schema: &mut Value, visit: &dyn Fn(&mut Keywords)) {
    let Value::Object(keywords) = schema else { return };
    branches(keywords).for_each(|branch| each_struct(branch, visit));
    if let Some(Value::Object(properties)) = keywords.get_mut("properties") {
        properties.values_mut().for_each(|field| each_struct(field, visit));
        visit(keywords);
    }
}

/// Takes out the field with this dotted name, and says whether it was there.
fn remove(keywords: &mut Keywords, name: &str) -> bool {
    let mut found = false;
    for branch in branches(keywords).filter_map(Value::as_object_mut) {
        found |= remove(branch, name);
    }
    let Some(Value::Object(properties)) = keywords.get_mut("properties") else { return found };
    if let Some((key, rest)) = name.split_once('.') {
        let inner = properties.get_mut(key).and_then(Value::as_object_mut);
        return found | inner.is_some_and(|inner| remove(inner, rest));
    }
    found |= properties.remove(name).is_some();
    if let Some(Value::Array(required)) = keywords.get_mut("required") {
        required.retain(|other| other != name);
    }
    found
}

/// Leaving a field out keeps what the form holds, so emptying it takes a `null`.
fn let_options_be_emptied(keywords: &mut Keywords) {
    let fields = keywords["properties"].as_object_mut().into_iter().flatten();
    for (_, field) in fields {
        let has_default = !field["default"].is_null() || field.get(marks::COMPUTED).is_some();
        if field.get(marks::OPTION).is_some() && !has_default {
            field[marks::NULL] = true.into();
        }
    }
}

/// An enum's tag is still needed to tell its variants apart.
fn require_only_tags(keywords: &mut Keywords) {
    let Some(Value::Array(mut required)) = keywords.remove("required") else { return };
    let words = |name: &Value| keywords["properties"].get(name.as_str()?)?["enum"].as_array();
    required.retain(|name| words(name).is_some_and(|words| words.len() == 1));
    if !required.is_empty() {
        keywords.insert("required".into(), Value::Array(required));
    }
}

fn list_choices(field: &mut Value, choices: &[Choice]) {
    let field = if field.get("items").is_some() { &mut field["items"] } else { field };
    if !["string", "integer", "number"].iter().any(|kind| allows(field, kind)) {
        return;
    }
    let (mut values, mut labels) = (Vec::new(), Vec::new());
    for Choice { value: text, label } in choices {
        let value = typed(field, text, false);
        let fits = field["enum"]
            .as_array()
            .map_or(!value.is_string() || allows(field, "string"), |known| known.contains(&value));
        if fits && !values.contains(&value) {
            if !label.is_empty() && !label.eq_ignore_ascii_case(text) {
                labels.push(format!("{text}: {label}"));
            }
            values.push(value);
        }
    }
    if values.is_empty() {
        return;
    }
    values.extend(allows(field, "null").then_some(Value::Null));
    field["enum"] = Value::Array(values);
    if !labels.is_empty() {
        labels.splice(..0, field["description"].as_str().map(String::from));
        field["description"] = labels.join("\n").into();
    }
}
