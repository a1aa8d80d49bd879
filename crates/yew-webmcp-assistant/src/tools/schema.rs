//! Rewrites any schema with only the keywords that every model API takes.
//!
//! The result may admit more than the original, which the tool still checks.

use std::ptr;

use serde_json::{Map, Value, json};

use super::names::Fields;

type Schema = Map<String, Value>;

const MAX_DEPTH: usize = 24;
/// References can multiply a small schema without bound.
const MAX_REFERENCES: usize = 256;
/// llama.cpp spells each allowed length out in a grammar, and refuses a long one.
const MAX_COUNT: u64 = 1_000;
const TYPES: [&str; 7] = ["object", "array", "string", "number", "integer", "boolean", "null"];

/// An object's schema with no choice at its root, and the names that it gives to the fields.
pub fn portable(schema: &Value) -> (Value, Fields) {
    let mut fields = Fields::default();
    let mut rewriter = Rewriter { root: schema, path: Vec::new(), references: 0 };
    let mut root = flatten(rewriter.rewrite(schema, &mut fields));
    root.retain(|key, _| {
        matches!(key.as_str(), "properties" | "required" | "description" | "additionalProperties")
    });
    root.insert("type".into(), "object".into());
    root.entry("properties").or_insert_with(|| json!({}));
    let mut root = root.into();
    complete(&mut root);
    (root, fields)
}

struct Rewriter<'a> {
    root: &'a Value,
    /// The schemas that are being rewritten, outermost first.
    path: Vec<&'a Value>,
    references: usize,
}

impl<'a> Rewriter<'a> {
    fn rewrite(&mut self, schema: &'a Value, fields: &mut Fields) -> Schema {
        let mut plain = simple_keywords(schema);
        if self.path.len() >= MAX_DEPTH || self.path.iter().any(|outer| ptr::eq(*outer, schema)) {
            return plain;
        }
        self.path.push(schema);
        self.rewrite_contents(schema, fields, &mut plain);

        let target =
            schema["$ref"].as_str().and_then(|it| self.root.pointer(it.strip_prefix('#')?));
        let target = target.filter(|_| self.references < MAX_REFERENCES);
        self.references += usize::from(target.is_some());
        for part in target.into_iter().chain(list(&schema["allOf"])) {
            merge(&mut plain, self.rewrite(part, fields));
        }
        if let Some(branches) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
            let branches: Vec<_> = branches.iter().map(|it| self.rewrite(it, fields)).collect();
            if !branches.is_empty() {
                plain.insert("anyOf".into(), branches.into());
            }
        }
        // Last, since a part may declare what this schema requires.
        let required =
            list(&schema["required"]).iter().filter_map(|it| fields.name_of(it.as_str()?));
        require(&mut plain, required.map(Value::from).collect());
        self.path.pop();
        plain
    }

    fn rewrite_contents(&mut self, schema: &'a Value, fields: &mut Fields, plain: &mut Schema) {
        if let Some(properties) = schema["properties"].as_object() {
            let mut renamed = Map::new();
            for (real, property) in properties.iter().filter(|(_, it)| **it != false) {
                let (name, inner) = fields.field(real, properties);
                renamed.insert(name, self.rewrite(property, inner).into());
            }
            plain.insert("properties".into(), renamed.into());
        }

        let patterned = schema["patternProperties"].as_object().into_iter().flat_map(Map::values);
        match self.any_of(patterned.chain([&schema["additionalProperties"]]), fields) {
            Some(values) => plain.insert("additionalProperties".into(), values),
            None if schema["additionalProperties"] == false => {
                plain.insert("additionalProperties".into(), false.into())
            }
            None => None,
        };
        let positional = list(&schema["prefixItems"]).iter().chain(list(&schema["items"]));
        if let Some(items) = self.any_of(positional.chain([&schema["items"]]), fields) {
            plain.insert("items".into(), items);
        }
    }

    /// One schema for the elements of a list or a map, from each that describes some of them.
    fn any_of(
        &mut self,
        schemas: impl Iterator<Item = &'a Value>,
        fields: &mut Fields,
    ) -> Option<Value> {
        let schemas = schemas.filter(|schema| schema.is_object());
        let mut all: Vec<Value> =
            schemas.map(|it| self.rewrite(it, fields.elements()).into()).collect();
        all.dedup();
        if all.len() > 1 { Some(json!({"anyOf": all})) } else { all.pop() }
    }
}

/// The well-formed keywords that hold no schemas. Those that some API refuses become sentences.
fn simple_keywords(schema: &Value) -> Schema {
    let is_type = |it: &Value| it.as_str().is_some_and(|name| TYPES.contains(&name));
    let mut plain = Schema::new();
    let mut sentences: Vec<String> =
        schema["description"].as_str().map(Into::into).into_iter().collect();
    for (key, value) in schema.as_object().into_iter().flatten() {
        let is_kept = match key.as_str() {
            "type" => is_type(value) || !list(value).is_empty() && list(value).iter().all(is_type),
            "enum" => !list(value).is_empty(),
            "default" => true,
            "format" | "title" => value.is_string(),
            "uniqueItems" => value.is_boolean(),
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => value.is_number(),
            "minLength" | "maxLength" | "minItems" | "maxItems"
                if value.as_u64().is_some_and(|count| count <= MAX_COUNT) =>
            {
                true
            }
            "minLength" | "maxLength" | "minItems" | "maxItems" | "multipleOf" | "pattern" => {
                let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
                sentences.push(format!("({key}: {text})"));
                false
            }
            _ => false,
        };
        if is_kept {
            plain.insert(key.clone(), value.clone());
        }
    }
    if let Some(only) = schema.get("const") {
        plain.insert("enum".into(), vec![only.clone()].into());
    }
    if !sentences.is_empty() {
        plain.insert("description".into(), sentences.join(" ").into());
    }
    plain
}

/// Adds what `part` demands. Where both say something, `schema` is kept.
fn merge(schema: &mut Schema, part: Schema) {
    for (key, value) in part {
        match (key.as_str(), schema.get_mut(&key), value) {
            ("required", _, Value::Array(names)) => require(schema, names),
            ("properties", Some(Value::Object(known)), Value::Object(properties)) => {
                for (name, property) in properties {
                    match (known.get_mut(&name), property) {
                        (Some(Value::Object(known)), Value::Object(more)) => merge(known, more),
                        (_, property) => drop(known.insert(name, property)),
                    }
                }
            }
            (_, None, value) => drop(schema.insert(key, value)),
            _ => {}
        }
    }
}

fn require(schema: &mut Schema, names: Vec<Value>) {
    for name in names {
        if let Value::Array(required) = schema.entry("required").or_insert_with(|| json!([]))
            && !required.contains(&name)
        {
            required.push(name);
        }
    }
}

/// Turns a choice of objects into one, which has every branch's fields and requires the common ones.
fn flatten(mut schema: Schema) -> Schema {
    let Some(Value::Array(branches)) = schema.remove("anyOf") else { return schema };
    let (mut choices, mut common) = (Map::new(), None::<Vec<Value>>);
    for branch in branches {
        let Value::Object(branch) = branch else { continue };
        let branch = Value::from(flatten(branch));
        let required = list(&branch["required"]);
        common.get_or_insert_with(|| required.into()).retain(|name| required.contains(name));
        for (name, property) in branch["properties"].as_object().into_iter().flatten() {
            if let Value::Array(seen) = choices.entry(name).or_insert_with(|| json!([]))
                && !seen.contains(property)
            {
                seen.push(property.clone());
            }
        }
    }
    for choice in choices.values_mut() {
        *choice = match list(choice) {
            [only] => only.clone(),
            _ => json!({"anyOf": choice}),
        };
    }
    let mut union = Schema::new();
    union.insert("properties".into(), choices.into());
    require(&mut union, common.unwrap_or_default());
    merge(&mut schema, union);
    schema
}

/// APIs refuse a list without `items`, and a required field that the same object does not declare.
fn complete(schema: &mut Value) {
    let is_list = schema["type"] == "array" || list(&schema["type"]).iter().any(|it| it == "array");
    let Value::Object(schema) = schema else { return };
    if is_list {
        schema.entry("items").or_insert_with(|| json!({}));
    }
    if let Some(Value::Array(mut required)) = schema.remove("required") {
        let properties = schema.get("properties");
        required.retain(|name| name.as_str().and_then(|name| properties?.get(name)).is_some());
        if !required.is_empty() {
            schema.insert("required".into(), required.into());
        }
    }
    for (key, value) in schema {
        match (key.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(complete),
            ("anyOf", Value::Array(branches)) => branches.iter_mut().for_each(complete),
            ("items" | "additionalProperties", inner) => complete(inner),
            _ => {}
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn property(schema: Value) -> Value {
        portable(&json!({"properties": {"a": schema}})).0["properties"]["a"].take()
    }

    #[test]
    fn a_plain_schema_is_unchanged() {
        let schema = json!({
            "type": "object",
            "properties": {
                "count": {"type": "integer", "minimum": 1, "default": 1, "description": "How many."},
                "tags": {"type": ["array", "null"], "items": {"enum": ["a", "b"]}, "maxItems": 3},
            },
            "required": ["count"],
            "additionalProperties": false,
        });
        assert_eq!(portable(&schema).0, schema);
    }

    #[test]
    fn any_root_becomes_an_object() {
        for root in [
            json!(null),
            json!(true),
            json!("?"),
            json!({"type": "array"}),
            json!({"$ref": "#"}),
            json!({"not": {}, "enum": [1]}),
        ] {
            assert_eq!(portable(&root).0, json!({"type": "object", "properties": {}}));
        }
    }

    #[test]
    fn a_choice_at_the_root_becomes_one_object() {
        let schema = json!({
            "allOf": [{"properties": {"id": {"type": "integer"}}}, {"required": ["id"]}],
            "oneOf": [
                {"properties": {"kind": {"const": "a"}, "x": {}}, "required": ["kind", "x"]},
                {"properties": {"kind": {"const": "b"}}, "required": ["kind"]},
            ],
        });
        let kind = json!({"anyOf": [{"enum": ["a"]}, {"enum": ["b"]}]});
        let properties = json!({"id": {"type": "integer"}, "kind": kind, "x": {}});
        assert_eq!(
            portable(&schema).0,
            json!({"type": "object", "properties": properties, "required": ["id", "kind"]})
        );
    }

    #[test]
    fn keywords_that_an_api_refuses_are_rewritten_or_dropped() {
        assert_eq!(property(json!({"type": "array"})), json!({"type": "array", "items": {}}));
        assert_eq!(
            property(
                json!({"prefixItems": [{"type": "string"}, {"type": "number"}], "items": false})
            ),
            json!({"items": {"anyOf": [{"type": "string"}, {"type": "number"}]}})
        );
        assert_eq!(
            property(json!({"description": "A code.", "pattern": "\\d+"})),
            json!({"description": "A code. (pattern: \\d+)"})
        );
        let malformed = json!({"type": "str", "required": true, "enum": [], "minimum": "1", "anyOf": 3, "$ref": "https://example.com", "description": 5});
        assert_eq!(property(malformed), json!({}));
    }

    #[test]
    fn references_are_inlined_until_they_recur_or_multiply() {
        let node = json!({"type": "object", "properties": {"next": {"$ref": "#/$defs/node"}}});
        let schema = json!({"$ref": "#/$defs/node", "$defs": {"node": node}});
        assert_eq!(portable(&schema).0["properties"], json!({"next": {"type": "object"}}));

        let level = |number: usize| {
            let next = json!({"$ref": format!("#/levels/{}", number + 1)});
            json!({"properties": {"a": next, "b": next, "c": next, "d": next, "e": next}})
        };
        let schema = json!({"$ref": "#/levels/0", "levels": (0..40).map(level).collect::<Value>()});
        assert!(portable(&schema).0.to_string().len() < 20_000);
    }

    #[test]
    fn odd_field_names_are_replaced_and_restored() {
        let (schema, fields) = portable(&json!({
            "properties": {
                "a b": {"items": {"properties": {"größe": {}}, "required": ["größe"]}},
                "a_b": {"additionalProperties": {}},
            },
            "required": ["a b"],
        }));
        assert_eq!(schema["required"], json!(["a_b_2"]));
        assert_eq!(schema["properties"]["a_b_2"]["items"]["required"], json!(["gr__e"]));
        assert_eq!(
            fields.restore(json!({"a_b_2": [{"gr__e": 1}], "a_b": {"a_b_2": 2, "gr__e": 3}})),
            json!({"a b": [{"größe": 1}], "a_b": {"a_b_2": 2, "gr__e": 3}})
        );
    }
}
