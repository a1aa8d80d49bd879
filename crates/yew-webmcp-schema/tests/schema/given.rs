//! Schemas that the app gives as JSON.

use std::assert_matches;

use serde_json::{Value, json};
use yew_webmcp_schema::{InputSchema, SchemaError, is_valid};

use crate::{paths, read_given};

fn one(schema: Value, value: Value) -> Option<Value> {
    let read = read_given(&json!({"properties": {"v": schema}}), &json!({"v": value}));
    read.ok().map(|mut arguments| arguments["v"].take())
}

#[test]
fn it_is_published_as_is_and_follows_json_schema_on_unknown_keys() {
    let schema = json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": "T", "x-own": 1, "properties": {"max_price": {"type": "number"}}});
    assert_eq!(InputSchema::given(&schema).unwrap().to_value(), schema);
    assert_eq!(read_given(&schema, &json!({"maxPrice": "1"})), Ok(json!({"maxPrice": "1"})));
    let mut required = schema.clone();
    required["required"] = json!(["max_price"]);
    assert_eq!(read_given(&required, &json!({"maxPrice": "1"})), Ok(json!({"max_price": 1})));
}

#[test]
fn valid_defaults_are_filled_at_any_depth() {
    let line =
        json!({"properties": {"n": {"default": 1}, "bad": {"type": "string", "default": 1}}});
    assert_eq!(
        one(json!({"items": line}), json!([{}, {"n": 2}])),
        Some(json!([{"n": 1}, {"n": 2}]))
    );
    let required =
        json!({"properties": {"n": {"type": "integer", "default": 1}}, "required": ["n"]});
    assert_eq!(one(required, json!({"n": null})), Some(json!({"n": 1})));
    let crowded = json!({"properties": {"n": {"default": 1}}, "maxProperties": 1});
    assert_eq!(one(crowded, json!({"m": 1})), Some(json!({"m": 1})));
}

#[test]
fn spelling_is_repaired_only_when_one_reading_fits() {
    let choose = |choices: Value, sent: &str| one(json!({"enum": choices}), json!(sent));
    assert_eq!(choose(json!(["In-Person"]), " in person"), Some(json!("In-Person")));
    assert_eq!(choose(json!(["été"]), "ÉTÉ"), Some(json!("été")));
    assert_eq!(choose(json!([1, 2]), "2"), Some(json!(2)));
    assert_eq!(choose(json!(["a_b", "ab"]), "AB"), None);
    assert_eq!(choose(json!(["A-", "B"]), "A"), None);
    assert_eq!(choose(json!(["1"]), "-1"), None);
    assert_eq!(choose(json!(["temp 5"]), "temp -5"), None);
    assert_eq!(one(json!({"type": "object"}), json!(r#"{"a":[{"k":1,"k":2}]}"#)), None);
    assert_eq!(choose(json!(["1-2"]), "12"), None);
    assert_eq!(
        one(json!({"anyOf": [{"const": "TRUE"}, {"type": "boolean"}]}), json!("true")),
        None
    );
}

#[test]
fn formats_are_enforced() {
    for (format, good, bad) in [
        (
            "date",
            &["2000-02-29", "2031-12-31"][..],
            &["1900-02-29", "2031-04-31", "31/12/2031", "2031-12-31\n"][..],
        ),
        (
            "date-time",
            &["2031-01-01t00:00:00.5z", "2031-01-01T23:59:60+01:00"],
            &["2031-01-01T00:00:00", "2031-01-01T24:00:00Z"],
        ),
        ("time", &["09:30:00Z"], &["09:30"]),
        ("duration", &["P1DT2H", "PT0.5S"], &["P", "P1DT", "1h"]),
        (
            "email",
            &["a.b+c@example.co.uk"],
            &["a..b@example.com", "a b@example.com", "a@example..com", "a"],
        ),
        (
            "uri",
            &["mailto:a@example.com", "https://[::1]/?q=%20#x"],
            &["/path", "https://a b", "https://a/%zz"],
        ),
        ("uuid", &["123E4567-e89b-12d3-a456-426614174000"], &["123e4567e89b12d3a456426614174000"]),
        ("ipv4", &["192.0.2.1"], &["192.0.2.256", "::1"]),
    ] {
        let valid = |text: &&str| is_valid(&json!({"format": format}), &json!(text)).unwrap();
        assert!(good.iter().all(valid), "{format}");
        assert_eq!(bad.iter().find(|text| valid(text)), None, "{format}");
    }
}

#[test]
fn what_cannot_be_enforced_is_refused_by_its_place() {
    for (keyword, value) in [
        ("format", json!(3)),
        ("$dynamicRef", json!("#a")),
        ("pattern", json!("(")),
        ("minimum", json!("1")),
        ("type", json!("text")),
        ("$ref", json!("https://example.com/schema")),
        ("$ref", json!("#/$defs/missing")),
        ("unevaluatedItems", json!(false)),
    ] {
        let error =
            InputSchema::given(&json!({"properties": {"a": {keyword: value}}})).unwrap_err();
        assert_eq!(error, SchemaError::Keyword { path: format!("/properties/a/{keyword}") });
    }
}

#[test]
fn what_is_unknown_is_passed_over_and_older_spellings_are_enforced() {
    let unknown = json!({"type": "string", "format": "json", "maxlength": 1});
    assert_eq!(one(unknown, json!("abc")), Some(json!("abc")));
    for (schema, good, bad) in [
        (
            json!({"items": [{"type": "null"}], "additionalItems": false}),
            json!([null]),
            json!([null, 1]),
        ),
        (json!({"items": [{"type": "null"}]}), json!([null, 1]), json!([1])),
        (json!({"dependencies": {"a": ["b"]}}), json!({"b": 1}), json!({"a": 1})),
        (json!({"dependencies": {"a": {"required": ["b"]}}}), json!({}), json!({"a": 1})),
        (json!({"minimum": 1, "exclusiveMinimum": true}), json!(2), json!(1)),
        (json!({"type": "string", "nullable": true}), json!(null), json!(1)),
    ] {
        assert_eq!(
            (is_valid(&schema, &good), is_valid(&schema, &bad)),
            (Ok(true), Ok(false)),
            "{schema}"
        );
    }
}

#[test]
fn a_pattern_in_rusts_syntax_is_refused_with_its_spelling() {
    let check = |pattern| is_valid(&json!({"pattern": pattern}), &json!("a"));
    for pattern in [
        r"\Aa",
        r"a\z",
        "[[:alpha:]]",
        r"\pL",
        r"\p{Greek}",
        r"\x{61}",
        "(?i)a",
        "(?P<n>a)",
        "[a[bc]]",
        "[]a]",
        r"\p{L}\-",
    ] {
        assert_matches!(check(pattern), Err(SchemaError::Pattern { .. }), "{pattern}");
    }
    assert!(check(r"\Aa").unwrap_err().to_string().ends_with(r"write ^ for \A"));
    for pattern in [r"^\p{L}$", r"[\w-.]", r"\\A|a", r"[[\]a]", r"a\-?", "(?<n>a)"] {
        assert_eq!(check(pattern), Ok(true), "{pattern}");
    }
}

#[test]
fn only_near_misses_are_suggested() {
    let words = ["delete", "archive", "bob", "subscribe", "ticket-12"];
    let schema = json!({"properties": {"v": {"enum": words}, "name": {}}, "required": ["v"], "additionalProperties": false});
    let suggests =
        |sent: Value| crate::issues(read_given(&schema, &sent))[0].contains("Did you mean");
    for word in ["view", "", "eve", "rob", "unarchive", "unsubscribe", "ticket-13"] {
        assert!(!suggests(json!({"v": word})), "{word}");
    }
    assert!(suggests(json!({"v": "delte"})) && suggests(json!({"v": "bob", "nmae": 1})));
    assert!(!suggests(json!({"v": "bob", "nmae": 1, "name": 1})));
}

#[test]
fn conditions_are_reported_by_path() {
    let schema = json!({
        "if": {"properties": {"trip": {"const": "return"}}, "required": ["trip"]},
        "then": {"required": ["inbound"]},
        "dependentRequired": {"card": ["expiry"]},
    });
    assert_eq!(
        paths(read_given(&schema, &json!({"trip": "return", "card": 1}))),
        ["/expiry", "/inbound"]
    );
}
