//! Arguments while they are checked.
//!
//! `serde_json::Value` would allocate every key and a tree for every object. This borrows from the
//! text, and carries the two facts that checking needs: which integers are exact, and which keys
//! the schema declares.

mod fault;
mod parse;
mod path;
mod read;
mod write;

use std::{
    borrow::Cow,
    cell::Cell,
    collections::HashMap,
    hash::{DefaultHasher, Hasher},
};

use serde::{Serialize, Serializer};
use serde_json::{Number, Value};

pub use fault::ReadError;
pub(crate) use fault::{Fault, Kind, Target, Trace, read_noting};
pub(crate) use parse::{MAX_LEVELS, ParseError, Source};
pub(crate) use path::Path;
pub use read::Reader;
pub(crate) use write::{WriteError, Writer};

use crate::text::{quote, same};

/// Past this, JavaScript's numbers no longer tell neighbouring integers apart.
pub(crate) const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

// With a narrower tag, each move copies the padding in pieces that stall the processor.
#[derive(Clone)]
#[repr(u32)]
pub(crate) enum Json<'a> {
    Null,
    Bool(bool),
    /// A whole number is always held as an integer, however it was written.
    Number {
        maybe_rounded: bool,
        value: Number,
    },
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    Object(Vec<Entry<'a>>),
    /// What no type can read. Put in a value's place, it shows whether serde looks there.
    Unreadable,
}

#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub value: Json<'a>,
    pub role: Cell<Role>,
    /// Whether serde is given the key as the number or boolean that it spells.
    pub scalar_key: bool,
}

/// What the checker made of a key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Unseen,
    Declared,
    /// In a struct, but not in its schema: a mistake, a flattened map's key, or a serde alias.
    Stray,
}

impl<'a> Entry<'a> {
    pub fn new(key: Cow<'a, str>, value: Json<'a>) -> Self {
        Self { key, value, role: Cell::new(Role::Unseen), scalar_key: false }
    }
}

impl<'a> Json<'a> {
    pub fn get(&self, key: &str) -> Option<&Json<'a>> {
        match self {
            Self::Object(entries) => entries.iter().find(|e| same(&e.key, key)).map(|e| &e.value),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// How a message names this value, in a few bytes.
    pub fn preview(&self) -> String {
        match self {
            Self::Null | Self::Unreadable => "null".into(),
            Self::Bool(true) => "true".into(),
            Self::Bool(false) => "false".into(),
            Self::Number { value, .. } => value.to_string(),
            Self::Text(text) if text.len() > 60 => {
                format!("{} ({} characters)", quote(text), text.chars().count())
            }
            Self::Text(text) => quote(text),
            Self::List(items) => format!("a list of length {}", items.len()),
            Self::Object(entries) => format!("an object of size {}", entries.len()),
        }
    }

    /// A hash that is equal for equal values, whatever the order of their keys.
    pub fn fingerprint(&self) -> u64 {
        match self {
            Self::Null | Self::Unreadable => hash(0, &[], 0),
            Self::Bool(value) => hash(1, &[], u64::from(*value)),
            Self::Number { value, .. } => hash(2, value.to_string().as_bytes(), 0),
            Self::Text(text) => hash(3, text.as_bytes(), 0),
            Self::List(items) => {
                items.iter().fold(4, |list, item| hash(list, &[], item.fingerprint()))
            }
            Self::Object(entries) => entries.iter().fold(5, |sum: u64, entry| {
                sum.wrapping_add(hash(6, entry.key.as_bytes(), entry.value.fingerprint()))
            }),
        }
    }

    pub fn repeats_a_key(&self) -> bool {
        match self {
            Self::List(items) => items.iter().any(Self::repeats_a_key),
            Self::Object(entries) => {
                let mut seen = HashMap::<u64, usize>::new();
                entries.iter().any(|entry| {
                    seen.insert(hash(0, entry.key.as_bytes(), 0), 0).is_some()
                        || entry.value.repeats_a_key()
                })
            }
            _ => false,
        }
    }

    /// A copy of a schema's constant.
    pub fn from_value(value: &Value) -> Json<'static> {
        let text = crate::text::to_json(value);
        Json::parse_owned(&text, MAX_LEVELS).unwrap_or(Json::Null)
    }
}

fn hash(before: u64, bytes: &[u8], after: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write_u64(before);
    hasher.write(bytes);
    hasher.write_u64(after);
    hasher.finish()
}

impl<'b> PartialEq<Json<'b>> for Json<'_> {
    fn eq(&self, other: &Json<'b>) -> bool {
        match (self, other) {
            (Self::Text(a), Json::Text(b)) => a == b,
            (Self::Text(_), _) | (_, Json::Text(_)) => false,
            (Self::Number { value: a, .. }, Json::Number { value: b, .. }) => a == b,
            (Self::List(a), Json::List(b)) => a == b,
            (Self::Object(a), Json::Object(b)) => {
                a.len() == b.len() && a.iter().all(|e| other.get(&e.key) == Some(&e.value))
            }
            (Self::Bool(a), Json::Bool(b)) => a == b,
            _ => self.is_null() && other.is_null(),
        }
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null | Self::Unreadable => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Number { value, .. } => value.serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Object(entries) => {
                serializer.collect_map(entries.iter().map(|e| (&e.key, &e.value)))
            }
        }
    }
}
