//! What one invalid value can only have meant.

use super::{Node, Types, format::Format};
use crate::{
    json::{Json, MAX_LEVELS, Path},
    text::fold,
};

/// What a string stands for where `node` does not take it as it is.
pub(super) fn reading(node: &Node, text: &str, path: &Path) -> Option<Json<'static>> {
    if let Some(format) = node.format.as_ref().filter(|format| !format.admits(text)) {
        return full_time(format, text);
    }
    let words = node.words();
    if words.contains(&text)
        || node.is_wide(text)
        || node.choices.is_none() && node.types.has(Types::STRING)
    {
        return None;
    }
    let folded = if text.len() <= 1_000 { fold(text) } else { Vec::new() };
    let respelt = only(&mut words.iter().filter(|word| !folded.is_empty() && fold(word) == folded));
    if let Some(word) = respelt {
        return Some(Json::Text((*word).to_owned().into()));
    }
    let parsed = match text.trim_ascii() {
        word if word.eq_ignore_ascii_case("true") => Json::Bool(true),
        word if word.eq_ignore_ascii_case("false") => Json::Bool(false),
        _ => Json::parse_owned(text, MAX_LEVELS.saturating_sub(path.depth()))?,
    };
    let kind = Types::of(&parsed);
    // "null" and "\"a\"" may well be meant as they stand.
    (node.types.has(kind)
        && kind != Types::NULL
        && kind != Types::STRING
        && !parsed.repeats_a_key())
    .then_some(parsed)
}

pub(super) fn only<T>(items: &mut dyn Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// A time without seconds, or after a space, as people and `<input type="time">` write it.
fn full_time(format: &Format, text: &str) -> Option<Json<'static>> {
    let colon =
        text.bytes().position(|byte| byte == b':').filter(|_| format.name.ends_with("time"))?;
    let (start, end) = text.split_at_checked(colon + 3)?;
    let mut whole: String = start.chars().map(|c| if c == ' ' { 'T' } else { c }).collect();
    whole += if end.starts_with(':') { "" } else { ":00" };
    whole += end;
    format.admits(&whole).then(|| Json::Text(whole.into()))
}

/// What clients send for a field that they leave unset.
pub(super) fn is_blank(text: &str) -> bool {
    matches!(text, "" | "null")
}

/// Whether `value` can only be meant as one `item` of a list, rather than as several or none.
pub(super) fn is_one_item(value: &Json, item: &Node) -> bool {
    match value {
        Json::Text(text) => match text.trim_ascii().as_bytes() {
            [] | b"null" | [b'[' | b'"', ..] => false,
            [b'{', ..] => !item.types.has(Types::STRING),
            bytes => !bytes.iter().any(|byte| b",;|\n\t".contains(byte)),
        },
        Json::Object(entries) => !entries.is_empty() && !item.properties.is_empty(),
        Json::Number { .. } | Json::Bool(true) => true,
        _ => false,
    }
}
