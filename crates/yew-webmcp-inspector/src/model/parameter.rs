//! What a schema says of each parameter, as far as a form needs it.

use std::collections::BTreeSet;

use serde_json::Value;

/// How many references and branches of one parameter are followed. A schema may be circular.
const MAX_PARTS: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    pub is_required: bool,
    pub takes_null: bool,
    pub description: Option<String>,
    pub default: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Whatever is typed is a string.
    Text,
    Number,
    Choice(Vec<Value>),
    Json,
}

pub fn parameters(schema: &Value) -> Vec<Parameter> {
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let required: BTreeSet<_> = required.iter().filter_map(Value::as_str).collect();
    let parameter = |(name, own): (&String, &Value)| {
        let (kind, takes_null) = kind(schema, own).unwrap_or((Kind::Json, false));
        Parameter {
            name: name.clone(),
            kind,
            is_required: required.contains(name.as_str()),
            takes_null,
            description: own["description"].as_str().map(Into::into),
            default: own.get("default").cloned(),
        }
    };
    schema["properties"].as_object().into_iter().flatten().map(parameter).collect()
}

/// The kind of control for `parameter`, and whether it takes `null`.
fn kind(root: &Value, parameter: &Value) -> Option<(Kind, bool)> {
    let (mut types, mut values, mut parts) = (BTreeSet::new(), Vec::new(), vec![parameter]);
    for index in 0.. {
        let Some(&part) = parts.get(index) else { break };
        (parts.len() <= MAX_PARTS).then_some(())?;
        let only = part["allOf"].as_array().filter(|all| all.len() == 1);
        let branches = part["anyOf"].as_array().or(part["oneOf"].as_array()).or(only);
        match (&part["enum"], part.get("const"), &part["type"]) {
            (Value::Array(listed), ..) => values.extend(listed.iter().cloned()),
            (_, Some(only), _) => values.push(only.clone()),
            (.., Value::String(name)) => drop(types.insert(name.as_str())),
            (.., Value::Array(names)) => types.extend(names.iter().filter_map(Value::as_str)),
            _ if branches.is_some() => parts.extend(branches?),
            _ => parts.push(root.pointer(part["$ref"].as_str()?.strip_prefix('#')?)?),
        }
    }
    if types.remove("boolean") {
        values.extend([Value::Bool(true), Value::Bool(false)]);
    }
    if types.remove("null") {
        values.push(Value::Null);
    }
    let takes_null = values.contains(&Value::Null);
    let others_are =
        |is: fn(&Value) -> bool| values.iter().all(|value| value.is_null() || is(value));
    let kind = match Vec::from_iter(types)[..] {
        [] => Kind::Choice(values),
        ["string"] if others_are(Value::is_string) => Kind::Text,
        ["integer" | "number"] if others_are(Value::is_number) => Kind::Number,
        _ => Kind::Json,
    };
    Some((kind, takes_null))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_kind_follows_unions_and_references() {
        let choice = |values: Value| Kind::Choice(values.as_array().unwrap().clone());
        for (own, kind, takes_null) in [
            (json!({"type": ["string", "null"]}), Kind::Text, true),
            (json!({"anyOf": [{"$ref": "#/$defs/id"}, {"type": "null"}]}), Kind::Text, true),
            (json!({"allOf": [{"$ref": "#/$defs/id"}]}), Kind::Text, false),
            (json!({"type": ["integer", "null"]}), Kind::Number, true),
            (json!({"type": ["boolean", "null"]}), choice(json!([true, false, null])), true),
            (json!({"oneOf": [{"const": "1"}, {"const": 1}]}), choice(json!(["1", 1])), false),
            (json!({"type": ["string", "number"]}), Kind::Json, false),
            (json!({"$ref": "#/properties/p"}), Kind::Json, false),
            (json!(true), Kind::Json, false),
        ] {
            let schema = json!({"properties": {"p": own}, "$defs": {"id": {"type": "string"}}});
            let found = parameters(&schema).remove(0);
            assert_eq!((found.kind, found.takes_null), (kind, takes_null), "{own}");
        }
    }
}
