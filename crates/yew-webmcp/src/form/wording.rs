//! Says to a person what the type has against a value. The checker's own words are for agents.

use serde_json::{Map, Value};
use yew_webmcp_schema::is_valid;

use super::shape::allows;

/// One sentence for each rule of `schema` that `value` breaks. `original` is the checker's message.
pub(super) fn explain(
    schema: &Value,
    value: Option<&Value>,
    is_picked: bool,
    original: &str,
) -> Vec<String> {
    let value = match value {
        None | Some(Value::Null) if is_picked => return vec!["Choose an option.".into()],
        None | Some(Value::Null) => return vec!["Fill in this field.".into()],
        Some(value) => value,
    };
    let mut sentences = broken_rules(schema, value);
    for item in value.as_array().into_iter().flatten() {
        sentences.extend(broken_rules(&schema["items"], item));
    }
    if sentences.is_empty() {
        // What is left is the type's own parser, whose message is the app's.
        sentences.push(
            original.split_once("; got ").map_or(original.into(), |(rule, _)| format!("{rule}.")),
        );
    }
    sentences
}

fn broken_rules(schema: &Value, value: &Value) -> Vec<String> {
    // A decimal is read as text, so that it stays exact, but the person has typed a number.
    if let Some(text) = value.as_str().filter(|_| allows(schema, "number")) {
        match text.parse() {
            Ok(number) => return broken_rules(schema, &Value::Number(number)),
            Err(_) if schema["pattern"].is_string() => return vec!["Enter a number.".into()],
            Err(_) => {}
        }
    }
    let breaks = |keyword: &str, rule: &Value| {
        let alone = Value::Object(Map::from_iter([(keyword.into(), rule.clone())]));
        is_valid(&alone, value) == Ok(false)
    };
    if breaks("type", &schema["type"]) {
        match (allows(schema, "integer"), allows(schema, "number")) {
            (_, true) => return vec!["Enter a number.".into()],
            (true, _) => return vec!["Enter a whole number.".into()],
            _ => {}
        }
    }
    let rules = schema.as_object().into_iter().flatten();
    rules
        .filter_map(|(keyword, rule)| sentence(keyword, rule).filter(|_| breaks(keyword, rule)))
        .collect()
}

fn sentence(keyword: &str, rule: &Value) -> Option<String> {
    let characters = if rule == 1 { "character" } else { "characters" };
    let number = rule.to_string();
    let limit = number.trim_suffix(".0");
    Some(match keyword {
        "minLength" => format!("Use at least {limit} {characters}."),
        "maxLength" => format!("Use at most {limit} {characters}."),
        "minimum" => format!("Enter {limit} or more."),
        "maximum" => format!("Enter {limit} or less."),
        "exclusiveMinimum" => format!("Enter more than {limit}."),
        "exclusiveMaximum" => format!("Enter less than {limit}."),
        "multipleOf" => format!("Enter a multiple of {limit}."),
        "minItems" => format!("Choose at least {limit}."),
        "maxItems" => format!("Choose at most {limit}."),
        "uniqueItems" => "Give each only once.".into(),
        "enum" => "This is not one of the options.".into(),
        "pattern" => "This is not in the expected format.".into(),
        "format" => match rule.as_str()? {
            "email" => "Enter an email address, such as name@example.com.",
            "uri" => "Enter a web address, such as https://example.com/.",
            "date" => "Enter a date, such as 2030-01-31.",
            "partial-time" => "Enter a time, such as 09:30.",
            _ => "This is not in the expected format.",
        }
        .into(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_broken_rule_has_its_sentence() {
        let explain = |schema: Value, value: Value| {
            explain(&schema, Some(&value), false, "Bad; got 1.").join(" ")
        };
        assert_eq!(
            explain(json!({"minLength": 4, "maxLength": 9, "pattern": "^a"}), json!("b")),
            "Use at least 4 characters. This is not in the expected format."
        );
        assert_eq!(
            explain(json!({"type": "integer", "minimum": 2}), json!(1.5)),
            "Enter a whole number."
        );
        assert_eq!(explain(json!({"items": {"maximum": 2.0}}), json!([1, 3])), "Enter 2 or less.");
        let decimal = json!({"type": ["string", "number"], "pattern": "^-?[0-9.]+$", "minimum": 0});
        assert_eq!(explain(decimal.clone(), json!("-4.50")), "Enter 0 or more.");
        assert_eq!(explain(decimal, json!("four")), "Enter a number.");
        assert_eq!(explain(json!({"type": "integer"}), json!(1)), "Bad.");
    }
}
