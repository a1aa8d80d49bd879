//! Reading the arguments that a model wrote.

use serde_json::{Map, Value};
use yew_webmcp::{Reply, ToolError};

use crate::text;

/// The object that `json` stands for. Models also send nothing for no arguments, and quote the
/// whole object.
pub fn read_arguments(json: &str) -> Result<Value, ToolError> {
    let refusal = |fault: String| {
        ToolError::new(format!("{fault}, so nothing was done. Call again with one JSON object."))
            .with("received", text::shorten(json, 500))
    };
    if json.trim().is_empty() {
        return Ok(Map::new().into());
    }
    match serde_json::from_str(json) {
        Ok(Value::Null) => Ok(Map::new().into()),
        // The library's reader rounds every float correctly, which serde_json's does not by default.
        Ok(Value::Object(_)) => Reply::from_text(json.into()).parse(),
        Ok(Value::String(inner)) if inner.trim_start().starts_with('{') => read_arguments(&inner),
        Ok(_) => Err(refusal("The arguments are not an object".into())),
        Err(error) => Err(refusal(format!("The arguments are not valid JSON ({error})"))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn arguments_with_one_reading_are_taken() {
        for none in ["", " \n", "null", "{}", r#""{}""#] {
            assert_eq!(read_arguments(none), Ok(json!({})));
        }
        assert_eq!(read_arguments(r#""{\"a\":1}""#), Ok(json!({"a": 1})));
        assert_eq!(
            read_arguments(r#"{"a":51.248178375505404}"#),
            Ok(json!({"a": 51.248178375505404}))
        );
    }

    #[test]
    fn others_are_quoted_back() {
        for broken in [r#"{"a":"#, "{}{}", "[1]", "7", r#""text""#, &"[".repeat(400)] {
            let error = read_arguments(broken).unwrap_err();
            assert_eq!(error.field("received"), Some(&json!(broken)));
        }
    }
}
