//! Spelling, and the pieces that messages are made of.

use crate::engine;

/// The form in which two spellings of one name are equal: without letter case, `_`, `-` or spaces.
///
/// A separator stays where it carries meaning: between digits (`1-2`), and as a sign (`-x`, `A-`, `x -5`).
pub(crate) fn fold(name: &str) -> Vec<u8> {
    let lower = match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => engine::lowercase(name),
    };
    let bytes = lower.as_bytes().trim_ascii();
    let mut folded: Vec<u8> = Vec::new();
    for (index, &byte) in bytes.iter().enumerate() {
        let (before, after) = (folded.last(), bytes.get(index + 1));
        let starts_number =
            after.is_some_and(u8::is_ascii_digit) && matches!(bytes[..index], [.., b' ' | b'_']);
        if !matches!(byte, b'_' | b'-' | b' ') {
            folded.push(byte);
        } else if before.is_some_and(u8::is_ascii_digit) && after.is_some_and(u8::is_ascii_digit)
            || byte == b'-' && (before.is_none() || after.is_none() || starts_number)
        {
            folded.push(b'-');
        }
    }
    folded
}

/// `==` for keys, which are short. In wasm, `==` calls a `memcmp` that costs more than the comparison.
#[inline]
pub(crate) fn same(a: &str, b: &str) -> bool {
    let ((a_words, a_rest), (b_words, b_rest)) =
        (a.as_bytes().as_chunks::<4>(), b.as_bytes().as_chunks::<4>());
    a.len() == b.len()
        && a_words.iter().zip(b_words).all(|(a, b)| a == b)
        && a_rest.iter().zip(b_rest).all(|(a, b)| a == b)
}

/// A sentence that names the candidate that `sent` is a slip for, if there is just one.
///
/// A model does what this suggests, so another word (`eve` for `bob`, `unsubscribe` for
/// `subscribe`, `T-13` for `T-12`) must get none.
pub(crate) fn suggestion(sent: &str, candidates: &[&str]) -> String {
    let folded = |name: &str| String::from_utf8(fold(&clip(name, 64))).unwrap_or_default();
    let (sent, mut best, mut nearest) = (folded(sent), usize::MAX, None);
    let letters = |name: &str| name.chars().count();
    for candidate in candidates {
        let name = folded(candidate);
        let (short, long) = if sent.len() < name.len() { (&sent, &name) } else { (&name, &sent) };
        let slips = usize::from(letters(long) >= 4)
            + usize::from(letters(short) >= 8 && short.bytes().next() == long.bytes().next());
        let distance = strsim::osa_distance(&sent, &name);
        if distance <= slips.min(best) && digits(&sent).eq(digits(&name)) {
            nearest = (distance < best).then_some(candidate);
            best = distance;
        }
    }
    nearest.map_or_default(|name| format!(" Did you mean {}?", quote(name)))
}

fn digits(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(u8::is_ascii_digit)
}

/// At most `bytes` of `text`, with an ellipsis where it was cut.
pub(crate) fn clip(text: &str, bytes: usize) -> String {
    match text.get(..text.floor_char_boundary(bytes)) {
        Some(start) if start.len() < text.len() => format!("{start}…"),
        _ => text.to_owned(),
    }
}

/// The start of `text` as a JSON string.
pub(crate) fn quote(text: &str) -> String {
    to_json(clip(text, 60).as_str())
}

/// The JSON text of a value that cannot fail to serialize.
pub(crate) fn to_json<T: serde::Serialize + ?Sized>(value: &T) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Appends `item` to a list that is being written out.
pub(crate) fn append(list: &mut String, separator: &str, item: &str) {
    if !list.is_empty() && !item.is_empty() {
        list.push_str(separator);
    }
    list.push_str(item);
}

/// `"a", "b", "c"`.
pub(crate) fn quote_all(names: &[&str]) -> String {
    let mut list = String::new();
    for name in names {
        append(&mut list, ", ", &quote(name));
    }
    list
}
