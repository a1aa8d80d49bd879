//! From schemars' output to two schemas: the exact one that is enforced, and a plain one for agents.

mod merge;
mod publish;
mod shadow;
mod tidy;

use schemars::Schema;
use serde_json::{Map, Value, json};

use crate::{InputType, OutputType, SchemaError};
pub(crate) use shadow::refuse_shadowed_variants;

type Keywords = Map<String, Value>;

pub(crate) fn exact_input(input: InputType) -> Value {
    let mut schema = (input.raw_schema)();
    walk(&mut schema, &|keywords| {
        tidy::fold_unit_variants(keywords);
        tidy::plain_options(keywords);
    });
    if let Value::Object(root) = &mut schema {
        tidy::object_root(root);
    }
    schema
}

pub(crate) fn publish_input(mut schema: Value) -> Result<Value, SchemaError> {
    if schema == Value::Bool(true) {
        schema = Value::Object(Map::new());
    }
    if !schema.as_object_mut().is_some_and(merge::into_one_object) {
        return Err(SchemaError::NotAnObject);
    }
    walk(&mut schema, &publish::simplify);
    Ok(schema)
}

/// The schema of a tool's replies: what its output serializes to, or an error.
pub fn output_schema(output: OutputType) -> Value {
    let mut output = (output.raw_schema)();
    if output["type"] == "null" {
        output = json!({"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]});
    }
    let definitions = output.as_object_mut().and_then(|output| output.remove("$defs"));
    let is_object = output["type"] == "object";
    let error = json!({"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]});
    let mut schema = json!({"anyOf": [output, error]});
    if let Some(definitions) = definitions {
        schema["$defs"] = definitions;
    }
    walk(&mut schema, &tidy::fold_unit_variants);
    walk(&mut schema, &publish::simplify);
    if is_object {
        schema["type"] = "object".into();
    }
    schema
}

/// Visits every subschema, innermost first. schemars knows which values are schemas, so a user's
/// property names and constants are never taken for keywords.
pub fn walk(schema: &mut Value, visit: &dyn Fn(&mut Keywords)) {
    struct Walk<'a>(&'a dyn Fn(&mut Keywords));

    impl schemars::transform::Transform for Walk<'_> {
        fn transform(&mut self, schema: &mut Schema) {
            schemars::transform::transform_subschemas(self, schema);
            if schema.as_bool() != Some(false) {
                self.0(schema.ensure_object());
            }
        }
    }

    if let Ok(schema) = <&mut Schema>::try_from(schema) {
        schemars::transform::Transform::transform(&mut Walk(visit), schema);
    }
}

fn text<'a>(keywords: &'a Keywords, keyword: &str) -> &'a str {
    keywords.get(keyword).and_then(Value::as_str).unwrap_or_default()
}

fn list<'a>(keywords: &'a Keywords, keyword: &str) -> &'a [Value] {
    keywords.get(keyword).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn take_list(keywords: &mut Keywords, keyword: &str) -> Vec<Value> {
    match keywords.remove(keyword) {
        Some(Value::Array(items)) => items,
        _ => Vec::new(),
    }
}

fn set(keywords: &mut Keywords, keyword: &str, value: Value) {
    keywords.insert(keyword.into(), value);
}

/// Adds a line to the description.
fn describe(keywords: &mut Keywords, line: &str) {
    let mut description = text(keywords, "description").to_owned();
    if !description.split('\n').any(|known| known == line)
        && description != line
        && !line.is_empty()
    {
        crate::text::append(&mut description, "\n", line);
        set(keywords, "description", description.into());
    }
}
