//! Each lint fires on its fault, and none on a well-written tool.

use serde_json::{Value, json};
use yew_webmcp_schema::lint::{self, LintKind, Subject};

fn tool<'a>(description: &'a str, input_schema: &'a Value) -> Subject<'a> {
    Subject { name: "search", description, input_schema, read_only: true, consequential: false }
}

fn kinds(subject: Subject) -> Vec<LintKind> {
    lint::tool(subject).iter().map(|lint| lint.kind).collect()
}

fn schema() -> Value {
    json!({"type": "object", "properties": {
        "query": {"type": "string", "description": "Words to look for."},
        "max_price": {"type": "integer", "minimum": 0, "maximum": 500, "description": "A ceiling; 0 finds gifts."},
        "sort": {"enum": ["new", "cheap"], "default": "new", "description": "The order.\nnew: Latest first.\ncheap: By price."},
    }})
}

#[test]
fn a_well_written_tool_is_quiet() {
    assert_eq!(kinds(tool("Finds new products that match a query.", &schema())), []);
    assert_eq!(kinds(tool("Lists everything.", &Value::Null)), []);
    assert_eq!(lint::result("short"), None);
}

#[test]
fn descriptions_do_not_repeat_the_schema() {
    for description in [
        "Takes max_price.",
        "Pass `query`.",
        "Sorts by new or cheap.",
        "The default is new.",
        "Up to 500.",
    ] {
        assert_eq!(kinds(tool(description, &schema())), [LintKind::RepeatsSchema], "{description}");
    }
    let mut schema = schema();
    schema["properties"]["sort"]["description"] = "Either new or cheap.".into();
    assert_eq!(kinds(tool("Finds.", &schema)), [LintKind::RepeatsSchema]);
}

#[test]
fn the_other_rules() {
    let with = |parameter: Value| {
        kinds(tool("Finds.", &json!({"type": "object", "properties": {"p": parameter}})))
    };
    assert_eq!(
        with(json!({"description": "P.", "items": {"properties": {"q": {}}}})),
        [LintKind::Undescribed]
    );
    assert_eq!(with(json!({"description": "p".repeat(151)})), [LintKind::OverBudget]);
    assert_eq!(with(json!({"description": "P.", "oneOf": [{}]})), [LintKind::Unportable]);
    assert_eq!(with(json!({"description": "P.", "type": "array"})), [LintKind::Unportable]);
    let plain = tool("Finds.", &Value::Null);
    assert_eq!(kinds(Subject { name: "shop.search", ..plain }), [LintKind::Unportable]);
    assert_eq!(kinds(Subject { name: &"n".repeat(31), ..plain }), [LintKind::OverBudget]);
    assert_eq!(kinds(Subject { description: &"d".repeat(501), ..plain }), [LintKind::OverBudget]);
    assert_eq!(kinds(Subject { consequential: true, ..plain }), [LintKind::Contradictory]);
    assert_eq!(lint::result(&"r".repeat(1_501)).unwrap().kind, LintKind::OverBudget);
}

#[test]
fn what_model_apis_refuse_is_unportable() {
    let with = |name: &str, mut parameter: Value| {
        parameter["description"] = "Something.".into();
        json!({"type": "object", "properties": {name: parameter}})
    };
    let nested = |levels| (1..levels).fold(with("a", json!({})), |inner, _| with("a", inner));
    for schema in [
        with("max-price", json!({})),
        with("größe", json!({})),
        with(&"a".repeat(65), json!({})),
        with("a", json!({"const": 1})),
        with("a", json!({"$ref": "#"})),
        nested(11),
    ] {
        assert_eq!(kinds(tool("Finds.", &schema)), [LintKind::Unportable], "{schema}");
    }
    assert_eq!(kinds(tool("Finds.", &nested(10))), []);
    let long = Subject { name: &"a".repeat(65), ..tool("Finds.", &Value::Null) };
    assert_eq!(kinds(long), [LintKind::OverBudget, LintKind::Unportable]);
}

#[test]
fn a_list_is_held_to_each_hosts_limits() {
    let over = |tools, bytes, changes| lint::list(&[], &lint::usage(tools, bytes, changes)).len();
    assert_eq!(
        [over(30, 65_536, 10), over(31, 0, 0), over(41, 0, 0), over(101, 0, 0)],
        [0, 1, 2, 3]
    );
    assert_eq!([over(1, 65_537, 0), over(1, 0, 11)], [1, 1]);
    let clashes = lint::list(&["cart.add", "cart_add", "where", "where"], &[]);
    assert!(
        matches!(&clashes[..], [lint] if lint.message.starts_with("`cart.add` and `cart_add`"))
    );
}

#[test]
fn an_unknown_keyword_or_format_is_named() {
    let mut schema = schema();
    schema["additional_properties"] = false.into();
    schema["properties"]["query"]["format"] = "json".into();
    let lints = lint::tool(tool("Finds.", &schema));
    assert_eq!(kinds(tool("Finds.", &schema)), [LintKind::Unenforced; 2]);
    assert!(lints.iter().any(|lint| lint.message.contains("`/properties/query/format`")));
}
