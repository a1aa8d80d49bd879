//! The values of `format` that are enforced.

use std::net::{Ipv4Addr, Ipv6Addr};

use serde_json::Number;

use crate::engine::Regex;

/// RFC 3339's `full-date`, with each month's length and leap years.
const DATE: &str = concat!(
    r"(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)",
    r"|(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29)",
);
const TIME: &str = r"([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?";
const OFFSET: &str = r"(Z|[+-]([01]\d|2[0-3]):[0-5]\d)";
const HOST: &str = r"(?!.*(\.\.|\.-|-\.))[a-z\d]([a-z\d.-]*[a-z\d])?";
const MAILBOX: &str = r"(?!\.|.*\.[.@])[\w.!#$%&'*+/=?^`{|}~-]+@";
const URI: &str = r"(?!.*%(?![\da-f]{2}))[a-z][a-z\d+.-]*:[\w.~:/?#[\]@!$&'()*+,;=%-]*";
const UUID: &str = r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}";
const DURATION: &str =
    r"-?P(?!$)(\d+Y)?(\d+M)?(\d+W)?(\d+D)?(T(?!$)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?";

pub(super) struct Format {
    pub name: String,
    pub example: &'static str,
    test: Test,
}

enum Test {
    Regex(Regex),
    Parse(fn(&str) -> bool),
}

impl Format {
    pub fn named(name: &str) -> Option<Self> {
        let regex =
            |parts: &[&str]| Regex::compile(&format!("^{}$", parts.concat()), "i").map(Test::Regex);
        let (test, example) = match name {
            "date" => (regex(&[DATE])?, "2030-01-31"),
            "time" => (regex(&[TIME, OFFSET])?, "09:30:00Z"),
            "date-time" => (regex(&[DATE, "T", TIME, OFFSET])?, "2030-01-31T09:30:00Z"),
            "partial-time" => (regex(&[TIME])?, "09:30:00"),
            "partial-date-time" => (regex(&[DATE, "T", TIME])?, "2030-01-31T09:30:00"),
            "zoned-date-time" => {
                (regex(&[DATE, "T", TIME, OFFSET, r"\[.+\]"])?, "2030-01-31T09:30:00Z[UTC]")
            }
            "duration" => (regex(&[DURATION])?, "PT1H30M"),
            "email" => (regex(&[MAILBOX, HOST])?, "name@example.com"),
            "hostname" => (regex(&[HOST])?, "example.com"),
            "uri" => (regex(&[URI])?, "https://example.com/"),
            "uuid" => (regex(&[UUID])?, "123e4567-e89b-12d3-a456-426614174000"),
            "ipv4" => (Test::Parse(is_ipv4), "192.0.2.1"),
            "ipv6" => (Test::Parse(is_ipv6), "2001:db8::1"),
            "ip" => (Test::Parse(|text| is_ipv4(text) || is_ipv6(text)), "192.0.2.1"),
            _ => return None,
        };
        Some(Self { name: name.into(), example, test })
    }

    pub fn admits(&self, text: &str) -> bool {
        match &self.test {
            Test::Regex(regex) => regex.is_match(text),
            Test::Parse(parses) => parses(text),
        }
    }
}

fn is_ipv4(text: &str) -> bool {
    text.parse::<Ipv4Addr>().is_ok()
}

fn is_ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

/// The values that fit a numeric format. 128-bit integers are read through 64 bits.
pub(super) fn range(name: &str) -> Option<(Number, Number)> {
    let (min, max): (i64, u64) = match name {
        "float" => {
            let max = f64::from(f32::MAX);
            return Number::from_f64(-max).zip(Number::from_f64(max));
        }
        "int8" => (i8::MIN.into(), i8::MAX as u64),
        "int16" => (i16::MIN.into(), i16::MAX as u64),
        // `isize` and `usize` have 32 bits in wasm, and native tests should agree.
        "int32" | "int" => (i32::MIN.into(), i32::MAX as u64),
        "int64" => (i64::MIN, i64::MAX as u64),
        "int128" => (i64::MIN, u64::MAX),
        "uint8" => (0, u8::MAX.into()),
        "uint16" => (0, u16::MAX.into()),
        "uint32" | "uint" => (0, u32::MAX.into()),
        "uint64" | "uint128" => (0, u64::MAX),
        _ => return None,
    };
    Some((min.into(), max.into()))
}
