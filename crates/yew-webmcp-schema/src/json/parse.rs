//! Builds [`Json`] from hifijson's tokens.
//!
//! serde_json's parser hides how a number was written, can misread a long float in its last digit,
//! and changes with features that any crate in an app may turn on.

use std::borrow::Cow;

use hifijson::{
    Expect, Read, SliceLexer, escape::Lex as _, num::LexWrite as _, str::LexWrite as _,
    token::Lex as _,
};
use serde_json::Number;

use super::{Entry, Json, MAX_SAFE_INTEGER};
use crate::engine;

/// How many lists and objects may lie inside each other, the whole input included.
pub(crate) const MAX_LEVELS: usize = 128;

/// A float holds so many digits and their power of ten exactly, so their quotient is rounded correctly.
const EXACT_DIGITS: u32 = 15;

/// Who wrote the numbers in a text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// They have passed through JavaScript's floats.
    JavaScript,
    Exact,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(crate) enum ParseError {
    NotJson,
    /// JavaScript may read it: it is too deep, or has half a surrogate pair or a number past `f64`.
    Unsupported,
}

impl From<Expect> for ParseError {
    fn from(_: Expect) -> Self {
        Self::NotJson
    }
}

impl From<hifijson::str::Error> for ParseError {
    fn from(error: hifijson::str::Error) -> Self {
        if error.is_unicode_error() { Self::Unsupported } else { Self::NotJson }
    }
}

type Result<T> = std::result::Result<T, ParseError>;

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        Self::parse_from(text, Source::Exact, MAX_LEVELS)
    }

    pub fn parse_owned(text: &str, levels: usize) -> Option<Json<'static>> {
        Json::parse_from(text, Source::Exact, levels).ok().map(Json::into_owned)
    }

    pub fn parse_from(text: &'a str, source: Source, levels: usize) -> Result<Self> {
        SliceLexer::new(text.as_bytes()).exactly_one(SliceLexer::ws_peek, |first, lexer| {
            Parser { text, source }.value(first, lexer, levels)
        })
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

struct Parser<'a> {
    text: &'a str,
    source: Source,
}

/// Has `read` work on a copy. A lexer whose address never leaves a function stays in registers.
#[inline(always)]
fn apart<'a, T>(lexer: &mut SliceLexer<'a>, read: impl FnOnce(&mut SliceLexer<'a>) -> T) -> T {
    let mut copy = SliceLexer::new(lexer.as_slice());
    let result = read(&mut copy);
    *lexer = copy;
    result
}

impl<'a> Parser<'a> {
    #[inline(always)]
    fn value(&self, first: u8, lexer: &mut SliceLexer<'a>, levels: usize) -> Result<Json<'a>> {
        Ok(match first {
            b'"' => Json::Text(self.string(lexer)?),
            b'-' | b'0'..=b'9' => self.number(lexer)?,
            b'[' | b'{' if levels == 0 => return Err(ParseError::Unsupported),
            b'[' => Json::List(apart(lexer, |lexer| self.items(lexer, levels - 1))?),
            b'{' => Json::Object(apart(lexer, |lexer| self.entries(lexer, levels - 1))?),
            b't' if lexer.strip_prefix(b"true") => Json::Bool(true),
            b'f' if lexer.strip_prefix(b"false") => Json::Bool(false),
            b'n' if lexer.strip_prefix(b"null") => Json::Null,
            _ => return Err(ParseError::NotJson),
        })
    }

    #[inline(never)]
    fn items(&self, lexer: &mut SliceLexer<'a>, levels: usize) -> Result<Vec<Json<'a>>> {
        let mut items = Vec::new();
        apart(lexer, |lexer| {
            lexer.discarded().seq(b']', SliceLexer::ws_peek, |first, lexer| {
                self.value(first, lexer, levels).map(|item| items.push(item))
            })
        })?;
        Ok(items)
    }

    #[inline(never)]
    fn entries(&self, lexer: &mut SliceLexer<'a>, levels: usize) -> Result<Vec<Entry<'a>>> {
        let mut entries = Vec::with_capacity(4);
        apart(lexer, |lexer| {
            lexer.discarded().seq(b'}', SliceLexer::ws_peek, |first, lexer| {
                (first == b'"').ok_or(Expect::String)?;
                let key = self.string(lexer)?;
                lexer.expect(SliceLexer::ws_peek, b':').ok_or(Expect::Colon)?;
                let first = lexer.ws_peek().ok_or(Expect::Value)?;
                self.value(first, lexer, levels).map(|value| entries.push(Entry::new(key, value)))
            })
        })?;
        Ok(entries)
    }

    /// The lexer's bytes as a part of the text, which needs no second check for UTF-8.
    #[inline]
    fn part(&self, bytes: &[u8]) -> &'a str {
        let start = bytes.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.text.get(start..start.wrapping_add(bytes.len())).unwrap_or_default()
    }

    #[inline(always)]
    fn string(&self, lexer: &mut SliceLexer<'a>) -> Result<Cow<'a, str>> {
        let rest = lexer.discarded().as_slice();
        let end = plain_length(rest);
        if let Some(b'"') = rest.get(end) {
            *lexer = SliceLexer::new(&rest[end + 1..]);
            return Ok(self.part(&rest[..end]).into());
        }
        *lexer = SliceLexer::new(&rest[end..]);
        apart(lexer, |lexer| self.end_string(self.part(&rest[..end]), lexer))
    }

    #[inline(never)]
    fn end_string(&self, start: &str, lexer: &mut SliceLexer<'a>) -> Result<Cow<'a, str>> {
        let plain = |bytes: &mut &[u8], string: &mut String| {
            string.push_str(self.part(bytes));
            Ok(())
        };
        let string = lexer.str_fold(start.to_owned(), plain, |lexer, string| {
            let kind = lexer.take_next().ok_or(hifijson::str::Error::Eof)?;
            string.push(lexer.escape(kind).map_err(hifijson::str::Error::Escape)?);
            Ok(())
        });
        string.map(Cow::Owned)
    }

    /// Most numbers have a few digits and no exponent, and are read as they are passed.
    #[inline(always)]
    fn number(&self, lexer: &mut SliceLexer<'a>) -> Result<Json<'a>> {
        let (mut ahead, mut digits) = (SliceLexer::new(lexer.as_slice()), 0_i64);
        let sign = if ahead.strip_prefix(b"-") { -1 } else { 1 };
        let most_whole = if ahead.peek_next() == Some(b'0') { 1 } else { EXACT_DIGITS };
        let whole = append_digits(&mut ahead, &mut digits);
        let places = ahead.strip_prefix(b".").then(|| append_digits(&mut ahead, &mut digits));
        if !(1..=most_whole).contains(&whole)
            || places.is_some_and(|places| places == 0 || whole + places > EXACT_DIGITS)
            || matches!(ahead.peek_next(), Some(b'e' | b'E'))
        {
            return apart(lexer, |lexer| self.any_number(lexer));
        }
        *lexer = ahead;
        match places {
            None => Ok(Json::Number { value: (sign * digits).into(), maybe_rounded: false }),
            Some(places) => from_float((sign * digits) as f64 / 10_i64.pow(places) as f64, false),
        }
    }

    #[inline(never)]
    fn any_number(&self, lexer: &mut SliceLexer<'a>) -> Result<Json<'a>> {
        let literal = self.part(lexer.num_bytes().validated().map_err(|_| Expect::Value)?.0);
        let (value, magnitude) = match (literal.parse::<u64>(), literal.parse::<i64>()) {
            (Ok(value), _) => (value.into(), value),
            (_, Ok(value)) => (value.into(), value.unsigned_abs()),
            // So many digits can hide a fraction that the float has lost.
            _ => return from_float(engine::parse_float(literal), literal.len() > 16),
        };
        let maybe_rounded =
            self.source == Source::JavaScript && magnitude > MAX_SAFE_INTEGER as u64;
        Ok(Json::Number { value, maybe_rounded })
    }
}

/// How many bytes come before a quote, a backslash or a control character. It looks at eight at a time.
#[inline(always)]
fn plain_length(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::MAX / 255;
    let ((words, rest), mut length) = (bytes.as_chunks(), 0);
    for word in words {
        let word = u64::from_le_bytes(*word);
        let below = |word: u64, limit: u8| word.wrapping_sub(EACH * u64::from(limit)) & !word;
        let equal = |byte: u8| below(word ^ (EACH * u64::from(byte)), 1);
        let found = (below(word, b' ') | equal(b'"') | equal(b'\\')) & (EACH << 7);
        if found != 0 {
            return length + found.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + plain_length_by_byte(rest)
}

#[cold]
fn plain_length_by_byte(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')).count()
}

/// Says how many there were.
#[inline(always)]
fn append_digits(lexer: &mut SliceLexer, number: &mut i64) -> u32 {
    let before = lexer.as_slice().len();
    let append = |digit: u8| *number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
    lexer.foreach_until(append, |byte| !byte.is_ascii_digit());
    (before - lexer.as_slice().len()) as u32
}

#[inline]
fn from_float(float: f64, may_hide_fraction: bool) -> Result<Json<'static>> {
    let is_whole = float.fract() == 0.0;
    let value = match is_whole {
        true if (0.0..u64::MAX as f64).contains(&float) => (float as u64).into(),
        true if (i64::MIN as f64..0.0).contains(&float) => (float as i64).into(),
        _ => Number::from_f64(float).ok_or(ParseError::Unsupported)?,
    };
    let maybe_rounded = float.abs() > MAX_SAFE_INTEGER || is_whole && may_hide_fraction;
    Ok(Json::Number { value, maybe_rounded })
}
