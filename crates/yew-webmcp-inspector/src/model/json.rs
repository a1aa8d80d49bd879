//! JSON as text. Parsing it into values would round numbers and reorder keys.

use serde::de::IgnoredAny;

const MAX_SHOWN_BYTES: usize = 10_000;
/// Deeper levels are indented no further, so that short text stays short.
const MAX_INDENT: usize = 16;

pub fn check(text: &str) -> serde_json::Result<()> {
    serde_json::from_str::<IgnoredAny>(text).map(drop)
}

pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The strings, numbers, words and punctuation of valid JSON.
fn tokens(json: &str) -> impl Iterator<Item = &str> {
    let mut rest = json;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let length = match rest.bytes().next()? {
            b'{' | b'}' | b'[' | b']' | b',' | b':' => 1,
            b'"' => {
                let mut is_escaped = false;
                2 + rest.bytes().skip(1).position(|byte| {
                    let is_end = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    is_end
                })?
            }
            _ => rest.find([',', ']', '}', ' ', '\t', '\r', '\n']).unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at_checked(length)?;
        Some(token)
    })
}

/// Indents JSON, and leaves other text as it is.
pub fn indent(text: &str) -> String {
    if check(text).is_err() {
        return text.into();
    }
    let (mut indented, mut depth, mut last) = (String::new(), 0, "");
    for token in tokens(text) {
        let (opened, closes) = (matches!(last, "{" | "["), matches!(token, "}" | "]"));
        depth = depth + usize::from(opened) - usize::from(closes);
        if last == "," || opened != closes {
            indented.push('\n');
            indented.push_str(&"  ".repeat(depth.min(MAX_INDENT)));
        } else if last == ":" {
            indented.push(' ');
        }
        indented.push_str(token);
        last = token;
    }
    indented
}

/// Indents JSON, and cuts what is too long to read.
pub fn readable(text: &str) -> String {
    if text.len() <= MAX_SHOWN_BYTES {
        return indent(text);
    }
    let start = &text[..text.floor_char_boundary(MAX_SHOWN_BYTES)];
    format!("{start}… ({} bytes in all)", text.len())
}

/// Each key of an object, with its value's text.
pub fn members(text: &str) -> Option<Vec<(String, String)>> {
    check(text).ok()?;
    let (mut tokens, mut members) = (tokens(text), Vec::new());
    tokens.next().filter(|first| *first == "{")?;
    while let Some(key) = tokens.next().filter(|key| *key != "}") {
        let mut depth = 0;
        let value = tokens.by_ref().skip(1).take_while(|token| {
            depth +=
                i32::from(matches!(*token, "{" | "[")) - i32::from(matches!(*token, "}" | "]"));
            depth > 0 || depth == 0 && *token != ","
        });
        members.push((serde_json::from_str(key).ok()?, value.collect()));
    }
    Some(members)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indenting_changes_only_the_space_between_values() {
        let text = r#"{"z":12345678901234567890123,"a":[1.10,1e999,{},[]],"s":"\\\" ,:é\\"}"#;
        let lines = [
            "{",
            r#"  "z": 12345678901234567890123,"#,
            r#"  "a": ["#,
            "    1.10,",
            "    1e999,",
            "    {},",
            "    []",
            "  ],",
            r#"  "s": "\\\" ,:é\\""#,
            "}",
        ];
        assert_eq!(indent(text), lines.join("\n"));
        for other in ["", "{ not JSON ]", "two  words", "-0.0"] {
            assert_eq!(indent(other), other);
        }
    }

    #[test]
    fn deep_and_long_text_stays_short() {
        assert!(readable(&("[".repeat(5_000) + &"]".repeat(5_000))).len() < 400_000);
        assert!(readable(&"€".repeat(4_000)).ends_with("€… (12000 bytes in all)"));
    }

    #[test]
    fn members_keep_their_text() {
        let found = members(r#" {"a": {"b": [1, 2.0]}, "c\n": "}" } "#).unwrap();
        let expected = [("a", r#"{"b":[1,2.0]}"#), ("c\n", r#""}""#)];
        assert_eq!(found, expected.map(|(key, value)| (key.into(), value.into())));
        assert_eq!([members("{}"), members("[1]"), members("{")], [Some(vec![]), None, None]);
    }
}
