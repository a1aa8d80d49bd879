//! The shapes of results and errors.

use serde_json::{Value, json};
use yew_webmcp_schema::{
    CallError, Declined, Issue, OutputType, Reply, TellAgent, ToolError, is_valid, output_schema,
};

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
    // We cannot read these as JSON, but a host can.
    for sent in ["1e999", r#""\ud800""#, &("[".repeat(200) + &"]".repeat(200))] {
        assert_eq!(text(sent), Value::from(sent).to_string());
    }
}

#[test]
fn a_result_that_is_not_json_is_an_error() {
    let error = Reply::new(&std::collections::BTreeMap::from([((1, 2), 3)])).unwrap_err();
    assert!(error.message().starts_with("The tool ran, but its result is not JSON"));
}

#[test]
fn errors_convert_and_read_back() {
    let error = ToolError::from("No.").with("retry", true).with("error", "ignored");
    let reply = Reply::from_text(error.to_json());
    assert_eq!(reply.to_value(), json!({"error": "No.", "isError": true, "retry": true}));
    assert_eq!(reply.to_error(), Some(error));
}

#[test]
fn a_success_never_looks_like_a_failure() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
    struct Job {
        error: Option<String>,
    }
    let schema = output_schema(OutputType::of::<Job>());
    for (error, expected) in
        [(Some("full"), r#"{"result":{"error":"full"}}"#), (None, r#"{"error":null}"#)]
    {
        let job = Job { error: error.map(Into::into) };
        let reply = Reply::new(&job).unwrap();
        assert_eq!((reply.as_str(), reply.to_error(), reply.parse()), (expected, None, Ok(job)));
        assert_eq!(is_valid(&schema, &reply.to_value()), Ok(true));
    }
    assert_eq!(text(json!({"isError": true})), r#"{"result":{"isError":true}}"#);
    assert_eq!(text(json!({"job": {"error": "x"}})), r#"{"job":{"error":"x"}}"#);
    let raw = serde_json::value::RawValue::from_string(r#"{"error": "x"}"#.into()).unwrap();
    assert_eq!(text([&raw]), r#"[{"error": "x"}]"#);
    assert_eq!(text(&raw), r#"{"result":{"error": "x"}}"#);
}

#[test]
fn a_float_that_json_lacks_is_named() {
    #[derive(serde::Serialize)]
    enum Row {
        Stats { means: Vec<Option<f32>> },
    }
    let rows = std::collections::BTreeMap::from([(
        7,
        Row::Stats { means: vec![None, Some(f32::INFINITY)] },
    )]);
    assert!(Reply::new(&rows).unwrap_err().message().contains(r#""/7/Stats/means/1""#));
    assert!(Reply::new(&f64::NAN).is_err());
}

#[test]
fn the_agent_reads_only_what_was_written_for_it() {
    for error in [
        ToolError::from(std::io::Error::other("secret")),
        Box::<dyn std::error::Error>::from("secret").into(),
    ] {
        assert_eq!(
            error.to_json(),
            r#"{"error":"The tool failed, and may have done part of its work.","isError":true}"#
        );
        assert!(error.cause().unwrap().contains("secret") && error.to_string().contains("secret"));
        let passed_on = ToolError::from(CallError::Tool(error.clone()));
        let told = Err::<(), _>(passed_on).tell_agent("Try later.").unwrap_err();
        assert_eq!((told.message(), told.cause()), ("Try later.", error.cause()));
    }
    let words = String::from("Say \"é\"\n\t\\ it's\u{1}\u{301}");
    assert_eq!(ToolError::from(words.as_str()).message(), words);
    assert_eq!(ToolError::from(words.clone()).message(), words);
    assert_eq!(ToolError::from(Declined).message(), Declined.to_string());
    assert_eq!(None::<u8>.tell_agent(404).unwrap_err().message(), "404");

    let issues = vec![Issue::new("/a", "No.")];
    let error = ToolError::from(CallError::InvalidArguments(ToolError::invalid(issues.clone())));
    assert_eq!((error.issues(), error.to_json().contains("errorKind")), (issues, false));
}

#[test]
fn damaged_json_is_read_as_serde_json_reads_it() {
    let whole = r#"{"a\n\u00e9é":[-1.5,20,true,null,{},[],""],"b" : "\ud83c\udf75\\x"}"#;
    let (mut rng, mut valid) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let mut chars: Vec<_> = whole.chars().collect();
        let (at, noise) =
            (rng.usize(..chars.len()), rng.choice(*b"\"\\,:[]{}-+03u \n\x01").unwrap());
        chars.splice(at..at + rng.usize(..2), rng.bool().then_some(char::from(noise)));
        let sent = String::from_iter(chars);
        let expected = serde_json::from_str::<Value>(&sent).ok();
        // We hold a whole number as an integer, however it was written.
        if !sent.contains("1.0") && !sent.contains("-0") {
            valid += usize::from(expected.is_some());
            let expected = expected.unwrap_or_else(|| sent.as_str().into());
            assert_eq!(Reply::from_text(sent.clone()).to_value(), expected, "{sent}");
        }
    }
    assert!((5_000..15_000).contains(&valid), "{valid}");
}
