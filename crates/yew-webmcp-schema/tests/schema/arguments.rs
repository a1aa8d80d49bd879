//! Checking and repairing arguments for derived schemas.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use yew_webmcp_schema::InputSchema;

use crate::{
    issues, paths, read,
    types::{Edit, Search, Sort, Tree},
    value,
};

#[test]
fn slightly_wrong_arguments_are_repaired_and_noted() {
    let sent = r#"{"query":"007","sort":"Newest","maxPrice":"2.5","page":null}"#;
    let mut repairs = Vec::new();
    let search: Search = InputSchema::derive::<Search>().unwrap().read(sent, &mut repairs).unwrap();
    assert_eq!(
        search,
        Search { query: "007".into(), sort: Sort::Newest, max_price: Some(2.5), page: 1 }
    );
    let paths: Vec<_> = repairs.iter().map(|repair| repair.path.as_str()).collect();
    assert_eq!(paths, ["/max_price", "/page", "/sort", "/max_price"]);
}

#[test]
fn repairs_reach_any_depth() {
    assert_eq!(value(json!("true")), Ok(true));
    assert_eq!(value(json!(r#"[1,"2"]"#)), Ok(vec![1, 2]));
    let edits = value(json!([r#"{"Action":"MOVE","x":"1","y":2.0}"#]));
    assert_eq!(edits, Ok(vec![Edit::Move { x: 1, y: 2 }]));
    assert_eq!(value(json!({"a": ["1", null]})), Ok(BTreeMap::from([('a', vec![Some(1), None])])));
}

#[test]
fn lossy_readings_are_refused() {
    for sent in [
        json!("abc"),
        json!(4.5),
        json!(-1),
        json!("4.5"),
        json!("007"),
        json!("1.00000000000000000001"),
        json!(""),
        json!(true),
        json!(1u64 << 32),
    ] {
        assert_eq!(paths(value::<u32>(sent)), ["/value"]);
    }
    assert_eq!(paths(value::<String>(json!(5))), ["/value"]);
    assert_eq!(paths(value::<f32>(json!(1e300))), ["/value"]);
    assert_eq!(paths(read::<Search>(json!({"query": "", "maxPrice": 1, "MaxPrice": 2}))).len(), 2);
}

#[test]
fn large_integers_travel_as_strings() {
    assert_eq!(value(json!((1u64 << 53) - 1)), Ok((1u64 << 53) - 1));
    assert_eq!(value(json!(u64::MAX.to_string())), Ok(u64::MAX));
    assert_eq!(value(json!(i64::MIN.to_string())), Ok(i64::MIN));
    assert_eq!(
        issues(value::<u64>(json!(1u64 << 53))),
        ["/value: Is beyond 2^53, so it may have been rounded. Send its digits as a string."]
    );
    assert!(value::<u64>(json!("18446744073709551616")).is_err());
    assert!(value::<u64>(json!("9007199254740993.0")).is_err());
    assert_eq!(value(json!(1e20)), Ok(1e20));
}

#[test]
fn floats_arrive_exactly() {
    let mut rng = fastrand::Rng::with_seed(1);
    let floats: Vec<_> = (0..2_000)
        .map(|i| (format!("1\"{i}\\"), i, rng.f64() * 10f64.powi(rng.i32(-40..40))))
        .collect();
    assert_eq!(value(json!(floats)), Ok(floats));
    // People write few digits, and those take a shorter way.
    let short = |_| {
        let digits = rng.i64(..) % 10_i64.pow(rng.u32(1..18));
        format!("{digits}e-{}", rng.u8(0..16)).parse::<f64>().unwrap()
    };
    let floats: Vec<_> = (0..20_000).map(short).collect();
    assert_eq!(value(json!(floats)), Ok(floats));
}

#[test]
fn a_refusal_lists_every_fault_and_the_way_out() {
    assert_eq!(
        issues(read::<Search>(json!({"qurey": "mug", "sort": "nwest", "page": 99}))),
        [
            "/query: Is required, and must be a string.",
            "/page: Must be an integer from 1 up to 10; got 99. It may be left out.",
            r#"/qurey: Unknown key. Did you mean "query"? The keys are "max_price", "page", "query", "sort"."#,
            r#"/sort: Must be one of "best_match", "newest"; got "nwest". Did you mean "newest"? It may be left out."#,
        ]
    );
    assert_eq!(
        issues(read::<Search>(json!([1]))),
        [": Must be an object; got a list of length 1."]
    );
    assert_eq!(
        issues(read::<()>(json!({"a/b~": 1}))),
        ["/a~1b~0: Unknown key. Send no keys here."]
    );
}

#[test]
fn a_merged_enum_is_checked_by_its_variant() {
    let nulls_for_others = json!({"action": "rename", "name": "a", "x": null, "y": null});
    assert_eq!(read(nulls_for_others), Ok(Edit::Rename { name: "a".into() }));
    assert_eq!(
        paths(read::<Edit>(json!({"action": "move", "x": 101, "name": "a"}))),
        ["/y", "/name", "/x"]
    );
    assert_eq!(
        issues(read::<Edit>(json!({"action": "remove"}))),
        [r#"/action: Must be one of "move", "rename", "delete"; got "remove"."#]
    );
    assert_eq!(paths(read::<Edit>(json!({}))), ["/action"]);
}

#[test]
fn every_enum_tagging() {
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    enum External {
        Stop,
        Wait(u8),
        Go { speed: u8 },
    }
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    #[serde(tag = "t", content = "c")]
    enum Adjacent {
        Pair(u8, bool),
        Nothing,
    }
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    #[serde(untagged)]
    enum Untagged {
        Number(u8),
        Flag(bool),
        Sized { max_width: u8 },
    }
    assert_eq!(value(json!("stop")), Ok(External::Stop));
    assert_eq!(value(json!({"wait": "3"})), Ok(External::Wait(3)));
    assert_eq!(paths(value::<External>(json!({"Go": {"speed": 256}}))), ["/value/Go/speed"]);
    assert_eq!(read(json!({"t": "pair", "c": ["1", "true"]})), Ok(Adjacent::Pair(1, true)));
    assert_eq!(read(json!({"t": "Nothing", "c": null})), Ok(Adjacent::Nothing));
    assert_eq!(value(json!("7")), Ok(Untagged::Number(7)));
    assert_eq!(value(json!({"maxWidth": 7})), Ok(Untagged::Sized { max_width: 7 }));
    assert_eq!(
        issues(value::<Untagged>(json!("wide"))),
        [
            r#"/value: Must be an integer from 0 up to 255, or true or false, or an object with "max_width"; got "wide"."#
        ]
    );
}

#[test]
fn flattened_parts_keep_their_rules() {
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    #[serde(rename_all = "camelCase")]
    struct Input {
        shape_id: Option<u8>,
        #[serde(flatten)]
        edit: Edit,
    }
    let input = read(json!({"shape_id": "1", "action": "move", "X": 1, "y": 2}));
    assert_eq!(input, Ok(Input { shape_id: Some(1), edit: Edit::Move { x: 1, y: 2 } }));
    assert_eq!(paths(read::<Input>(json!({"action": "delete", "shap": 1}))), ["/shap"]);
    assert_eq!(paths(read::<Input>(json!({"action": "move", "X": 101, "y": 2}))), ["/x"]);
}

#[test]
fn an_alias_is_accepted_under_its_fields_constraints() {
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields)]
    struct Line {
        #[serde(alias = "qty")]
        #[schemars(range(max = 10))]
        quantity: u32,
    }
    assert_eq!(
        value(json!([{"qty": 1}, {"qty": 2}])),
        Ok(vec![Line { quantity: 1 }, Line { quantity: 2 }])
    );
    assert_eq!(paths(read::<Line>(json!({"qty": 99}))), ["/quantity"]);
    assert!(read::<Line>(json!({"qty": 99, "quantity": 1})).is_err());
    assert_eq!(read(json!({"action": "move", "left": 1, "y": 2})), Ok(Edit::Move { x: 1, y: 2 }));
    assert_eq!(paths(read::<Edit>(json!({"action": "move", "left": 101, "y": 2}))), ["/x"]);
}

#[test]
fn an_alias_cannot_hide_among_a_flattened_maps_keys() {
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Limited {
        #[serde(alias = "qty")]
        #[schemars(range(max = 10))]
        quantity: Option<u32>,
    }
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Open {
        #[serde(flatten)]
        limited: Limited,
        #[serde(flatten)]
        extra: BTreeMap<String, Value>,
    }
    assert_eq!(paths(read::<Open>(json!({"qty": 99}))), ["/quantity"]);
    assert_eq!(paths(read::<Open>(json!({"qty": 99, "colour": "red"}))), ["/quantity"]);
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    #[serde(untagged)]
    enum Hidden {
        Open(Open),
        Flag(bool),
    }
    assert_eq!(paths(value::<Hidden>(json!({"qty": 99}))), ["/value"]);
    assert_eq!(read::<Open>(json!({"qty": 2})).unwrap().limited.quantity, Some(2));
    assert_eq!(read::<Open>(json!({"colour": "red"})).unwrap().extra["colour"], "red");
}

#[test]
fn each_schemars_constraint_is_enforced() {
    #[derive(Debug, Deserialize, JsonSchema)]
    #[expect(dead_code)]
    struct Input {
        #[schemars(length(min = 2, max = 3))]
        length: Option<String>,
        #[schemars(length(equal = 1), inner(range(max = 5)))]
        inner: Option<Vec<u8>>,
        #[schemars(regex(pattern = r"^[\w-.]+$"))]
        pattern: Option<String>,
        #[schemars(contains(pattern = "a.b"))]
        contains: Option<String>,
        #[schemars(email)]
        email: Option<String>,
        #[schemars(url)]
        url: Option<String>,
        #[schemars(ip)]
        ip: Option<String>,
        #[schemars(extend("multipleOf" = 0.01))]
        price: Option<f64>,
        #[schemars(required)]
        required: Option<bool>,
    }
    for (key, good, bad) in [
        ("length", json!("🍕🍕🍕"), json!("a")),
        ("inner", json!([5]), json!([6])),
        ("inner", json!([5]), json!([])),
        ("pattern", json!("a-b.c"), json!("a b")),
        ("contains", json!("xa.bx"), json!("axb")),
        ("email", json!("a@example.com"), json!("a@")),
        ("url", json!("https://example.com/a%20b"), json!("example.com")),
        ("ip", json!("::1"), json!("1.2.3")),
        ("price", json!(19.99), json!(19.995)),
        ("required", json!(false), json!(null)),
    ] {
        let with = |value| {
            let mut arguments = json!({"required": true});
            arguments[key] = value;
            read::<Input>(arguments)
        };
        assert!(with(good).is_ok(), "{key}");
        assert!(paths(with(bad))[0].starts_with(&format!("/{key}")), "{key}");
    }
}

#[test]
fn collections_and_library_types() {
    assert_eq!(
        issues(value::<BTreeSet<u8>>(json!([1, 2, "1"]))),
        ["/value/2: Repeats item 0; all must differ."]
    );
    assert_eq!(value(json!({"7": "true"})), Ok(BTreeMap::from([(7u8, true)])));
    for key in ["x", "300", "07"] {
        assert_eq!(
            paths(value::<BTreeMap<u8, bool>>(json!({key: true}))),
            [format!("/value/{key}")]
        );
    }
    assert!(value::<BTreeMap<i8, bool>>(json!({"0": true, "-0": false})).is_err());
    assert_eq!(value(json!("09:30")), Ok(chrono::NaiveTime::from_hms_opt(9, 30, 0).unwrap()));
    assert!(value::<(u8, bool)>(json!([1, true, 2])).is_err());
    assert_eq!(value(json!({"any": ["5", null]})), Ok(json!({"any": ["5", null]})));
    assert_eq!(
        value(json!("2028-02-29")),
        Ok(chrono::NaiveDate::from_ymd_opt(2028, 2, 29).unwrap())
    );
    assert!(value::<chrono::DateTime<chrono::Utc>>(json!("2030-01-31T09:30:00+01:00")).is_ok());
    assert!(value::<chrono::NaiveDateTime>(json!("2030-01-31T09:30:00")).is_ok());
    assert_eq!(value(json!(uuid::Uuid::max())), Ok(uuid::Uuid::max()));
    let tree =
        json!({"name": "a", "children": [{"name": "b", "children": [{"name": "too long"}]}]});
    assert_eq!(paths(read::<Tree>(tree)), ["/children/0/children/0/name"]);
}

#[test]
fn a_types_own_refusal_has_a_path() {
    #[derive(Debug, Deserialize, JsonSchema)]
    #[serde(try_from = "u8")]
    struct Even;
    impl TryFrom<u8> for Even {
        type Error = &'static str;
        fn try_from(number: u8) -> Result<Self, Self::Error> {
            number.is_multiple_of(2).then_some(Even).ok_or("Must be even.")
        }
    }
    assert_eq!(issues(value::<Vec<Even>>(json!([2, 3]))), ["/value/1: Must be even."]);
}

#[test]
fn defaults_come_from_serde_first() {
    use std::sync::atomic::{AtomicU32, Ordering};
    fn fresh() -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }
    #[derive(Deserialize, JsonSchema)]
    struct Computed {
        #[serde(default = "fresh")]
        id: u32,
        #[schemars(extend("default" = 5))]
        limit: Option<u8>,
    }
    let schema = InputSchema::derive::<Computed>().unwrap();
    let [first, second] = [(); 2].map(|()| schema.read::<Computed>("{}", &mut Vec::new()).unwrap());
    assert_ne!(first.id, second.id);
    assert_eq!(first.limit, Some(5));

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct SchemaOnly {
        #[schemars(default)]
        flag: bool,
    }
    assert_eq!(read(json!({})), Ok(SchemaOnly { flag: false }));
}

#[test]
fn an_optional_flattened_enum_reports_its_own_fault() {
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Input {
        #[serde(flatten)]
        edit: Option<Edit>,
    }
    assert_eq!(paths(read::<Input>(json!({"action": "move", "x": 101, "y": 2}))), ["/x"]);
    assert_eq!(
        read(json!({"action": "move", "x": "1", "y": 2})),
        Ok(Input { edit: Some(Edit::Move { x: 1, y: 2 }) })
    );
    assert_eq!(read(json!({})), Ok(Input { edit: None }));
}

#[test]
fn another_variants_default_reads_as_absent() {
    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    #[serde(tag = "op")]
    enum Op {
        Copy {
            #[serde(default)]
            force: bool,
        },
        List,
    }
    assert_eq!(read(json!({"op": "List", "force": false})), Ok(Op::List));
    assert_eq!(paths(read::<Op>(json!({"op": "List", "force": true}))), ["/force"]);
}
