//! Fields that are narrowed at run time.

use std::rc::Rc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use yew_webmcp_schema::{Choices, InputSchema, InputType, SchemaError, ToolError};

use crate::{
    issues, paths,
    types::{Edit, Search, Tree},
};

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "only the schema is used")]
struct Ticket {
    #[serde(default, deserialize_with = "serde_with::rust::double_option::deserialize")]
    assignee: Option<Option<String>>,
    tags: Option<Vec<String>>,
    search: Option<Search>,
    tree: Option<Tree>,
    #[serde(flatten)]
    edit: Option<Edit>,
}

fn narrowed(field: &str, values: Value) -> Result<InputSchema, SchemaError> {
    let choices = Choices { field: field.into(), values: serde_json::from_value(values).unwrap() };
    InputSchema::of(InputType::of::<Ticket>(), &[Rc::new(choices)])
}

fn send(schema: &InputSchema, arguments: Value) -> Result<Value, ToolError> {
    schema.read(&arguments.to_string(), &mut Vec::new())
}

#[test]
fn a_field_is_narrowed_wherever_it_is_and_still_repaired() {
    type Make = fn(&str) -> Value;
    let places: [(&str, Make); 5] = [
        ("assignee", |name| json!({"assignee": name})),
        ("tags", |name| json!({"tags": [name]})),
        ("search.query", |name| json!({"search": {"query": name}})),
        ("name", |name| json!({"action": "rename", "name": name})),
        (
            "tree.children.name",
            |name| json!({"tree": {"name": "x", "children": [{"name": name, "children": [{"name": "y"}]}]}}),
        ),
    ];
    for (field, make) in places {
        let schema = narrowed(field, json!(["ann", "bob", "ann"])).unwrap();
        assert!(
            schema.as_str().contains(r#""enum":["ann","bob""#)
                && !schema.as_str().contains(r#""bob","ann""#),
            "{schema:?}"
        );
        assert_eq!(send(&schema, make("Ann")), Ok(make("ann")), "{field}");
        assert!(send(&schema, make("eve")).is_err(), "{field}");
    }
    let schema = narrowed("assignee", json!(["ann"])).unwrap();
    assert_eq!(send(&schema, json!({"assignee": null})), Ok(json!({"assignee": null})));
    for field in ["asignee", "search.nope", "tree.children.nope", ""] {
        assert_eq!(narrowed(field, json!([])).unwrap_err(), SchemaError::NoSuchField(field.into()));
    }
}

#[test]
fn choices_meet_the_types_own_enum_and_default() {
    let schema = narrowed("search.sort", json!(["newest", "other"])).unwrap();
    let sort = &schema.to_value()["properties"]["search"]["properties"]["sort"];
    assert_eq!((&sort["enum"], sort.get("default")), (&json!(["newest"]), None));
    assert_eq!(paths(send(&schema, json!({"search": {"query": ""}}))), ["/search/sort"]);
    let schema = narrowed("action", json!(["delete"])).unwrap().to_value();
    assert_eq!(
        (&schema["properties"]["action"]["enum"], schema["properties"].get("x")),
        (&json!(["delete"]), None)
    );
}

#[test]
fn an_empty_list_takes_nothing() {
    let schema = narrowed("assignee", json!([])).unwrap();
    assert_eq!(schema.to_value()["properties"]["assignee"].get("enum"), None);
    assert_eq!(send(&schema, json!({})), Ok(json!({})));
    assert_eq!(
        issues(send(&schema, json!({"assignee": "ann"}))),
        [
            r#"/assignee: Must be one of the choices, but there are none now; got "ann". It may be left out."#
        ]
    );
}

#[test]
fn many_choices_take_linear_time() {
    let names: Vec<_> = (0..50_000).map(|index| format!("user{index}")).collect();
    let schema = narrowed("tags", json!(names)).unwrap();
    assert!(send(&schema, json!({"tags": names})).is_ok());
    assert_eq!(paths(send(&schema, json!({"tags": ["user1", "eve"]}))), ["/tags/1"]);
}
