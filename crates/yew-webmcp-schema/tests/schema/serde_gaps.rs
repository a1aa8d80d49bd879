//! Where serde reads a type otherwise than its schema suggests.

use std::{cell::Cell, collections::BTreeMap, net::SocketAddr, num::NonZeroI32};

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json, value::RawValue};
use serde_with::rust::double_option;
use url::Url;
use uuid::Uuid;
use yew_webmcp_schema::{InputSchema, SchemaError};

use crate::{
    issues, paths, published, read,
    types::{Edit, One},
    value,
};

macro_rules! inputs {
    ($($item:item)*) => {$(#[derive(Debug, PartialEq, Deserialize, JsonSchema)] $item)*};
}

inputs! {
    #[serde(tag = "type")]
    enum Tagged<T> { Set { inner: T } }
    struct Flat<T> { #[serde(flatten)] inner: T }
}

#[test]
fn a_computed_default_is_fresh_and_unpublished() {
    thread_local!(static NEXT: Cell<u32> = const { Cell::new(0) });
    thread_local!(static USER: Cell<u32> = const { Cell::new(1) });
    fn id() -> Option<u32> {
        Some(NEXT.replace(NEXT.get() + 1))
    }
    fn user() -> Option<u32> {
        Some(USER.get())
    }
    fn today() -> String {
        "2030-01-31".into()
    }
    inputs!(
        struct Input {
            #[serde(default = "id")]
            id: Option<u32>,
            #[serde(default = "user")]
            user: Option<u32>,
            #[serde(default = "today")]
            day: String,
        }
    );
    let schema = InputSchema::derive::<Input>().unwrap();
    let fields = &schema.to_value()["properties"];
    assert_eq!((fields["id"].get("default"), &fields["day"]), (None, &json!({"type": "string"})));
    USER.set(2);
    let [a, b, null] = ["{}", "{}", r#"{"user":null}"#]
        .map(|sent| schema.read::<Input>(sent, &mut Vec::new()).unwrap());
    assert_ne!(a.id, b.id);
    assert_eq!((a.user, null.user), (Some(2), None));
}

#[test]
fn null_clears_a_patch_field_and_blank_text_does_not() {
    inputs!(
        struct Patch {
            #[serde(
                default,
                deserialize_with = "double_option::deserialize",
                skip_serializing_if = "Option::is_none"
            )]
            due: Option<Option<i32>>,
            plain: Option<i32>,
        }
    );
    for (sent, due) in [
        (json!(null), Some(None)),
        (json!("null"), None),
        (json!(""), None),
        (json!(1), Some(Some(1))),
    ] {
        let (sent, patch) = (json!({"due": sent, "plain": null}), || Patch { due, plain: None });
        assert_eq!(read(sent.clone()), Ok(patch()));
        assert_eq!(read(sent.clone()), Ok(Flat { inner: patch() }));
        assert_eq!(read(json!({"type": "Set", "inner": sent})), Ok(Tagged::Set { inner: patch() }));
    }
    let expected = json!({"due": {"type": ["integer", "null"]}, "plain": {"type": "integer"}});
    assert_eq!(published::<Patch>()["properties"], expected);
    assert_eq!(published::<Flat<Patch>>()["properties"], expected);
    assert_eq!(published::<Flat<Option<Patch>>>()["properties"]["plain"], expected["plain"]);
}

#[test]
fn an_option_with_its_own_reader_can_be_none() {
    fn same<'a, D: Deserializer<'a>>(from: D) -> Result<Option<u64>, D::Error> {
        Option::deserialize(from)
    }
    inputs!(
        struct Input {
            #[serde(deserialize_with = "same")]
            o: Option<u64>,
        }
    );
    for sent in [json!({}), json!({"o": null})] {
        assert_eq!(read(sent.clone()), Ok(Input { o: None }));
        assert_eq!(
            read(json!({"type": "Set", "inner": sent})),
            Ok(Tagged::Set { inner: Input { o: None } })
        );
        // No address can be made up, so this is found out only during the call.
        assert!(value::<(SocketAddr, Input)>(json!(["192.0.2.1:1", sent])).is_ok());
    }
}

#[test]
fn limits_hold_exactly_for_decimals_and_floats() {
    inputs!(
        struct Input {
            #[schemars(range(min = 0, max = 10000), extend("multipleOf" = 0.05))]
            cost: Option<Decimal>,
            #[schemars(range(min = 0.1f32, max = 0.7f32))]
            ratio: Option<f32>,
            #[schemars(range(min = 0.1f32))]
            wide: Option<f64>,
        }
    );
    for cost in ["0", "-0.0", "10000.00", "1e4", "0.15"] {
        assert!(read::<Input>(json!({"cost": cost})).is_ok(), "{cost}");
    }
    for cost in ["-5", "99999", "10000.00000000000000000001", "2e4", "0.16"] {
        assert_eq!(paths(read::<Input>(json!({"cost": cost}))), ["/cost"]);
    }
    for ratio in [json!(0.1), json!(0.7), json!(0.1f32), json!(0.7f32)] {
        assert!(read::<Input>(json!({"ratio": ratio, "wide": 0.1})).is_ok(), "{ratio}");
    }
    assert_eq!(published::<Input>()["properties"]["ratio"]["minimum"], 0.1);
    assert_eq!(paths(value::<Decimal>(json!(u64::MAX))), ["/value"]);
    assert_eq!(value(json!(u128::MAX.to_string())), Ok(u128::MAX));
    assert_eq!(value(json!(i128::MIN.to_string())), Ok(i128::MIN));
}

#[test]
fn untagged_variants_arrive_as_matched_or_the_tool_fails() {
    macro_rules! failure {
        ($($variants:tt)*) => {{
            inputs!(#[serde(untagged)] enum Untagged { $($variants)* });
            InputSchema::derive::<One<Untagged>>().err()
        }};
    }
    inputs!(
        struct Point {
            x: i32,
            y: i32,
        }
    );
    let lost = Some(SchemaError::ShadowedField("b".into()));
    assert_eq!(failure!(A { a: f64 }, B { a: i64, b: String }), lost);
    assert_eq!(failure!(A { a: String }, B { a: Uuid, b: u8 }), lost);
    assert_eq!(failure!(A {}, B { b: u8 }), lost);
    let mistaken = Some(SchemaError::ShadowedVariant("value".into()));
    assert_eq!(
        failure!(
            A {
                #[schemars(range(max = 9))]
                a: u32
            },
            B { a: u32 }
        ),
        mistaken
    );
    assert_eq!(
        failure!(
            A(
                #[schemars(email)]
                String
            ),
            B(String)
        ),
        mistaken
    );
    assert_eq!(failure!(A(Point), B(Vec<i32>)), mistaken);
    assert_eq!(failure!(A(Uuid), B(Url), C(char), D(Decimal), E(String)), None);
    assert_eq!(failure!(A(NonZeroI32), B(u8), C(f64), D(Edit), E(Point), F(Vec<Point>)), None);

    inputs!(
        #[serde(untagged)]
        enum Link {
            Full { url: Url, n: u8 },
            Short { n: u8 },
        }
    );
    assert_eq!(value(json!({"n": 1})), Ok(Link::Short { n: 1 }));
    assert!(
        issues(value::<Link>(json!({"n": 1, "url": "https://"})))[0]
            .contains(r#""url" would be lost"#)
    );
}

#[test]
fn a_flattened_option_is_whole_or_absent() {
    inputs! {
        struct Address { street: String, city: String, site: Option<Url> }
        struct Server { at: SocketAddr, name: String }
        struct Input { id: u8, #[serde(flatten)] address: Option<Address>, #[serde(flatten)] server: Option<Server> }
    }
    assert_eq!(
        read(json!({"id": 1, "city": null, "site": null})),
        Ok(Input { id: 1, address: None, server: None })
    );
    assert_eq!(paths(read::<Input>(json!({"id": 1, "street": "a"}))), ["/city"]);
    assert_eq!(
        paths(read::<Input>(json!({"id": 1, "site": "https://a.example"}))),
        ["/street", "/city"]
    );
    assert_eq!(paths(read::<Input>(json!({"id": 1, "at": "192.0.2.1:1"}))), ["/name"]);
    assert!(
        read::<Input>(json!({"id": 1, "street": "a", "city": "b", "site": "https://"})).is_err()
    );
    let rows = vec![json!({"id": 1, "at": "192.0.2.1:1", "name": "a"}); 2_000];
    assert!(value::<Vec<Input>>(json!(rows)).unwrap().iter().all(|row| row.server.is_some()));
}

#[test]
fn what_serde_buffers_is_read_or_the_tool_fails() {
    let map = || BTreeMap::from([(-1, 2)]);
    assert_eq!(read(json!({"type": "Set", "inner": {"-1": 2}})), Ok(Tagged::Set { inner: map() }));
    assert_eq!(read(json!({"-1": 2})), Ok(Flat { inner: map() }));
    assert_eq!(
        read(json!({"value": {"true": 2}})),
        Ok(Flat { inner: One { value: BTreeMap::from([(true, 2)]) } })
    );
    let unreadable = Some(SchemaError::Unreadable("inner".into()));
    assert_eq!(InputSchema::derive::<Tagged<u128>>().err(), unreadable);
    assert_eq!(InputSchema::derive::<Tagged<Box<RawValue>>>().err(), unreadable);
    assert_eq!(value::<Box<RawValue>>(json!({"a": [1]})).unwrap().get(), r#"{"a":[1]}"#);
}

#[test]
fn documented_enums_keep_their_order_and_keys() {
    inputs!(
        #[derive(Eq, PartialOrd, Ord)]
        enum Level {
            /// Soon.
            High,
            Mid,
            /// Later.
            Low,
        }
    );
    assert_eq!(
        published::<One<Level>>()["properties"]["value"]["enum"],
        json!(["High", "Mid", "Low"])
    );
    let map = &published::<One<BTreeMap<Level, i32>>>()["properties"]["value"];
    assert_eq!(
        (map["properties"].as_object().unwrap().len(), &map["additionalProperties"]),
        (3, &json!(false))
    );
    assert_eq!(value(json!({"Low": null})), Ok(BTreeMap::from([(Level::Low, None::<u8>)])));
    assert_eq!(read(json!({"Low": null})), Ok(Flat { inner: Level::Low }));
    assert_eq!(read(json!({"Mid": null})), Ok(Flat { inner: Some(Level::Mid) }));
    assert_eq!(published::<One<NonZeroI32>>()["properties"]["value"].get("not"), None);
    assert_eq!(paths(value::<NonZeroI32>(json!(0))), ["/value"]);
}

#[test]
fn one_reading_is_taken_and_two_are_refused() {
    inputs!(
        struct Empty {}
    );
    assert_eq!(paths(value::<Empty>(json!({"a": 1}))), ["/value/a"]);
    for url in ["https://de.example/Köln", "https://a.example/?a=b|c"] {
        assert_eq!(value(json!(url)), Ok(Url::parse(url).unwrap()));
    }
    assert_eq!(value(json!("foo")), Ok(vec!["foo".to_owned()]));
    assert_eq!(value(json!("5")), Ok(vec![5]));
    for several in ["foo, bar", "a;b", "a\nb", "[a", ""] {
        assert_eq!(paths(value::<Vec<String>>(json!(several))), ["/value"]);
    }
    let nine = "2030-01-01T09:00:00Z".parse::<chrono::DateTime<chrono::Utc>>().unwrap();
    assert_eq!(value(json!("2030-01-01T09:00Z")), Ok(nine));
    for blank in ["", "null"] {
        assert_eq!(value(json!(blank)), Ok(None::<Vec<String>>));
        assert_eq!(value(json!(blank)), Ok(None::<SocketAddr>));
        assert_eq!(value(json!(blank)), Ok(None::<Url>));
        assert_eq!(value(json!(blank)), Ok(Some(blank.to_owned())));
    }
    assert_eq!(value(json!(null)), Ok(Value::Null));
    assert_eq!(
        issues(read::<Edit>(json!({"action": "delete", "x": 1}))),
        [r#"/x: This variant does not take this key. The keys are "action"."#]
    );
}
