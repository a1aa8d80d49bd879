//! Turns checked [`Json`] into the handler's type, and says where a type's own checks refuse it.

use std::slice;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess,
    Unexpected, VariantAccess, Visitor,
};

use super::{Entry, Json, Path, ReadError, Role, Target};
use crate::text::to_json;

/// The name under which serde_json's `RawValue` asks for its text.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

type Result<T> = std::result::Result<T, ReadError>;

impl Json<'_> {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Reader::new(self))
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
            Json::Unreadable => visitor.visit_bytes(&[0xff]),
        }
    }

    read_only!((Json::Number { value, .. }, _), visitor => match (value.as_u64(), value.as_i64()) {
        (Some(value), _) => visitor.visit_u64(value),
        (_, Some(value)) => visitor.visit_i64(value),
        _ => visitor.visit_f64(value.as_f64().unwrap_or_default()),
    }; deserialize_f32() deserialize_f64()
       deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
       deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64());

    // Past 64 bits, an integer stays the text that it came as.
    fn deserialize_i128<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.json {
            Json::Text(digits) => Key(digits, false).deserialize_i128(visitor),
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_u128<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.json {
            Json::Text(digits) => Key(digits, false).deserialize_u128(visitor),
            _ => self.deserialize_f64(visitor),
        }
    }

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

    // Inlined, so that the comparison folds away.
    #[inline(always)]
    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value> {
        if matches!(name.as_bytes(), [b'$', ..]) && name == RAW_VALUE {
            let raw =
                (!matches!(self.json, Json::Unreadable)).then(|| (RAW_VALUE, to_json(self.json)));
            return visitor.visit_map(de::value::MapDeserializer::new(raw.into_iter()));
        }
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
    fn advance(&mut self) -> Option<Key<'a>> {
        let entry = self.all.get(self.next)?;
        // The second copy is read plainly, or nested maps would double at every level.
        let probe = self.probe.filter(|_| !self.offered_once);
        self.offered_once =
            probe.is_some_and(|wanted| entry.role.get() == Role::Stray && wanted(&entry.key));
        self.next += usize::from(!self.offered_once);
        self.current = Some((&entry.key, Reader { json: &entry.value, probe }));
        Some(Key(&entry.key, entry.scalar_key))
    }

    fn take_value(&mut self, target: Target) -> (&'a str, Reader<'a>) {
        let (key, reader) = self.current.take().unwrap_or(("", Reader::new(&Json::Null)));
        if let Json::Unreadable = reader.json {
            target.note();
        }
        (key, reader)
    }
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(key) = self.advance() else { return Ok(None) };
        let read = seed.deserialize(key);
        read.map(Some).map_err(|error| error.under(Path::Key(&Path::Root, key.0)))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, reader) = self.take_value(Target::of::<S::Value>());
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
        Ok((seed.deserialize(Key(self.name, false))?, self))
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

/// An object's key, which a map may want as a number or a unit variant. The flag offers it as a
/// scalar unasked.
#[derive(Clone, Copy)]
struct Key<'a>(&'a str, bool);

impl<'a> Key<'a> {
    /// `01` and `1` would otherwise overwrite each other.
    fn scalar(self) -> Option<Json<'a>> {
        Json::parse(self.0).ok().filter(|_| self.0 != "-0")
    }
}

macro_rules! parse_key {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            match self.0.parse() {
                Ok(key) if self.scalar().is_some() => visitor.$visit(key),
                _ => Err(de::Error::invalid_type(Unexpected::Unit, &visitor)),
            }
        }
    )*};
}

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        // A plain struct's field names take a byte, and need no code for the rest.
        if size_of::<V::Value>() > 1 && self.1 {
            match (self.scalar(), self.0.parse(), self.0.parse()) {
                (Some(Json::Bool(key)), ..) => return visitor.visit_bool(key),
                (Some(_), Ok(key), _) => return visitor.visit_u64(key),
                (Some(_), _, Ok(key)) => return visitor.visit_i64(key),
                _ => {}
            }
        }
        self.deserialize_str(visitor)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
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
        f32 f64 char bytes byte_buf option unit unit_struct seq tuple tuple_struct map
        struct identifier ignored_any
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
