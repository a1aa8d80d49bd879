//! Finds untagged variants that serde would misread.
//!
//! Serde takes the first variant that fits, ignores keys that it does not know, and has never heard
//! of the schema's constraints. A value that only a later variant's schema takes can so arrive as an
//! earlier variant.

use serde_json::Value;

use super::{Keywords, has_type, list, set, take_list, target, text};
use crate::{SchemaError, rules::marks};

pub(super) fn refuse_shadowed(
    root: &Value,
    name: &str,
    variants: &[Value],
) -> Result<(), SchemaError> {
    for (index, later) in variants.iter().enumerate() {
        for earlier in &variants[..index] {
            match (Pair { root, references: 4 }).compare(earlier, later) {
                Fit::Wrong(Some(field)) => return Err(SchemaError::ShadowedField(field)),
                Fit::Wrong(None) => return Err(SchemaError::ShadowedVariant(name.into())),
                _ => {}
            }
        }
    }
    Ok(())
}

/// What the earlier type makes of the later schema's values.
enum Fit {
    /// It reads none of them.
    Never,
    /// It may read some, and those its own schema takes too.
    Right,
    /// It may read one that its schema refuses, and drop the field that this names.
    Wrong(Option<String>),
}

impl Fit {
    /// Keeps the worse of the two.
    fn add(&mut self, other: Self) {
        if matches!(
            (&*self, &other),
            (Self::Never, _) | (Self::Right | Self::Wrong(None), Self::Wrong(_))
        ) {
            *self = other;
        }
    }
}

#[derive(Clone, Copy)]
struct Pair<'a> {
    root: &'a Value,
    /// How many more to follow.
    references: u8,
}

impl Pair<'_> {
    fn compare(self, earlier: &Value, later: &Value) -> Fit {
        let any = Keywords::new();
        if earlier == false || later == false {
            return Fit::Never;
        }
        self.compare_forms(earlier.as_object().unwrap_or(&any), later.as_object().unwrap_or(&any))
    }

    /// Takes references and unions apart, on either side.
    fn compare_forms(mut self, earlier: &Keywords, later: &Keywords) -> Fit {
        let reference = text(earlier, "$ref");
        if self.references == 0 || !reference.is_empty() && reference == text(later, "$ref") {
            return Fit::Right;
        }
        let (forms, are_later) = match (self.forms(later), self.forms(earlier)) {
            (Some(forms), _) => (forms, true),
            (_, Some(forms)) => (forms, false),
            _ => return self.compare_plain(earlier, later).unwrap_or(Fit::Never),
        };
        self.references -= u8::from(if are_later { later } else { earlier }.contains_key("$ref"));
        let mut fit = Fit::Never;
        for form in &forms {
            fit.add(if are_later {
                self.compare_forms(earlier, form)
            } else {
                self.compare_forms(form, later)
            });
        }
        fit
    }

    /// The schemas that `keywords` stands for once one of its combinations is opened.
    fn forms(self, keywords: &Keywords) -> Option<Vec<Keywords>> {
        let keyword =
            ["$ref", "oneOf", "anyOf", "allOf"].into_iter().find(|k| keywords.contains_key(*k))?;
        let mut rest = keywords.clone();
        let mut branches = take_list(&mut rest, keyword);
        if keyword == "$ref" {
            branches.extend_from_slice(std::slice::from_ref(target(self.root, keywords)?));
        } else if keyword == "allOf" && branches.len() > 1 {
            set(&mut rest, keyword, Value::Array(branches.split_off(1)));
        }
        let mut forms = Vec::new();
        for branch in branches {
            let Value::Object(branch) = branch else { continue };
            let mut form = rest.clone();
            for (keyword, value) in branch {
                match (form.get_mut(&keyword), value) {
                    (Some(Value::Array(known)), Value::Array(mut more)) => known.append(&mut more),
                    (Some(Value::Object(known)), Value::Object(more)) => {
                        for (name, field) in more {
                            known.insert(name, field);
                        }
                    }
                    (_, value) => set(&mut form, &keyword, value),
                }
            }
            forms.push(form);
        }
        Some(forms)
    }

    fn compare_plain(self, earlier: &Keywords, later: &Keywords) -> Option<Fit> {
        let takes = |keywords: &Keywords, kind| {
            !keywords.contains_key("type")
                || has_type(keywords, kind)
                || kind == "integer" && has_type(keywords, "number")
        };
        let both = |kind| takes(earlier, kind) && takes(later, kind);
        let is_loose =
            |keyword: &str| list(earlier, marks::LOOSE).iter().any(|loose| loose == keyword);
        let is_own = |keyword| earlier.contains_key(keyword) && !is_loose(keyword);
        let (words, later_words) = (list(earlier, "enum"), list(later, "enum"));
        let has_other_format = has_type(later, "string")
            && later.get("format").is_some_and(|f| Some(f) != earlier.get("format"));
        if is_own("enum") && !later_words.is_empty() {
            later_words.iter().find(|word| words.contains(word))?;
        } else if has_type(earlier, "string")
            && ["enum", "format", "pattern"].into_iter().any(is_own)
            && (has_other_format || !later_words.is_empty())
        {
            return None;
        }

        let mut fit = Fit::Never;
        if ["null", "boolean", "integer", "string"].into_iter().any(both)
            || !earlier.contains_key("type")
        {
            fit = Fit::Right;
        }
        if has_type(earlier, "object") && both("object") {
            fit.add(self.objects(earlier, later).unwrap_or(Fit::Never));
        }
        if has_type(earlier, "array") && both("array") {
            fit.add(self.lists(earlier, later, &is_own).unwrap_or(Fit::Never));
        }
        if earlier.get(marks::FROM_LIST).is_some_and(|mark| mark == true) && takes(later, "array") {
            let fits = |field| {
                (0..items(later))
                    .any(|index| !matches!(self.compare(field, item(later, index)), Fit::Never))
            };
            if earlier.get("properties")?.as_object()?.values().all(fits) {
                fit = Fit::Wrong(None);
            }
        }
        if matches!(fit, Fit::Never) {
            return None;
        }
        for keyword in list(earlier, marks::LOOSE).iter().filter_map(Value::as_str) {
            let limits = earlier
                .get(keyword)
                .and_then(Value::as_f64)
                .zip(later.get(keyword).and_then(Value::as_f64));
            let is_implied = match limits {
                Some((limit, later)) if keyword.contains("ax") => later <= limit,
                Some((limit, later)) if keyword.contains("in") => later >= limit,
                _ => earlier.get(keyword) == later.get(keyword),
            };
            if !is_implied {
                fit.add(Fit::Wrong(None));
            }
        }
        Some(fit)
    }

    fn objects(self, earlier: &Keywords, later: &Keywords) -> Option<Fit> {
        let mut fit = Fit::Right;
        let requires = |keywords, name: &str| {
            list(keywords, "required").iter().any(|required| required == name)
        };
        // A schema with no type takes any key.
        let later_rest =
            rest(later).or((!later.contains_key("type")).then_some(&Value::Bool(true)));
        for (name, field) in fields(earlier) {
            let sent = later.get("properties").and_then(|fields| fields.get(name)).or(later_rest);
            match sent.map_or(Fit::Never, |sent| self.compare(field, sent)) {
                Fit::Never if requires(earlier, name) || requires(later, name) => return None,
                other => fit.add(other),
            }
        }
        for (name, sent) in fields(later) {
            if !fields(earlier).any(|(known, _)| known == name) {
                match rest(earlier)
                    .map_or(Fit::Wrong(Some(name.clone())), |rest| self.compare(rest, sent))
                {
                    Fit::Never if requires(later, name) => return None,
                    other => fit.add(other),
                }
            }
        }
        if let Some(sent) = later_rest.filter(|sent| **sent != false) {
            fit.add(
                rest(earlier).map_or(Fit::Wrong(Some("*".into())), |rest| self.compare(rest, sent)),
            );
        }
        Some(fit)
    }

    fn lists(
        self,
        earlier: &Keywords,
        later: &Keywords,
        is_own: &dyn Fn(&'static str) -> bool,
    ) -> Option<Fit> {
        let count = |keywords: &Keywords, keyword| keywords.get(keyword).and_then(Value::as_u64);
        let own = |keyword| count(earlier, keyword).filter(|_| is_own(keyword));
        let least = own("minItems").max(count(later, "minItems")).unwrap_or(0);
        if [own("maxItems"), count(later, "maxItems")].iter().flatten().any(|&most| most < least) {
            return None;
        }
        let mut fit = Fit::Right;
        for index in 0..items(earlier).max(items(later)) {
            match self.compare(item(earlier, index), item(later, index)) {
                Fit::Never if (index as u64) < least => return None,
                other => fit.add(other),
            }
        }
        Some(fit)
    }
}

fn fields(keywords: &Keywords) -> impl Iterator<Item = (&String, &Value)> {
    keywords.get("properties").and_then(Value::as_object).into_iter().flatten()
}

/// The schema of the keys that are not fields. Without one, serde ignores them.
fn rest(keywords: &Keywords) -> Option<&Value> {
    let pattern =
        keywords.get("patternProperties").and_then(|all| all.as_object()?.values().next());
    pattern.or(keywords.get("additionalProperties")).or(keywords.get("unevaluatedProperties"))
}

/// How many of a list's items can differ in kind.
fn items(keywords: &Keywords) -> usize {
    list(keywords, "prefixItems").len().max(1)
}

fn item(keywords: &Keywords, index: usize) -> &Value {
    list(keywords, "prefixItems").get(index).or(keywords.get("items")).unwrap_or(&Value::Bool(true))
}
