//! Narrows a field to values that are known only at run time.

use std::{any::Any, collections::HashMap};

use serde_json::Value;

use crate::{
    Refinement, SchemaError,
    derive::{Keywords, has_type, list, members, require, set, take_list, target, text},
    json::Json,
    rules::{Checker, Origin, ROOT, Rules, marks},
};

/// The values that one field may take.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    /// The field's name, with dots between the names of nested fields.
    pub field: String,
    /// What it may be. For a list, what each item may be.
    pub values: Vec<Value>,
}

impl Refinement for Choices {
    fn apply(&self, schema: &mut Value) -> Result<(), SchemaError> {
        let original = &schema.clone();
        let mut narrower = Narrower { values: &self.values, original, copies: Vec::new() };
        if !narrower.narrow(schema, Some(&self.field)) {
            return Err(SchemaError::NoSuchField(self.field.clone()));
        }
        for (_, name, copy) in narrower.copies {
            if !copy.is_null() {
                schema["$defs"][name] = copy;
            }
        }
        Ok(())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

struct Narrower<'a> {
    values: &'a [Value],
    original: &'a Value,
    /// Narrowed copies of what references point at, which other fields may share: by the reference
    /// and the path, the copy's name, and the copy, or `null` if the field is not in it.
    copies: Vec<(String, String, Value)>,
}

/// What is left of `path` inside the field `name`, if it leads there. A name may hold dots itself.
fn inside<'p>(path: &'p str, name: &str) -> Option<Option<&'p str>> {
    match path.strip_prefix(name)? {
        "" => Some(None),
        rest => rest.strip_prefix('.').map(Some),
    }
}

impl Narrower<'_> {
    /// Narrows what `path` names inside `schema`, or `schema` itself, and says whether it was there.
    fn narrow(&mut self, schema: &mut Value, path: Option<&str>) -> bool {
        let Value::Object(keywords) = schema else { return false };
        if path.is_none() && !self.is_collection(keywords, 4) {
            self.restrict(keywords);
            return true;
        }
        let mut found = self.reference(keywords, path);
        for keyword in ["items", "additionalProperties", "unevaluatedProperties"] {
            // Beside fields, these are a flattened map's, which has no name.
            let is_own = keyword == "items" || !keywords.contains_key("properties");
            found |=
                is_own && keywords.get_mut(keyword).is_some_and(|inner| self.narrow(inner, path));
        }
        for (_, values) in members(keywords, "patternProperties") {
            found |= self.narrow(values, path);
        }
        for keyword in ["prefixItems", "allOf", "oneOf", "anyOf"] {
            let mut parts = take_list(keywords, keyword);
            for part in parts.iter_mut().filter(|part| part["type"] != "null") {
                found |= self.narrow(part, path);
            }
            // A variant whose tag is not among the choices is no longer offered.
            if matches!(keyword, "oneOf" | "anyOf")
                && !parts.iter().all(is_ruled_out)
                && !self.values.is_empty()
            {
                parts.retain(|part| !is_ruled_out(part));
            }
            if !parts.is_empty() {
                set(keywords, keyword, Value::Array(parts));
            }
        }
        let mut required = Vec::new();
        for (name, field) in members(keywords, "properties") {
            let Some(rest) = path.and_then(|path| inside(path, name)) else { continue };
            if self.narrow(field, rest) {
                found = true;
                if !self.may_be_left_out(field, rest) {
                    required.push(name.clone());
                }
            }
        }
        for name in required {
            require(keywords, &name);
        }
        found
    }

    /// Whether choices for this are meant for its members.
    fn is_collection(&self, keywords: &Keywords, depth: u8) -> bool {
        let is_map = keywords.contains_key("patternProperties")
            || keywords.get("additionalProperties").is_some_and(Value::is_object);
        let mut inner = list(keywords, "anyOf")
            .iter()
            .chain(target(self.original, keywords))
            .filter_map(Value::as_object);
        has_type(keywords, "array")
            || is_map && !keywords.contains_key("properties")
            || depth > 0 && inner.any(|inner| self.is_collection(inner, depth - 1))
    }

    fn reference(&mut self, keywords: &mut Keywords, path: Option<&str>) -> bool {
        let Some(target) = target(self.original, keywords) else { return false };
        let key = format!("{} {}", text(keywords, "$ref"), path.unwrap_or_default());
        let index =
            self.copies.iter().position(|(known, ..)| *known == key).unwrap_or(self.copies.len());
        if index == self.copies.len() {
            let taken = self.original["$defs"].as_object().map_or(0, Keywords::len);
            let mut number = taken + index;
            while self.original["$defs"].get(format!("Narrowed{number}")).is_some()
                || self.copies.iter().any(|(_, name, _)| *name == format!("Narrowed{number}"))
            {
                number += 1;
            }
            self.copies.push((key, format!("Narrowed{number}"), Value::Bool(true)));
            let mut copy = target.clone();
            self.copies[index].2 = if self.narrow(&mut copy, path) { copy } else { Value::Null };
        }
        let (_, name, copy) = &self.copies[index];
        if !copy.is_null() {
            set(keywords, "$ref", format!("#/$defs/{name}").into());
        }
        // A copy that is still being made proves nothing.
        copy.is_object()
    }

    /// Keeps each of the values that the field takes already, once.
    fn restrict(&self, keywords: &mut Keywords) {
        let mut alone = Value::Object(keywords.clone());
        if let Some(definitions) = self.original.get("$defs") {
            alone["$defs"] = definitions.clone();
        }
        // What is wrong with the field itself is reported when the whole schema is compiled.
        let Ok(rules) = Rules::compile(&alone, Origin::Derived) else { return };
        let takes = |value: &Json| Checker::new(&rules).holds(ROOT, value);
        let (mut kept, mut seen) = (Vec::new(), HashMap::<u64, usize>::new());
        for value in self.values.iter().filter(|value| !value.is_null()) {
            let json = Json::from_value(value);
            if seen.insert(json.fingerprint(), 0).is_none() && takes(&json) {
                kept.push(value.clone());
            }
        }
        let is_typed = keywords.contains_key("type") || keywords.contains_key("anyOf");
        if is_typed && !keywords.contains_key(marks::NULL) && takes(&Json::Null) {
            kept.push(Value::Null);
        }
        // A documented enum has a line for each value.
        let mut description = String::new();
        for line in text(keywords, "description").split('\n') {
            let is_about = |word: &Value| {
                word.as_str()
                    .and_then(|word| line.strip_prefix(word))
                    .is_some_and(|rest| rest.starts_with(": "))
            };
            if !list(keywords, "enum").iter().any(is_about) || kept.iter().any(is_about) {
                description += if description.is_empty() { "" } else { "\n" };
                description += line;
            }
        }
        if keywords.remove("description").is_some() && !description.is_empty() {
            set(keywords, "description", description.into());
        }
        set(keywords, "enum", Value::Array(kept));
    }

    /// Serde applies its default unchecked, so one that is not known to be a choice is withdrawn.
    fn may_be_left_out(&self, field: &mut Value, path: Option<&str>) -> bool {
        let Value::Object(field) = field else { return true };
        let is_computed = field.contains_key(marks::COMPUTED);
        match field.get("default") {
            Some(default) if !is_computed && self.allows(default, path) => {
                // Serde's may be another by the time of a call.
                if path.is_none() && !field.contains_key(marks::NEEDS) {
                    set(field, marks::FILL, true.into());
                }
                true
            }
            None if !is_computed => {
                field.contains_key(marks::OPTION)
                    || field.contains_key(marks::NEEDS)
                    || self.is_collection(field, 4)
            }
            _ => {
                field.remove("default");
                false
            }
        }
    }

    fn allows(&self, value: &Value, path: Option<&str>) -> bool {
        let json = Json::from_value(value);
        if value.is_null()
            || path.is_none() && self.values.iter().any(|choice| Json::from_value(choice) == json)
        {
            return true;
        }
        match value {
            Value::Array(items) => items.iter().all(|item| self.allows(item, path)),
            Value::Object(fields) => {
                fields.iter().all(|(name, field)| match path.and_then(|path| inside(path, name)) {
                    Some(rest) => self.allows(field, rest),
                    None => self.allows(field, path),
                })
            }
            _ => path.is_some(),
        }
    }
}

fn is_ruled_out(variant: &Value) -> bool {
    let tag = variant["required"][0].as_str().map(|tag| &variant["properties"][tag]);
    tag.is_some_and(|tag| tag["enum"].as_array().is_some_and(Vec::is_empty))
}
