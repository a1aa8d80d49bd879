//! The values of `format` that are enforced.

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

const IPV4: &str = r"((25[0-5]|(2[0-4]|1\d|[1-9]|)\d)(\.(?!$)|$)){4}";
/// Up to the IPv4 address that may end it. The lookaheads count the groups around a `::`.
const IPV6_START: &str = concat!(
    r"(([\da-f]{1,4}:){6}(?=[^:]+:[^:.]+$|[^:]+\.[^:]+$)|(?!(:*\w+\b){7}[.:]+\w)",
    r"([\da-f]{1,4}(:[\da-f]{1,4})*)?::)([\da-f]{1,4}:(?!$))*([\da-f]{0,4}|",
);

pub(super) struct Format {
    pub name: String,
    pub example: &'static str,
    regex: Regex,
}

/// The pieces of a format's pattern, and an example.
fn definition(name: &str) -> Option<(&'static [&'static str], &'static str)> {
    Some(match name {
        "date" => (&[DATE], "2030-01-31"),
        "time" => (&[TIME, OFFSET], "09:30:00Z"),
        "date-time" => (&[DATE, "T", TIME, OFFSET], "2030-01-31T09:30:00Z"),
        "partial-time" => (&[TIME], "09:30:00"),
        "partial-date-time" => (&[DATE, "T", TIME], "2030-01-31T09:30:00"),
        "zoned-date-time" => (&[DATE, "T", TIME, OFFSET, r"\[.+\]"], "2030-01-31T09:30:00Z[UTC]"),
        "duration" => (&[DURATION], "PT1H30M"),
        "email" => (&[MAILBOX, HOST], "name@example.com"),
        "hostname" => (&[HOST], "example.com"),
        "uri" => (&[URI], "https://example.com/"),
        "uuid" => (&[UUID], "123e4567-e89b-12d3-a456-426614174000"),
        "ipv4" => (&[IPV4], "192.0.2.1"),
        "ipv6" => (&[IPV6_START, IPV4, ")"], "2001:db8::1"),
        "ip" => (&[IPV4, "|", IPV6_START, IPV4, ")"], "192.0.2.1"),
        _ => return None,
    })
}

pub(crate) fn example(format: &str) -> Option<&'static str> {
    Some(definition(format)?.1)
}

impl Format {
    /// Of a URL that its type will parse, only the scheme is checked.
    pub fn named(name: &str, is_own_uri: bool) -> Option<Self> {
        let (parts, example) = definition(name)?;
        let parts = if is_own_uri { &[r"[a-z][a-z\d+.-]*:.*"] } else { parts };
        let mut source = String::from("^(");
        parts.iter().for_each(|part| source.push_str(part));
        Some(Self { name: name.into(), example, regex: Regex::compile(&(source + ")$"), "i")? })
    }

    pub fn admits(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }
}

/// The values that fit a numeric format.
pub(crate) fn range(name: &str) -> Option<(Number, Number)> {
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
        "uint8" => (0, u8::MAX.into()),
        "uint16" => (0, u16::MAX.into()),
        "uint32" | "uint" => (0, u32::MAX.into()),
        "uint64" => (0, u64::MAX),
        _ => return None,
    };
    Some((min.into(), max.into()))
}
