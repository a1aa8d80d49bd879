//! Builds [`Json`] from serde_json's parser.

use std::{borrow::Cow, cell::Cell, fmt};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::{Entry, Json, MAX_SAFE_INTEGER};
use crate::engine;

/// How many lists and objects may lie inside each other, the whole input included.
pub(crate) const MAX_LEVELS: usize = 128;

/// Who wrote the numbers in a text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// They have passed through JavaScript's floats.
    JavaScript,
    Exact,
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        Self::parse_from(text, Source::Exact, MAX_LEVELS)
    }

    pub fn parse_owned(text: &str, levels: usize) -> Option<Json<'static>> {
        Json::parse_from(text, Source::Exact, levels).ok().map(Json::into_owned)
    }

    pub fn parse_from(text: &'a str, source: Source, levels: usize) -> serde_json::Result<Self> {
        let literals = Literals { text, from: Cell::new(0), skipped: Cell::new(0), source };
        let mut parser = serde_json::Deserializer::from_str(text);
        let json = Builder { literals: &literals, levels }.deserialize(&mut parser)?;
        parser.end()?;
        Ok(json)
    }

    /// serde_json stops one level short of [`MAX_LEVELS`], so this hands it an object's keys and
    /// values one by one.
    pub fn parse_deep_object(text: &'a str, source: Source) -> Option<Self> {
        let inner = text.trim_ascii().strip_prefix('{')?;
        let (mut entries, mut key, mut start) = (Vec::new(), None, 0);
        let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
        for (at, byte) in inner.bytes().enumerate() {
            match byte {
                _ if std::mem::take(&mut escaped) => {}
                b'"' => in_string = !in_string,
                _ if in_string => escaped = byte == b'\\',
                b'[' | b'{' => depth += 1,
                b']' | b'}' if depth > 0 => depth -= 1,
                b':' | b',' | b'}' if depth == 0 => {
                    let piece = Self::parse_from(inner.get(start..at)?, source, MAX_LEVELS).ok()?;
                    start = at + 1;
                    match (byte, key.take(), piece) {
                        (b':', None, Self::Text(text)) => key = Some(text),
                        (b',' | b'}', Some(key), value) => entries.push(Entry::new(key, value)),
                        _ => return None,
                    }
                    if byte == b'}' {
                        return (start == inner.len()).then_some(Self::Object(entries));
                    }
                }
                _ => {}
            }
        }
        None
    }

    fn into_owned(self) -> Json<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        match self {
            Self::Null | Self::Unreadable => Json::Null,
            Self::Bool(value) => Json::Bool(value),
            Self::Number { value, maybe_rounded } => Json::Number { value, maybe_rounded },
            Self::Text(text) => Json::Text(own(text)),
            Self::List(items) => {
                let mut owned = Vec::new();
                for item in items {
                    owned.push(item.into_owned());
                }
                Json::List(owned)
            }
            Self::Object(entries) => {
                let mut owned = Vec::new();
                for entry in entries {
                    owned.push(Entry::new(own(entry.key), entry.value.into_owned()));
                }
                Json::Object(owned)
            }
        }
    }
}

/// Finds the text of each float. serde_json can misread a long one in its last digit, and the
/// feature that mends this would change it for the whole app.
struct Literals<'a> {
    text: &'a str,
    /// The end of the last float or plain string.
    from: Cell<usize>,
    /// Integers that the parser has passed since.
    skipped: Cell<usize>,
    source: Source,
}

impl<'a> Literals<'a> {
    fn next_float(&self) -> &'a str {
        let (text, mut skipped) = (self.text, self.skipped.take());
        let (bytes, mut at, mut in_string) = (text.as_bytes(), self.from.get(), false);
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b'\\' => at += 1,
                b'"' => in_string = !in_string,
                b'-' | b'0'..=b'9' if !in_string => {
                    while let Some(b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-') = bytes.get(at) {
                        at += 1;
                    }
                    if skipped == 0 {
                        self.from.set(at);
                        return text.get(start..at).unwrap_or_default();
                    }
                    skipped -= 1;
                }
                _ => {}
            }
        }
        ""
    }

    /// A string that is borrowed from the text shows where the parser is, which saves searching up
    /// to there. Says whether this one is.
    fn passed(&self, string: &str) -> bool {
        let start = string.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if start < self.text.len() {
            self.from.set(start + string.len() + 1);
            self.skipped.set(0);
        }
        start < self.text.len()
    }

    fn integer(&self, value: Number, magnitude: u64) -> Json<'a> {
        self.skipped.set(self.skipped.get() + 1);
        let maybe_rounded =
            self.source == Source::JavaScript && magnitude > MAX_SAFE_INTEGER as u64;
        Json::Number { value, maybe_rounded }
    }
}

fn number(float: f64, literal: &str) -> Json<'static> {
    let value = match float.fract() == 0.0 {
        true if (0.0..u64::MAX as f64).contains(&float) => Some((float as u64).into()),
        true if (i64::MIN as f64..0.0).contains(&float) => Some((float as i64).into()),
        _ => Number::from_f64(float),
    };
    // So many digits can hide a fraction that the float has lost.
    let maybe_rounded =
        float.abs() > MAX_SAFE_INTEGER || literal.len() > 16 && float.fract() == 0.0;
    value.map_or(Json::Null, |value| Json::Number { value, maybe_rounded })
}

#[derive(Clone, Copy)]
struct Builder<'l, 'a> {
    literals: &'l Literals<'a>,
    levels: usize,
}

impl Builder<'_, '_> {
    fn inside<E: Error>(self) -> Result<Self, E> {
        let levels = self.levels.checked_sub(1).ok_or_else(|| E::custom("nested too deeply"))?;
        Ok(Self { levels, ..self })
    }
}

impl<'a> DeserializeSeed<'a> for Builder<'_, 'a> {
    type Value = Json<'a>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<Json<'a>, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Builder<'_, 'a> {
    type Value = Json<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json<'a>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json<'a>, E> {
        Ok(Json::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json<'a>, E> {
        Ok(self.literals.integer(value.into(), value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json<'a>, E> {
        Ok(self.literals.integer(value.into(), value.unsigned_abs()))
    }

    fn visit_f64<E>(self, float: f64) -> Result<Json<'a>, E> {
        let literal = self.literals.next_float();
        let is_short =
            literal.len() <= 15 && !literal.bytes().any(|byte| matches!(byte, b'e' | b'E'));
        Ok(number(if is_short { float } else { engine::parse_float(literal) }, literal))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Json<'a>, E> {
        self.literals.passed(text);
        Ok(Json::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'a>, E> {
        Ok(Json::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Json<'a>, A::Error> {
        let (mut items, inside) = (Vec::new(), self.inside()?);
        while let Some(item) = list.next_element_seed(inside)? {
            items.push(item);
        }
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Json<'a>, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = object.next_key_seed(Key(self.literals))? {
            // If the app turns on serde_json's `arbitrary_precision`, floats arrive as such maps.
            if key == "$serde_json::private::Number"
                && matches!(key, Cow::Borrowed(key) if !self.literals.passed(key))
            {
                let digits = object.next_value_seed(self)?;
                let literal = digits.as_str().unwrap_or_default();
                return Ok(number(engine::parse_float(literal), literal));
            }
            entries.push(Entry::new(key, object.next_value_seed(self.inside()?)?));
        }
        self.inside().map(|_| Json::Object(entries))
    }
}

/// Reads a key, more quickly than as a value of any kind.
struct Key<'l, 'a>(&'l Literals<'a>);

impl<'a> DeserializeSeed<'a> for Key<'_, 'a> {
    type Value = Cow<'a, str>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_str(self)
    }
}

impl<'a> Visitor<'a> for Key<'_, 'a> {
    type Value = Cow<'a, str>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_borrowed_str<E>(self, key: &'a str) -> Result<Self::Value, E> {
        self.0.passed(key);
        Ok(key.into())
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(key.to_owned().into())
    }
}
