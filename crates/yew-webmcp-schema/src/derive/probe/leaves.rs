//! Which of a value's constraints are its type's own, and whether serde can read it at all.

use serde_json::Value;

use super::{Keywords, Place, Prober, Sample, list, sample::MAX_LENGTH, set, text};
use crate::{
    SchemaError,
    json::{Json, Kind},
    rules::{format_example, format_range, marks},
};

/// A text that no format, pattern or enum is likely to take.
const JUNK: Sample = Json::Text(std::borrow::Cow::Borrowed("\u{1} ?"));

impl Prober {
    pub(super) fn leaf(&self, keywords: &mut Keywords, place: Place) -> Result<(), SchemaError> {
        let format = text(keywords, "format");
        let is_any = !["type", "enum", "$ref", "oneOf", "anyOf", "allOf"]
            .iter()
            .any(|k| keywords.contains_key(*k));
        if format.ends_with("int128") || is_any && !place.is_part {
            let faults = self.trace(place, self.sample(keywords)).faults;
            if faults.iter().any(|fault| {
                fault.message.ends_with("128 is not supported")
                    || fault.message.ends_with("any valid JSON value.")
            }) {
                return Err(SchemaError::Unreadable(place.name.into()));
            }
        }
        if format == "uri" && self.is_own(keywords, "format", place) {
            set(keywords, marks::OWN_URI, true.into());
        }
        if keywords.contains_key(marks::UNORDERED) {
            self.order(keywords, place);
        }
        if place.lenient {
            let mut loose = Vec::new();
            for keyword in keywords.keys() {
                let is_constraint =
                    ["min", "max", "exclusiveM"].iter().any(|start| keyword.starts_with(start))
                        || matches!(
                            &**keyword,
                            "enum" | "pattern" | "not" | "multipleOf" | "uniqueItems" | "contains"
                        )
                        || keyword == "format" && format_example(text(keywords, keyword)).is_some();
                if is_constraint && !self.is_own(keywords, keyword, place) {
                    loose.push(keyword.as_str().into());
                }
            }
            if !loose.is_empty() {
                set(keywords, marks::LOOSE, Value::Array(loose));
            }
        }
        Ok(())
    }

    /// Whether serde refuses a value that breaks this constraint.
    fn is_own(&self, keywords: &Keywords, keyword: &str, place: Place) -> bool {
        let limit = keywords.get(keyword).and_then(Value::as_number);
        if let Some((min, max)) = format_range(text(keywords, "format"))
            && (keyword == "minimum" && limit == Some(&min)
                || keyword == "maximum" && limit == Some(&max))
        {
            return true;
        }
        let Some((good, bad)) = self.either_side(keywords, keyword) else { return false };
        let (good, bad) = (self.trace(place, good), self.trace(place, bad));
        if !place.lenient {
            return bad.faults != good.faults;
        }
        // Where serde does not get this far, go by what is usual.
        let is_usual = good.error.is_some() && matches!(keyword, "enum" | "format");
        bad.faults.len() > good.faults.len() || bad.error != good.error || is_usual
    }

    /// Two values that are as alike as can be, of which only the first keeps the constraint.
    fn either_side(&self, keywords: &Keywords, keyword: &str) -> Option<(Sample, Sample)> {
        let (rule, sample) = (keywords.get(keyword)?, self.sample(keywords));
        let make = |size: f64| match keyword {
            "minimum" | "maximum" => Some(Json::from_value(&size.into())),
            _ if size > MAX_LENGTH as f64 => None,
            "minLength" | "maxLength" => Some(Json::Text("1".repeat(size as usize).into())),
            "minItems" | "maxItems" => {
                let mut items =
                    if let Json::List(items) = &sample { items.clone() } else { Vec::new() };
                items.resize(size as usize, self.sample_of(keywords.get("items").unwrap_or(rule)));
                Some(Json::List(items))
            }
            _ => None,
        };
        let bad = match (keyword, &sample) {
            ("not", _) => Json::from_value(rule["enum"].get(0)?),
            ("enum", Json::Number { .. }) => Json::from_value(&i32::MAX.into()),
            ("enum" | "pattern" | "format", Json::Text(_)) => JUNK,
            _ => {
                let (limit, step) =
                    (rule.as_f64()?, if keyword.starts_with("min") { -1.0 } else { 1.0 });
                return make(limit).zip(make(limit + step));
            }
        };
        Some((sample, bad))
    }

    /// Puts an enum's values back into the order in which serde lists them.
    fn order(&self, keywords: &mut Keywords, place: Place) {
        for fault in self.trace(place, JUNK).faults {
            let Kind::UnknownVariant(names) = fault.kind else { continue };
            let (words, mut ordered) = (list(keywords, "enum"), Vec::new());
            for name in names {
                ordered.extend_from_slice(
                    words.iter().find(|word| word == name).map_or(&[], std::slice::from_ref),
                );
            }
            // `null` is no variant, and stays last.
            ordered.extend_from_slice(
                words.last().filter(|word| word.is_null()).map_or(&[], std::slice::from_ref),
            );
            if ordered.len() == words.len() {
                return set(keywords, "enum", Value::Array(ordered));
            }
        }
    }
}
