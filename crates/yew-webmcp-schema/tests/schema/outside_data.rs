//! The JSON Schema Test Suite and real apps' tools, read from the folder in `WEBMCP_TEST_DATA`.

use std::{
    env, fs,
    io::{Write, stderr},
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use yew_webmcp_schema::{InputSchema, is_valid};

#[expect(clippy::explicit_write, reason = "the test harness would hide `eprintln!`")]
fn report(line: &str) {
    writeln!(stderr(), "{line}").unwrap();
}

fn entries(folder: &str) -> Option<Vec<PathBuf>> {
    let Some(root) = env::var_os("WEBMCP_TEST_DATA") else {
        report(&format!("SKIPPED {folder}: WEBMCP_TEST_DATA is not set"));
        return None;
    };
    Some(
        fs::read_dir(Path::new(&root).join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect(),
    )
}

fn load(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn no_suite_case_gets_a_wrong_verdict() {
    let Some(files) = entries("json-schema-suite") else { return };
    let unsupported = [
        "$id",
        "$anchor",
        "$dynamic",
        "unevaluatedItems",
        "localhost",
        "\"$ref\":\"http",
        "unknown",
    ];
    let (mut passed, mut refused) = (0, 0);
    for file in
        files.iter().filter(|file| !file.ends_with("LICENSE") && !file.ends_with("format.json"))
    {
        for group in load(file).as_array().unwrap() {
            let schema = &group["schema"];
            for case in group["tests"].as_array().unwrap() {
                match is_valid(schema, &case["data"]) {
                    Ok(verdict) => {
                        assert_eq!(verdict, case["valid"], "{schema}: {case}");
                        passed += 1;
                    }
                    Err(error) => {
                        let text = schema.to_string();
                        assert!(
                            unsupported.iter().any(|word| text.contains(word)),
                            "{schema}: {error}"
                        );
                        refused += 1;
                    }
                }
            }
        }
    }
    report(&format!("JSON Schema Test Suite: {passed} cases right, {refused} refused up front"));
    assert_eq!((passed, refused), (969, 197));
}

fn concrete_calls<'a>(value: &'a Value, calls: &mut Vec<&'a Value>) {
    match value {
        Value::Object(call) if call.contains_key("functionName") => {
            if !value["arguments"].to_string().contains("\"$") {
                calls.push(value);
            }
        }
        Value::Object(fields) => fields.values().for_each(|field| concrete_calls(field, calls)),
        Value::Array(items) => items.iter().for_each(|item| concrete_calls(item, calls)),
        _ => {}
    }
}

#[test]
fn real_tools_accept_their_expected_calls() {
    let Some(apps) = entries("tool-schemas") else { return };
    let (mut schemas, mut accepted) = (0, 0);
    let or_empty = |value: &Value| if value.is_null() { json!({}) } else { value.clone() };
    for app in apps.iter().filter(|app| app.is_dir()) {
        let (tools, evals) = (load(&app.join("schema.json")), load(&app.join("evals.json")));
        let mut calls = Vec::new();
        evals
            .as_array()
            .unwrap()
            .iter()
            .for_each(|eval| concrete_calls(&eval["expectedCall"], &mut calls));
        for tool in tools["tools"].as_array().unwrap() {
            let schema = InputSchema::given(&tool["inputSchema"]).unwrap();
            schemas += 1;
            for call in calls.iter().filter(|call| call["functionName"] == tool["name"]) {
                let arguments = or_empty(&call["arguments"]);
                assert_eq!(schema.read(&arguments.to_string(), &mut Vec::new()), Ok(arguments));
                accepted += 1;
            }
        }
    }
    report(&format!("Real tools: {schemas} schemas, {accepted} expected calls accepted"));
    assert_eq!((schemas, accepted), (19, 52));
}
