//! Compiles a pattern, unless it is in Rust's syntax and would mean something else here.

use super::Origin;
use crate::engine::Regex;

pub(super) struct Pattern {
    pub source: String,
    pub regex: Regex,
}

impl Pattern {
    /// The error says how ECMAScript spells what was meant, if that is known.
    pub fn compile(source: &str, origin: Origin) -> Result<Self, Option<&'static str>> {
        // JSON Schema wants the Unicode flag, but `[\w-.]` is legal only without it. That mode
        // reads whatever it does not know as plain letters.
        let unicode = Regex::compile(source, "u");
        if (unicode.is_none() || origin == Origin::Derived)
            && let Some(spelling) = foreign_syntax(source.as_bytes(), unicode.is_some())
        {
            return Err(Some(spelling));
        }
        let regex = unicode.or_else(|| Regex::compile(source, "")).ok_or(None)?;
        Ok(Self { source: source.into(), regex })
    }
}

fn foreign_syntax(mut rest: &[u8], is_unicode: bool) -> Option<&'static str> {
    let (mut in_class, mut was_nested) = (false, false);
    loop {
        let mut length = 1;
        match rest {
            [] => return None,
            [b'\\', escape @ ..] => {
                length = rest.len().min(2);
                if let Some(spelling) = foreign_escape(escape).filter(|_| !is_unicode) {
                    return Some(spelling);
                }
            }
            [b'[', b':', b'^' | b'a'..=b'z', b'a'..=b'z', ..] if in_class => {
                return Some("a class such as [A-Za-z] for [[:alpha:]]");
            }
            [b'&', b'&', ..] | [b'~', b'~', ..] | [b'-', b'-', b'[' | b'\\', ..] if in_class => {
                return Some("a lookahead such as (?![aeiou])[a-z] for &&, -- or ~~ in a class");
            }
            [b'[', after @ ..] => {
                was_nested |= in_class || matches!(after, [b']', ..] | [b'^', b']', ..]);
                in_class = true;
            }
            [b']', ..] if in_class => in_class = false,
            [b']', ..] if was_nested => {
                return Some(r"one flat class, with \[ and \] for brackets");
            }
            _ if in_class || is_unicode => {}
            [b'(', b'?', b'P', ..] => return Some("(?<name>…) for (?P<name>…)"),
            [b'(', b'?', b'a'..=b'z' | b'U' | b'R' | b'-', ..] => {
                return Some("a class such as [Aa] for a flag such as (?i)");
            }
            _ => {}
        }
        rest = &rest[length..];
    }
}

fn foreign_escape(escape: &[u8]) -> Option<&'static str> {
    Some(match escape {
        [b'A', ..] => r"^ for \A",
        [b'z' | b'Z', ..] => r"$ for \z",
        [b'p' | b'P', ..] | [b'u', b'{', ..] => {
            r"\p{L} for \pL and \p{Script=Greek} for \p{Greek}, and beside \p or \u{…} escape only what needs it"
        }
        [b'x', b'{', ..] | [b'U', ..] => r"\u{1F355} for \x{1F355} or \U0001F355",
        [b'b', b'{', ..] | [b'<' | b'>', ..] => r"\b for a word's edge, and < or > unescaped",
        [letter, ..] if letter.is_ascii_alphabetic() && !b"bBcdDfknrsStuvwWx".contains(letter) => {
            r"the character's code, such as \x07 for \a"
        }
        _ => return None,
    })
}
