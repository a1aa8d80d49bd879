//! From schemars' output to two schemas: the exact one that is enforced, and a plain one for agents.

mod computed;
mod loss;
mod merge;
mod probe;
mod publish;
mod shadow;
mod tidy;

use schemars::Schema;
use serde_json::{Map, Value, json};

use crate::{InputType, OutputType, SchemaError, rules::pointer_of};
pub(crate) use loss::find_loss;

pub(crate) type Keywords = Map<String, Value>;

/// Also gives the classes of faults after which a call must be searched for a [loss].
pub(crate) fn exact_input(input: InputType) -> Result<(Value, u8), SchemaError> {
    let mut schema = computed::raw_input(input.raw_schema);
    tidy::all(&mut schema);
    let Value::Object(root) = &mut schema else { return Err(SchemaError::NotAnObject) };
    tidy::object_root(root);
    let suspects = probe::run(input, root)?;
    Ok((schema, suspects))
}

pub(crate) fn publish_input(mut schema: Value) -> Result<Value, SchemaError> {
    walk(&mut schema, &publish::drop_marks);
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
        output = object_with("ok", json!({"type": "boolean"}));
    }
    tidy::all(&mut output);
    walk(&mut output, &publish::drop_marks);
    walk(&mut output, &publish::simplify);
    let may_be_wrapped = may_look_failed(&output, &output, 8);
    let definitions = output.as_object_mut().and_then(|output| output.remove("$defs"));
    let is_object = output["type"] == "object";
    let wrapped = may_be_wrapped.then(|| object_with("result", output.clone()));
    let mut error = object_with("error", json!({"type": "string"}));
    error["properties"]["isError"]["type"] = "boolean".into();
    let mut forms = vec![output, error];
    forms.extend_from_slice(wrapped.as_slice());
    let mut schema = Value::Null;
    schema["anyOf"] = Value::Array(forms);
    if let Some(definitions) = definitions {
        schema["$defs"] = definitions;
    }
    if is_object {
        schema["type"] = "object".into();
    }
    schema
}

/// Whether [`Reply::new`](crate::Reply::new) may have to put such a value inside `{"result":…}`.
fn may_look_failed(root: &Value, schema: &Value, depth: u8) -> bool {
    let Value::Object(keywords) = schema else { return false };
    let has = |name| schema["properties"].get(name).is_some();
    let mut inner = list(keywords, "anyOf").iter().chain(target(root, keywords));
    has("error")
        || has("isError")
        || schema["additionalProperties"].is_object()
        || keywords.contains_key("patternProperties")
        || depth > 0 && inner.any(|inner| may_look_failed(root, inner, depth - 1))
}

/// The schema of an object that has this one field.
fn object_with(name: &str, field: Value) -> Value {
    let mut schema = Value::Null;
    schema["type"] = "object".into();
    schema["properties"][name] = field;
    schema["required"] = Value::Array(vec![name.into()]);
    schema
}

/// Visits every subschema, innermost first. schemars knows which values are schemas, so a user's
/// property names and constants are never taken for keywords.
pub fn walk(schema: &mut Value, visit: &dyn Fn(&mut Keywords)) {
    struct Walk<'a>(&'a dyn Fn(&mut Keywords));

    impl schemars::transform::Transform for Walk<'_> {
        fn transform(&mut self, schema: &mut Schema) {
            schemars::transform::transform_subschemas(self, schema);
            if let Some(Ok(rest)) =
                schema.get_mut("unevaluatedProperties").map(<&mut Schema>::try_from)
            {
                self.transform(rest);
            }
            if schema.as_bool() != Some(false) {
                self.0(schema.ensure_object());
            }
        }
    }

    if let Ok(schema) = <&mut Schema>::try_from(schema) {
        schemars::transform::Transform::transform(&mut Walk(visit), schema);
    }
}

pub(crate) fn text<'a>(keywords: &'a Keywords, keyword: &str) -> &'a str {
    keywords.get(keyword).and_then(Value::as_str).unwrap_or_default()
}

pub(crate) fn list<'a>(keywords: &'a Keywords, keyword: &str) -> &'a [Value] {
    keywords.get(keyword).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub(crate) fn take_list(keywords: &mut Keywords, keyword: &str) -> Vec<Value> {
    match keywords.remove(keyword) {
        Some(Value::Array(items)) => items,
        _ => Vec::new(),
    }
}

/// The entries of a keyword that maps names to schemas.
pub(crate) fn members<'a>(
    keywords: &'a mut Keywords,
    keyword: &str,
) -> impl Iterator<Item = (&'a String, &'a mut Value)> + use<'a> {
    keywords.get_mut(keyword).and_then(Value::as_object_mut).into_iter().flatten()
}

pub(crate) fn has_type(keywords: &Keywords, name: &str) -> bool {
    text(keywords, "type") == name || list(keywords, "type").iter().any(|kind| kind == name)
}

/// What the `$ref` among `keywords` points at.
pub(crate) fn target<'a>(root: &'a Value, keywords: &Keywords) -> Option<&'a Value> {
    root.pointer(&pointer_of(text(keywords, "$ref"))?)
}

pub(crate) fn require(keywords: &mut Keywords, name: &str) {
    merge::add_missing(keywords, "required", vec![name.into()]);
}

pub(crate) fn set(keywords: &mut Keywords, keyword: &str, value: Value) {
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
