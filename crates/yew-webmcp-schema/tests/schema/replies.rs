//! The shapes of results and errors.

use serde_json::{Value, json};
use yew_webmcp_schema::{Reply, ToolError};

fn text(output: impl serde::Serialize) -> String {
    Reply::new(&output).unwrap().as_str().into()
}

#[test]
fn results_are_plain_json() {
    assert_eq!(text(()), r#"{"ok":true}"#);
    assert_eq!(text(None::<u8>), "null");
    assert_eq!(text([u64::MAX]), "[18446744073709551615]");
    assert_eq!(text("Say \"hi\"\n"), "Say \"hi\"\n");
}

#[test]
fn text_always_reads_back_as_text() {
    assert_eq!(text(""), r#""""#);
    for sent in ["", "plain", "42", "null", r#""quoted""#, r#"{"error":"no"}"#] {
        let reply = Reply::new(&sent).unwrap();
        assert_eq!((reply.to_value(), reply.to_error()), (Value::from(sent), None));
        assert_eq!(Reply::new(&reply), Ok(reply));
    }
}

#[test]
fn a_result_that_is_not_json_is_an_error() {
    let error = Reply::new(&std::collections::BTreeMap::from([((1, 2), 3)])).unwrap_err();
    assert!(error.message().starts_with("The tool ran, but its result is not JSON"));
}

#[test]
fn errors_convert_and_read_back() {
    let parse = |text: &str| -> Result<u8, ToolError> { Ok(text.parse()?) };
    assert_eq!(parse("").unwrap_err().message(), "cannot parse integer from empty string");
    let error = ToolError::from("No.").with("retry", true).with("error", "ignored");
    let reply = Reply::from_text(error.to_json());
    assert_eq!(reply.to_value(), json!({"error": "No.", "retry": true}));
    assert_eq!(reply.to_error(), Some(error));
}
