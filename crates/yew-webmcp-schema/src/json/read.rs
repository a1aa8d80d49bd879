//! Turns checked [`Json`] into the handler's type, and says where a type's own checks refuse it.

use std::{fmt, slice};

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Expected, MapAccess,
    SeqAccess, Unexpected, VariantAccess, Visitor,
};

use super::{Entry, Json, Path, Role};
use crate::{Issue, text::clip};

type Result<T> = std::result::Result<T, ReadError>;

impl Json<'_> {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Reader::new(self))
    }
}

/// Why a type refused arguments that its schema took.
#[derive(Debug)]
pub struct ReadError(Box<Fault>);

#[derive(Debug, Default)]
struct Fault {
    issue_path: String,
    message: String,
    repeated_field: Option<&'static str>,
}

impl ReadError {
    fn new(message: String) -> Self {
        Self(Box::new(Fault { message, ..Fault::default() }))
    }

    fn under(mut self, step: Path) -> Self {
        self.0.issue_path.insert_str(0, &step.pointer());
        self
    }

    pub(crate) fn repeated_field(&self) -> Option<&'static str> {
        self.0.repeated_field
    }

    pub(crate) fn into_issue(self) -> Issue {
        Issue { path: self.0.issue_path, message: self.0.message }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for ReadError {}

// serde's defaults print the unexpected value, which links 8 kB of float formatting.
impl de::Error for ReadError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(clip(&message.to_string(), 400))
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::new(format!("Must be {expected}."))
    }

    fn invalid_value(sent: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(sent, expected)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new("Is required.".into()).under(Path::Key(&Path::Root, field))
    }

    fn duplicate_field(field: &'static str) -> Self {
        let mut error = Self::new(format!("Send \"{field}\" once, and under that name only."));
        error.0.repeated_field = Some(field);
        error
    }
}

/// Picks the stray keys to offer twice.
type Probe<'a> = &'a dyn Fn(&str) -> bool;

/// Checked arguments, as a serde `Deserializer`.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    json: &'a Json<'a>,
    probe: Option<Probe<'a>>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(json: &'a Json<'a>) -> Self {
        Self { json, probe: None }
    }

    /// Offers stray keys twice. Schemas do not show serde's aliases, but serde gives one away
    /// by complaining that its field was repeated.
    pub(crate) fn probing(json: &'a Json<'a>, probe: Probe<'a>) -> Self {
        Self { json, probe: Some(probe) }
    }

    fn entries(self, entries: &'a [Entry<'a>]) -> Entries<'a> {
        Entries { all: entries, next: 0, offered_once: false, current: None, probe: self.probe }
    }
}

/// Reads what a method asks for, and leaves the rest to the visitor's own complaint. Offering a
/// visitor only what it can take keeps the code for each input type small.
macro_rules! read_only {
    ($pattern:pat, $visitor:ident => $read:expr; $($method:ident($($extra:ty),*))*) => {$(
        fn $method<V: Visitor<'a>>(self, $(_: $extra,)* $visitor: V) -> Result<V::Value> {
            match (self.json, self) {
                $pattern => $read,
                _ => Err(de::Error::invalid_type(Unexpected::Unit, &$visitor)),
            }
        }
    )*};
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.json {
            Json::Null => visitor.visit_unit(),
            Json::Bool(value) => visitor.visit_bool(*value),
            Json::Number { .. } => self.deserialize_f64(visitor),
            Json::Text(text) => visitor.visit_borrowed_str(text),
            Json::List(_) => self.deserialize_seq(visitor),
            Json::Object(_) => self.deserialize_map(visitor),
        }
    }

    read_only!((Json::Number { value, .. }, _), visitor => match (value.as_u64(), value.as_i64()) {
        (Some(value), _) => visitor.visit_u64(value),
        (_, Some(value)) => visitor.visit_i64(value),
        _ => visitor.visit_f64(value.as_f64().unwrap_or_default()),
    }; deserialize_f32() deserialize_f64()
       deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
       deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128());

    read_only!((Json::Text(text), _), visitor => visitor.visit_borrowed_str(text);
        deserialize_char() deserialize_str() deserialize_string() deserialize_identifier());

    // A tool without input gets `{}`, and reads it as `()`.
    read_only!((Json::Null | Json::Object(_), _), visitor => visitor.visit_unit();
        deserialize_unit() deserialize_unit_struct(&'static str));

    read_only!((Json::List(items), reader), visitor => {
        visitor.visit_seq(Items { rest: items.iter(), index: 0, probe: reader.probe })
    }; deserialize_seq() deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize));

    read_only!((Json::Object(entries), reader), visitor => {
        visitor.visit_map(reader.entries(entries))
    }; deserialize_map() deserialize_struct(&'static str, &'static [&'static str]));

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.json {
            Json::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let (name, json) = match self.json {
            Json::Text(name) => (name, &Json::Null),
            Json::Object(entries) if entries.len() == 1 => (&entries[0].key, &entries[0].value),
            _ => return Err(de::Error::invalid_type(Unexpected::Unit, &visitor)),
        };
        visitor.visit_enum(Variant { name, content: Self { json, ..self } })
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! { <V: Visitor<'a>> bool bytes byte_buf }
}

struct Items<'a> {
    rest: slice::Iter<'a, Json<'a>>,
    index: usize,
    probe: Option<Probe<'a>>,
}

impl<'a> SeqAccess<'a> for Items<'a> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(json) = self.rest.next() else { return Ok(None) };
        let step = Path::Index(&Path::Root, self.index);
        self.index += 1;
        let item = seed.deserialize(Reader { json, probe: self.probe });
        item.map(Some).map_err(|error| error.under(step))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

struct Entries<'a> {
    all: &'a [Entry<'a>],
    next: usize,
    offered_once: bool,
    current: Option<(&'a str, Reader<'a>)>,
    probe: Option<Probe<'a>>,
}

impl<'a> Entries<'a> {
    fn advance(&mut self) -> Option<&'a str> {
        let entry = self.all.get(self.next)?;
        // The second copy is read plainly, or nested maps would double at every level.
        let probe = self.probe.filter(|_| !self.offered_once);
        self.offered_once =
            probe.is_some_and(|wanted| entry.role.get() == Role::Stray && wanted(&entry.key));
        self.next += usize::from(!self.offered_once);
        self.current = Some((&entry.key, Reader { json: &entry.value, probe }));
        Some(&entry.key)
    }
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(key) = self.advance() else { return Ok(None) };
        let read = seed.deserialize(Key(key));
        read.map(Some).map_err(|error| error.under(Path::Key(&Path::Root, key)))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, reader) = self.current.take().unwrap_or(("", Reader::new(&Json::Null)));
        seed.deserialize(reader).map_err(|error| error.under(Path::Key(&Path::Root, key)))
    }
}

struct Variant<'a> {
    name: &'a str,
    content: Reader<'a>,
}

impl<'a> Variant<'a> {
    fn locate<T>(&self, read: Result<T>) -> Result<T> {
        read.map_err(|error| error.under(Path::Key(&Path::Root, self.name)))
    }
}

impl<'a> EnumAccess<'a> for Variant<'a> {
    type Error = ReadError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(Key(self.name))?, self))
    }
}

impl<'a> VariantAccess<'a> for Variant<'a> {
    type Error = ReadError;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value> {
        self.locate(seed.deserialize(self.content))
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.locate(self.content.deserialize_seq(visitor))
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.locate(self.content.deserialize_map(visitor))
    }
}

/// An object's key, which a map may want as a number or a unit variant.
struct Key<'a>(&'a str);

macro_rules! parse_key {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            // `01` and `1` would otherwise overwrite each other.
            match self.0.parse() {
                Ok(key) if Json::parse(self.0).is_ok() && self.0 != "-0" => visitor.$visit(key),
                _ => Err(de::Error::invalid_type(Unexpected::Unit, &visitor)),
            }
        }
    )*};
}

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_borrowed_str(self.0)
    }

    parse_key! {
        deserialize_bool visit_bool
        deserialize_i8 visit_i8 deserialize_i16 visit_i16 deserialize_i32 visit_i32
        deserialize_i64 visit_i64 deserialize_i128 visit_i128
        deserialize_u8 visit_u8 deserialize_u16 visit_u16 deserialize_u32 visit_u32
        deserialize_u64 visit_u64 deserialize_u128 visit_u128
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(Variant { name: self.0, content: Reader::new(&Json::Null) })
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map
        struct identifier ignored_any
    }
}
