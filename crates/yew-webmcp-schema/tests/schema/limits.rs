//! Huge, deep and hostile input. A walk that was exponential would never finish these.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use yew_webmcp_schema::{InputSchema, SchemaError};

use crate::{issues, read, read_given, types::Search};

fn nest(levels: usize, leaf: Value) -> Value {
    (1..levels).fold(leaf, |inner, _| json!({"a": inner}))
}

#[test]
fn size_and_depth_are_limited() {
    let any = json!({"type": "object"});
    assert!(read_given(&any, &nest(129, json!(1))).is_ok());
    assert!(issues(read_given(&any, &nest(130, json!(1))))[0].contains("128 levels"));
    let schema = InputSchema::given(&any).unwrap();
    assert!(schema.read::<Value>(&r#"{"a":"#.repeat(100_000), &mut Vec::new()).is_err());
    let huge = format!(r#"{{"a":"{}"}}"#, "x".repeat(16 << 20));
    assert_eq!(issues(schema.read::<Value>(&huge, &mut Vec::new())), [": Must be at most 16 MiB."]);
}

#[test]
fn text_that_holds_json_cannot_pass_the_depth_limit() {
    let schema = json!({"type": "object", "additionalProperties": {"$ref": "#"}});
    assert!(read_given(&schema, &nest(60, json!(nest(60, json!({})).to_string()))).is_ok());
    assert!(read_given(&schema, &nest(100, json!(nest(100, json!({})).to_string()))).is_err());
}

#[test]
fn a_refusal_stays_under_four_kilobytes() {
    for filler in ["x", "\u{1}", "🍕", "/"] {
        let long = filler.repeat(5_000);
        let keys: BTreeMap<_, _> = (0..100).map(|i| (format!("{i}{long}"), &long)).collect();
        let error = read::<Search>(json!(keys)).unwrap_err();
        assert!(error.to_json().len() < 4_000);
        assert!(!error.issues().is_empty());
        assert!(error.message().ends_with("Not all of them are listed."));
    }
    let deep = (0..100).fold(json!(1), |inner, _| json!({"\u{1}".repeat(300): inner}));
    let error =
        read_given(&json!({"type": "object", "additionalProperties": {"$ref": "#"}}), &deep)
            .unwrap_err();
    assert!(error.to_json().len() < 4_000);
    assert_eq!(error.issues().len(), 1);
}

#[test]
fn references_that_loop_are_refused() {
    for schema in [
        json!({"$ref": "#"}),
        json!({"properties": {"a": {"$ref": "#/$defs/b"}}, "$defs": {"b": {"not": {"anyOf": [{"$ref": "#/$defs/b"}]}}}}),
    ] {
        assert_eq!(InputSchema::given(&schema).unwrap_err(), SchemaError::Circular);
    }
}

#[test]
fn nested_unions_take_no_exponential_time() {
    let branch = |key: &str| json!({"type": "object", "properties": {"a": {"$ref": "#"}, key: {"type": "integer", "default": 0}}});
    for combinator in ["anyOf", "oneOf", "allOf"] {
        let schema = json!({combinator: [branch("x"), branch("y")]});
        assert!(read_given(&schema, &nest(120, json!(1))).is_err());
        assert_eq!(read_given(&schema, &nest(120, json!({}))).is_ok(), combinator != "oneOf");
    }
}

#[test]
fn a_recursive_flattened_map_takes_no_exponential_time() {
    #[derive(Deserialize, JsonSchema)]
    struct Folder {
        size: Option<u8>,
        #[serde(flatten)]
        inside: BTreeMap<String, Folder>,
    }
    let folder = read::<Folder>(nest(60, json!({"size": 1}))).unwrap();
    assert_eq!((folder.size, folder.inside.len()), (None, 1));
}

#[test]
fn many_unique_items_are_checked() {
    let schema = json!({"properties": {"a": {"uniqueItems": true}}});
    let mut items: Vec<_> = (0..100_000).map(|i| json!({"i": i})).collect();
    assert!(read_given(&schema, &json!({"a": items})).is_ok());
    items.push(json!({"i": 7.0}));
    assert_eq!(
        issues(read_given(&schema, &json!({"a": items}))),
        ["/a/100000: Repeats item 7; all must differ."]
    );
}
