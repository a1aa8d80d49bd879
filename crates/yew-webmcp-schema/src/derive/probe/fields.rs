//! What it means to leave a field out, or to send `null` or a blank text for it.

use serde_json::Value;

use super::{Entries, Keywords, Place, Prober, list, set, text, with};
use crate::{
    derive::{describe, members, require, tidy::drop_null},
    json::{Fault, Json, Kind, Target, Trace},
    rules::marks,
    text::append,
};

/// Makes each `Option<T>` field a plain `T`, and gives those that have `#[serde(default)]`.
pub(super) fn take_nulls(keywords: &mut Keywords) -> Vec<String> {
    let (required, mut defaulted) = (list(keywords, "required").to_vec(), Vec::new());
    for (name, field) in members(keywords, "properties") {
        let Value::Object(field) = field else { continue };
        if field.get("default").is_some_and(Value::is_null) {
            defaulted.push(name.clone());
        }
        if !required.iter().any(|required| required == name) && drop_null(field) {
            set(field, marks::OPTION, true.into());
        }
    }
    defaulted
}

/// The object's own field that `fault` misses, if `sent` does not have it.
fn missed<'k>(
    fault: &Fault,
    keywords: &'k Keywords,
    sent: &Entries,
) -> Option<(&'static str, &'k Value)> {
    let Kind::Missing(name) = fault.kind else { return None };
    let field = keywords.get("properties")?.get(name).filter(|field| field.is_object())?;
    (!sent.iter().any(|entry| entry.key == name)).then_some((name, field))
}

fn optional_names(keywords: &Keywords) -> Vec<String> {
    let mut names = Vec::new();
    for (name, field) in keywords.get("properties").and_then(Value::as_object).into_iter().flatten()
    {
        if field.is_object() && !list(keywords, "required").iter().any(|required| required == name)
        {
            names.push(name.clone());
        }
    }
    names
}

impl Prober {
    /// Marks the optional fields that serde cannot do without: an `Option` with a
    /// `deserialize_with`, or a field whose default only the schema has.
    pub(super) fn needed_fields(&self, keywords: &mut Keywords, place: Place) -> Option<()> {
        for _ in optional_names(keywords) {
            let base = self.base(keywords, place);
            let before = self.trace_object(place, base.clone());
            // An untagged enum's error hides those of its variants.
            let last = std::slice::from_ref(before.error.as_ref()?);
            let name =
                if place.lenient { &before.faults } else { last }.iter().find_map(|fault| {
                    let (name, field) = missed(fault, keywords, &base)?;
                    let after = self.trace_object(place, with(&base, name, self.sample_of(field)));
                    (after.error != before.error).then_some(name)
                })?;
            keywords["properties"][name][marks::FILL] = true.into();
        }
        Some(())
    }

    pub(super) fn optional_fields(
        &mut self,
        keywords: &mut Keywords,
        defaulted: &[String],
        place: Place,
    ) {
        let names = optional_names(keywords);
        if names.is_empty() {
            return;
        }
        let base = self.base(keywords, place);
        let absent = self.trace_object(place, base.clone());
        let has_group = absent.faults.iter().any(|fault| missed(fault, keywords, &base).is_some());
        if has_group && place.lenient {
            self.suspects |= Kind::MISSING;
        }
        for name in &names {
            let unreadable = self.trace_object(place, with(&base, name, Json::Unreadable));
            // Serde swallows this field's faults, or did not get so far.
            if unreadable.error == absent.error {
                self.suspects |= Kind::OWN
                    | Kind::SHAPE
                    | if absent.error.is_some() { Kind::MISSING } else { 0 };
            }
            let needs =
                if has_group { self.group_needs(keywords, name, &base, place) } else { None };
            let Value::Object(field) = &mut keywords["properties"][name] else { continue };
            let trace = |value| self.trace_object(place, with(&base, name, value));
            if !place.lenient {
                mark_blanks(field, &absent, &trace);
            }
            let is_needed = field.contains_key(marks::FILL);
            if field.contains_key(marks::OPTION) {
                let is_plain = unreadable.target == Target::Option;
                let takes_null = is_plain
                    || trace(Json::Null).error.is_none_or(|error| Some(error) == absent.error);
                let has_default =
                    field.contains_key("default") || field.contains_key(marks::COMPUTED);
                let in_flattened_option = needs.is_some() || unreadable.error.is_none();
                // Behind serde's buffer, a `default` is the only sign of a field that `null` clears.
                let clears = match (field.remove("nullable"), unreadable.target) {
                    (Some(told), _) => told == true,
                    _ if is_needed || is_plain => false,
                    (_, Target::Other) => true,
                    _ => {
                        defaulted.contains(name)
                            || !in_flattened_option && !has_default && self.is_skipped(field, name)
                    }
                };
                if takes_null && (clears || has_default || !is_plain) {
                    set(field, marks::NULL, clears.into());
                }
                if is_needed && takes_null {
                    field.entry("default").or_insert(Value::Null);
                } else if !is_needed && has_default {
                    set(field, marks::FILL, text(field, marks::SOURCE).into());
                }
            }
            if let Some(needs) = needs {
                mark_needs(field, needs);
            } else if is_needed && !field.contains_key("default") {
                field.remove(marks::FILL);
                require(keywords, name);
            }
        }
    }

    /// The other fields that `name` needs, if it is in a flattened `Option` that has required ones.
    fn group_needs(
        &mut self,
        keywords: &Keywords,
        name: &str,
        base: &Entries,
        place: Place,
    ) -> Option<Vec<Value>> {
        let mut sent = with(base, name, self.sample_of(&keywords["properties"][name]));
        let mut needs = Vec::new();
        loop {
            let plain = self.trace_object(place, sent.clone());
            let unreadable = self.trace_object(place, with(&sent, name, Json::Unreadable));
            // If the `Option` fails either way, the fault that differs is what it lacks.
            let Some(fault) =
                plain.parts_from(&unreadable).filter(|_| plain.ends_like(&unreadable))
            else {
                let is_swallowed =
                    unreadable.error == plain.error && unreadable.faults != plain.faults;
                return (is_swallowed || !needs.is_empty()).then_some(needs);
            };
            let Some((missing, field)) = missed(fault, keywords, &sent) else {
                self.suspects |= Kind::MISSING;
                return Some(needs);
            };
            needs.push(missing.into());
            sent = with(&sent, missing, self.sample_of(field));
        }
    }

    /// Whether the field has a `skip_serializing_if`, which hides its default from the schema.
    fn is_skipped(&self, field: &Keywords, name: &str) -> bool {
        let serialized = self.serialized.get_or_init(|| (self.input.raw_schema)(true));
        let parent = text(field, marks::SOURCE).rsplitn(3, '/').nth(2);
        parent
            .and_then(|parent| serialized.pointer(parent)?.as_object())
            .is_some_and(|parent| optional_names(parent).iter().any(|optional| optional == name))
    }
}

/// Makes the blank texts that the field's own type refuses invalid, so that they read as absent.
fn mark_blanks(field: &mut Keywords, absent: &Trace, trace: &dyn Fn(Json<'static>) -> Trace) {
    if !super::super::has_type(field, "string")
        || field.contains_key("enum")
        || field.contains_key("format")
    {
        return;
    }
    let own = |trace: &Trace| trace.faults.iter().filter(|fault| fault.kind == Kind::Own).count();
    let mut refused = Vec::new();
    for blank in ["", "null"] {
        let sent = trace(Json::Text(blank.into()));
        if own(&sent) > own(absent) || own(&sent) > 0 && sent.error != absent.error {
            refused.push(blank.into());
        }
    }
    if !refused.is_empty() {
        field.entry(marks::NOT).or_insert(Value::Null)["enum"] = Value::Array(refused);
    }
}

fn mark_needs(field: &mut Keywords, needs: Vec<Value>) {
    let mut names = String::new();
    for name in &needs {
        append(&mut names, ", ", name.as_str().unwrap_or_default());
    }
    if !needs.is_empty() {
        describe(field, &format!("Needs {names}."));
    }
    set(field, marks::NEEDS, Value::Array(needs));
}
