//! The schema that an agent sees.
#![expect(dead_code, reason = "only these types' schemas are used")]

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use yew_webmcp_schema::{InputSchema, OutputType, SchemaError, is_valid, output_schema};

use crate::{
    published,
    types::{Edit, One, Search, Tree},
};

fn field<T: JsonSchema + serde::de::DeserializeOwned + 'static>() -> Value {
    published::<One<T>>()["properties"]["value"].take()
}

#[test]
fn a_struct_is_plain() {
    let expected = json!({
        "type": "object",
        "description": "A search of the catalogue.",
        "properties": {
            "query": {"type": "string", "description": "Words to look for."},
            "sort": {
                "type": "string",
                "enum": ["best_match", "newest"],
                "default": "best_match",
                "description": "The order of results.\nnewest: Latest arrivals first.",
            },
            "max_price": {"type": "number"},
            "page": {"type": "integer", "minimum": 1, "maximum": 10, "default": 1},
        },
        "required": ["query"],
    });
    assert_eq!(published::<Search>(), expected);
}

#[test]
fn no_input_is_an_empty_object() {
    #[derive(Deserialize, JsonSchema)]
    struct Empty {}
    for schema in [published::<()>(), published::<Empty>(), published::<Value>()] {
        assert_eq!(schema, json!({"type": "object", "properties": {}}));
    }
}

#[test]
fn a_tagged_enum_becomes_one_object() {
    let expected = json!({
        "type": "object",
        "properties": {
            "action": {
                "type": "string",
                "enum": ["move", "rename", "delete"],
                "description": "move: Moves the shape. Needs x, y.\nrename: Needs name.",
            },
            "x": {"type": "integer", "maximum": 100},
            "y": {"type": "integer"},
            "name": {"type": "string"},
        },
        "required": ["action"],
    });
    assert_eq!(published::<Edit>(), expected);
}

#[test]
fn flattened_enums_merge_with_their_struct() {
    #[derive(Deserialize, JsonSchema)]
    #[serde(tag = "kind", content = "with")]
    enum Fill {
        Colour(String),
        Opacity(f32),
    }
    #[derive(Deserialize, JsonSchema)]
    struct Input {
        id: u8,
        #[serde(flatten)]
        edit: Edit,
        #[serde(flatten)]
        fill: Option<Fill>,
    }
    for schema in [published::<Input>(), field::<Input>()] {
        assert_eq!(schema["required"], json!(["id", "action"]));
        assert_eq!(schema["properties"]["kind"]["enum"], json!(["Colour", "Opacity"]));
        assert_eq!(
            schema["properties"]["with"],
            json!({"anyOf": [{"type": "string"}, {"type": "number"}]})
        );
        assert_eq!(schema.as_object().unwrap().len(), 3, "{schema}");
    }
}

#[test]
fn what_cannot_be_an_object_is_refused() {
    #[derive(Deserialize, JsonSchema)]
    enum Mixed {
        Unit,
        Data { x: u8 },
    }
    let errors = [
        InputSchema::derive::<u32>(),
        InputSchema::derive::<Vec<Search>>(),
        InputSchema::derive::<Mixed>(),
        InputSchema::given(&json!({"type": "string"})),
        InputSchema::given(&json!(true)),
    ];
    for error in errors {
        assert_eq!(error.unwrap_err(), SchemaError::NotAnObject);
    }
}

#[test]
fn an_untagged_variant_that_serde_would_never_choose_is_refused() {
    #[derive(Deserialize, JsonSchema)]
    #[serde(untagged)]
    enum Shadowed {
        Own {
            #[schemars(range(max = 10))]
            count: u32,
        },
        Approved {
            count: u32,
            code: String,
        },
    }
    #[derive(Deserialize, JsonSchema)]
    #[serde(untagged)]
    enum Sound {
        Approved { count: u32, code: String },
        Own { count: u32 },
        Named { count: String, unit: String },
    }
    assert_eq!(
        InputSchema::derive::<One<Shadowed>>().unwrap_err(),
        SchemaError::ShadowedField("code".into())
    );
    assert_eq!(published::<Sound>()["required"], json!(["count"]));
}

#[test]
fn a_flattened_map_is_published() {
    #[derive(Deserialize, JsonSchema)]
    struct Input {
        #[serde(flatten)]
        edit: Edit,
        #[serde(flatten)]
        flags: BTreeMap<String, bool>,
    }
    assert_eq!(published::<Input>()["additionalProperties"], json!({"type": "boolean"}));
    #[derive(Deserialize, JsonSchema)]
    struct Open {
        id: u8,
        #[serde(flatten)]
        rest: BTreeMap<String, Value>,
    }
    assert_eq!(published::<Open>()["additionalProperties"], json!({}));
}

#[test]
fn standard_types() {
    #[derive(Deserialize, JsonSchema)]
    struct Meters(f64);
    let integer = json!({"type": "integer"});
    assert_eq!(field::<i64>(), integer);
    assert_eq!(field::<Meters>(), json!({"type": "number"}));
    assert_eq!(field::<Value>(), json!({}));
    assert_eq!(field::<Vec<Value>>(), json!({"type": "array", "items": {}}));
    assert_eq!(
        field::<BTreeSet<i32>>(),
        json!({"type": "array", "items": integer, "uniqueItems": true})
    );
    assert_eq!(
        field::<BTreeMap<String, i32>>(),
        json!({"type": "object", "additionalProperties": integer})
    );
    assert_eq!(field::<BTreeMap<String, Value>>(), json!({"type": "object"}));
    assert_eq!(field::<(i32, i32)>()["items"], integer);
    assert_eq!(field::<uuid::Uuid>(), json!({"type": "string", "format": "uuid"}));
    assert_eq!(field::<chrono::NaiveDate>(), json!({"type": "string", "format": "date"}));
    assert_eq!(field::<Option<Search>>(), published::<Search>());
    assert_eq!(field::<Option<Edit>>()["anyOf"].as_array().unwrap().len(), 3);
}

#[test]
fn only_recursion_keeps_references() {
    let schema = published::<Tree>();
    assert_eq!(schema["properties"]["children"]["items"], json!({"$ref": "#/$defs/Tree"}));
    assert_eq!(schema["$defs"]["Tree"]["properties"], schema["properties"]);
}

#[test]
fn names_and_values_are_not_mistaken_for_keywords() {
    fn lookalike() -> Value {
        json!({"format": "uint8", "default": null, "const": 1, "oneOf": [true]})
    }
    #[derive(Deserialize, JsonSchema)]
    struct Input {
        title: String,
        format: String,
        r#const: String,
        #[serde(rename = "$schema", default = "lookalike")]
        schema: Value,
    }
    let string = json!({"type": "string"});
    let expected = json!({"title": string, "format": string, "const": string, "$schema": {"default": lookalike()}});
    assert_eq!(published::<Input>()["properties"], expected);
}

#[test]
fn an_output_schema_admits_results_and_errors() {
    let error = json!({"error": "No.", "hint": 1});
    let schema = output_schema(OutputType::of::<One<Option<Tree>>>());
    for (reply, valid) in
        [(json!({"value": null}), true), (error.clone(), true), (json!({"value": 1}), false)]
    {
        assert_eq!(is_valid(&schema, &reply), Ok(valid), "{reply}");
    }
    assert_eq!(is_valid(&output_schema(OutputType::of::<()>()), &json!({"ok": true})), Ok(true));
    assert_eq!(is_valid(&output_schema(OutputType::of::<String>()), &error), Ok(true));
}
