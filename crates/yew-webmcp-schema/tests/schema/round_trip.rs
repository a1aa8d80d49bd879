//! Seeded values of many derived types, with plain serde as the judge.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
    net::IpAddr,
    num::NonZeroI32,
    time::Duration,
};

use chrono::{DateTime, NaiveDate, Utc};
use fastrand::Rng;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use url::Url;
use uuid::Uuid;
use yew_webmcp_schema::{InputSchema, Reply};

trait Any {
    fn any(rng: &mut Rng) -> Self;
}

fn any<T: Any>(rng: &mut Rng) -> T {
    T::any(rng)
}

macro_rules! any {
    ($rng:ident; $($(<$($parameter:ident),*>)? for $type:ty = $make:expr;)*) => {$(
        impl$(<$($parameter: Any + Ord),*>)? Any for $type {
            fn any($rng: &mut Rng) -> Self { $make }
        }
    )*};
}

macro_rules! inputs {
    ($($item:item)*) => {$(
        #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)] $item
    )*};
}

inputs! {
    #[serde(rename_all = "kebab-case")]
    enum Level {
        /// Soon.
        VeryHigh,
        Low,
    }
    enum External<T> { Unit, New(T), Pair(i32, T), Fields { inner: T } }
    #[serde(tag = "type")]
    enum Internal<T> { Unit, Fields { inner: T } }
    #[serde(tag = "t", content = "c")]
    enum Adjacent<T> { Unit, New(T) }
    #[serde(untagged)]
    enum Untagged<T> { Flag(bool), Left { id: i32, left: T }, Right { right: i32 } }
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    struct Plain<T> { #[serde(alias = "v")] the_value: T }
    struct Group<T> { id: i32, member: T }
    struct Flat<T> { #[serde(flatten)] group: Option<Group<T>>, #[serde(flatten)] level: Level }
    #[serde(transparent)]
    struct Name(String);
    struct Patch {
        #[serde(default, skip_serializing_if = "Option::is_none", with = "serde_with::rust::double_option")]
        #[schemars(with = "Option<Level>")]
        level: Option<Option<Level>>,
        #[serde(default = "five")]
        limit: Option<i32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        children: Vec<Patch>,
    }
}

fn five() -> Option<i32> {
    Some(5)
}

any! { r;
    for bool = r.bool();
    for i32 = r.i32(..) >> r.u8(..32);
    for String = ["", "null", "5", "a, b", "é\"\n", "[1]"][r.usize(..6)].into();
    for char = r.char('a'..='🍕');
    for NonZeroI32 = NonZeroI32::new(r.i32(..) | 1).unwrap();
    for Uuid = Uuid::from_u128(r.u128(..));
    for Url = format!("https://a.example/{}?q=a|b", r.char('a'..='ü')).parse().unwrap();
    for Decimal = Decimal::new(r.i64(..), r.u32(..20));
    for DateTime<Utc> = DateTime::from_timestamp(r.i64(0..1 << 32), r.u32(..1_000)).unwrap();
    for NaiveDate = any::<DateTime<Utc>>(r).date_naive();
    for IpAddr = if r.bool() { r.u32(..).to_be_bytes().into() } else { r.u128(..).to_be_bytes().into() };
    for Duration = Duration::from_nanos(r.u64(..));
    for Name = Name(any(r));
    for Level = if r.bool() { Level::VeryHigh } else { Level::Low };
    for Patch = Patch { level: any(r), limit: any(r), children: (0..r.u8(..4) / 3).map(|_| any(r)).collect() };
    <T> for Option<T> = r.bool().then(|| any(r));
    <T> for Vec<T> = (0..r.u8(..3)).map(|_| any(r)).collect();
    <T> for BTreeSet<T> = any::<Vec<T>>(r).into_iter().collect();
    <A, B> for (A, B) = (any(r), any(r));
    <K, V> for BTreeMap<K, V> = any::<Vec<(K, V)>>(r).into_iter().collect();
    <T> for Plain<T> = Plain { the_value: any(r) };
    <T> for Group<T> = Group { id: any(r), member: any(r) };
    <T> for Flat<T> = Flat { group: any(r), level: any(r) };
    <T> for Internal<T> = if r.bool() { Self::Unit } else { Self::Fields { inner: any(r) } };
    <T> for Adjacent<T> = if r.bool() { Self::Unit } else { Self::New(any(r)) };
    <T> for Untagged<T> = match r.u8(..3) { 0 => Self::Flag(any(r)), 1 => Self::Left { id: any(r), left: any(r) }, _ => Self::Right { right: any(r) } };
    <T> for External<T> = match r.u8(..4) { 0 => Self::Unit, 1 => Self::New(any(r)), 2 => Self::Pair(any(r), any(r)), _ => Self::Fields { inner: any(r) } };
}

/// Changes one place, as a careless agent might.
fn garble(value: &mut Value, rng: &mut Rng) {
    let inside = match value {
        Value::Array(items) => rng.choice(items.iter_mut()),
        Value::Object(fields) => rng.choice(fields.values_mut()),
        _ => None,
    };
    if let Some(inside) = inside.filter(|_| rng.u8(..5) > 0) {
        return garble(inside, rng);
    }
    let others =
        [json!(null), json!(""), json!("null"), json!(1), json!({}), json!(value.to_string())];
    *value = rng.choice(others).unwrap();
}

/// `has_scalar_keys` tells of maps that plain serde cannot read from its buffer.
fn holds<T>(has_scalar_keys: bool)
where
    T: Any + Debug + PartialEq + Serialize + DeserializeOwned + JsonSchema + 'static,
{
    let (schema, mut rng) = (InputSchema::derive::<T>().unwrap(), Rng::with_seed(12));
    for _ in 0..150 {
        let sent = T::any(&mut rng);
        let text = serde_json::to_string(&sent).unwrap();
        assert_eq!(Reply::new(&sent).unwrap().as_str(), text);
        assert_eq!(schema.read(&text, &mut Vec::new()), Ok(sent), "{text}");

        let mut garbled: Value = text.parse().unwrap();
        garble(&mut garbled, &mut rng);
        let mut ours = None;
        let repaired = schema.repaired(&garbled.to_string(), &mut |reader| {
            T::deserialize(reader).map(|read| ours = Some(read))
        });
        if let Some(repaired) = repaired.filter(|_| !has_scalar_keys) {
            assert_eq!(ours, serde_json::from_str(&repaired.to_string()).ok(), "{garbled}");
        }
    }
}

fn holds_everywhere<T>(has_scalar_keys: bool)
where
    T: Any + Debug + Ord + Serialize + DeserializeOwned + JsonSchema + 'static,
{
    holds::<Plain<T>>(false);
    holds::<Plain<(External<T>, Adjacent<T>)>>(false);
    holds::<Internal<T>>(has_scalar_keys);
    holds::<Plain<Untagged<T>>>(has_scalar_keys);
    holds::<Flat<T>>(has_scalar_keys);
}

#[test]
fn every_value_arrives_as_it_was_sent() {
    holds_everywhere::<Option<Name>>(false);
    holds_everywhere::<Patch>(false);
    holds_everywhere::<((Uuid, Url), (Decimal, (DateTime<Utc>, NaiveDate)))>(false);
    holds_everywhere::<((char, NonZeroI32), (IpAddr, Duration))>(false);
    holds_everywhere::<(BTreeSet<Level>, BTreeMap<Level, Option<String>>)>(false);
    holds_everywhere::<BTreeMap<i32, Vec<Option<bool>>>>(true);
}
