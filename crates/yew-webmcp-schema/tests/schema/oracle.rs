//! Seeded random schemas and values, with the `jsonschema` crate as the judge.

use fastrand::Rng;
use serde_json::{Map, Value, json};
use yew_webmcp_schema::{InputSchema, is_valid};

const KEYS: [&str; 4] = ["a", "b", "max_n", "maxN"];
const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
const TEXTS: [&str; 11] = ["", "a", "A", "ab", "é🍕", "1", "2.5", "true", "[1]", "{}", "null"];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn some<T, C: FromIterator<T>>(rng: &mut Rng, mut make: impl FnMut(&mut Rng) -> T) -> C {
    (0..rng.usize(1..4)).map(|_| make(rng)).collect()
}

fn value(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 6 } else { 10 }) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 => rng.i8(-2..5).into(),
        3 => pick(rng, &[-0.5, 1.5, 2.5]).into(),
        4 | 5 => pick(rng, &TEXTS).into(),
        6 => pick(rng, &["[]", "{}"]).parse().unwrap(),
        7 => some(rng, |rng| value(rng, depth - 1)),
        _ => some(rng, |rng| (pick(rng, &KEYS), value(rng, depth - 1))),
    }
}

fn schema(rng: &mut Rng, depth: u8) -> Value {
    if rng.u8(..12) == 0 {
        return rng.bool().into();
    }
    Value::Object(some::<_, Map<_, _>>(rng, |rng| {
        let (keyword, value) = keyword(rng, depth);
        (keyword.to_owned(), value)
    }))
}

fn keyword(rng: &mut Rng, depth: u8) -> (&'static str, Value) {
    let inner = |rng: &mut Rng| schema(rng, depth - 1);
    let counts = [
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "minProperties",
        "maxProperties",
        "minContains",
        "maxContains",
    ];
    let singles = [
        "items",
        "contains",
        "additionalProperties",
        "unevaluatedProperties",
        "propertyNames",
        "not",
        "if",
        "then",
        "else",
    ];
    match rng.u8(..if depth == 0 { 12 } else { 23 }) {
        0..=2 => ("type", pick(rng, &TYPES).into()),
        3 => ("type", json!([pick(rng, &TYPES[..3]), pick(rng, &TYPES[3..])])),
        4 => ("enum", some(rng, |rng| value(rng, 1))),
        5 => ("const", value(rng, 1)),
        6 => (
            pick(rng, &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]),
            pick(rng, &[-1.0, 1.5, 2.0]).into(),
        ),
        7 => (pick(rng, &counts), rng.u8(..3).into()),
        8 => ("required", json!([pick(rng, &KEYS)])),
        9 => ("pattern", pick(rng, &["^a", "b$", "^.{2}$", "[0-9]"]).into()),
        10 => ("multipleOf", pick(rng, &[0.5, 2.0]).into()),
        11 if rng.bool() => ("uniqueItems", true.into()),
        11 => ("dependentRequired", json!({"a": ["b"]})),
        12..=14 => (pick(rng, &singles), inner(rng)),
        15..=17 => (pick(rng, &["allOf", "anyOf", "oneOf", "prefixItems"]), some(rng, inner)),
        18 => (pick(rng, &["patternProperties", "dependentSchemas"]), json!({"a": inner(rng)})),
        19 => ("items", json!({"$ref": "#"})),
        _ => ("properties", some(rng, |rng| (pick(rng, &KEYS), inner(rng)))),
    }
}

#[test]
fn verdicts_agree_and_repairs_are_sound() {
    let mut rng = Rng::with_seed(7);
    let (mut untouched, mut repaired, mut refused) = (0, 0, 0);
    for _ in 0..4_000 {
        let schema = json!({"properties": {"v": schema(&mut rng, 3)}});
        let oracle = jsonschema::draft202012::new(&schema).unwrap();
        let ours = InputSchema::given(&schema).unwrap();
        for _ in 0..20 {
            let sent = json!({"v": value(&mut rng, 3)});
            let valid = oracle.is_valid(&sent);
            assert_eq!(is_valid(&schema, &sent), Ok(valid), "{sent} for {schema}");
            match ours.read::<Value>(&sent.to_string(), &mut Vec::new()) {
                Ok(read) if valid => {
                    assert_eq!(read, sent, "{schema}");
                    untouched += 1;
                }
                Ok(read) => {
                    assert!(oracle.is_valid(&read), "{sent} became {read} for {schema}");
                    repaired += usize::from(!sent["v"].is_null());
                }
                Err(error) => {
                    assert!(!valid && !error.issues().is_empty(), "{sent} for {schema}");
                    refused += 1;
                }
            }
        }
    }
    assert!(
        untouched > 10_000 && repaired > 300 && refused > 10_000,
        "{untouched} {repaired} {refused}"
    );
}

#[test]
fn address_formats_agree_with_the_standard_library() {
    let mut rng = Rng::with_seed(9);
    let schemas = ["ipv4", "ipv6", "ip"].map(|format| {
        InputSchema::given(&json!({"properties": {"v": {"format": format}}, "required": ["v"]}))
            .unwrap()
    });
    let groups = [
        "1", "1", "1", "0", "abcd", "Ff", "12", "255", "", "", "256", "01", "12345", "g", "1.2.3.4",
    ];
    let mut valid = [0; 3];
    for _ in 0..30_000 {
        let separator = pick(&mut rng, &[":", ":", "."]);
        let text = (0..rng.usize(1..11))
            .map(|_| pick(&mut rng, &groups))
            .collect::<Vec<_>>()
            .join(separator);
        let (v4, v6) = (
            text.parse::<std::net::Ipv4Addr>().is_ok(),
            text.parse::<std::net::Ipv6Addr>().is_ok(),
        );
        for (index, expected) in [v4, v6, v4 || v6].into_iter().enumerate() {
            let read =
                schemas[index].read::<Value>(&json!({"v": text}).to_string(), &mut Vec::new());
            assert_eq!(read.is_ok(), expected, "{text}");
            valid[index] += usize::from(expected);
        }
    }
    assert!(valid.iter().all(|&count| count > 100), "{valid:?}");
}

#[test]
fn garbled_text_never_panics() {
    let mut rng = Rng::with_seed(8);
    let schema = InputSchema::derive::<crate::types::Edit>().unwrap();
    let pieces =
        ["{", "}", "[", "\"", "\\", "\\ud800", ":", ",", "1e999", "-0", "é", "null", "\"x\":", ""];
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut text = r#"{"action":"move","x":1.0,"y":"-2"}"#.to_owned();
        let at = rng.usize(..text.len());
        text.replace_range(at..at + rng.usize(..2), pick(&mut rng, &pieces));
        match schema.read::<crate::types::Edit>(&text, &mut Vec::new()) {
            Ok(_) => accepted += 1,
            Err(error) => assert!(!error.issues().is_empty(), "{text}"),
        }
    }
    assert!(accepted > 100);
}
