//! What each keyword adds to its node.

use std::{cmp::Ordering, collections::HashMap};

use serde_json::{Map, Number, Value};

use super::{Compiler, Place};
use crate::{
    SchemaError,
    json::{Json, Path},
    rules::{
        Bound, Choice, Condition, Node, NodeId, Origin, Pattern, Types, Union, compare, float,
        format::{self, Format},
        marks,
    },
    text::to_json,
};

const ANNOTATIONS: &[&str] = &[
    "$anchor",
    "$comment",
    "$defs",
    "$dynamicAnchor",
    "contentEncoding",
    "contentMediaType",
    "contentSchema",
    "definitions",
    "deprecated",
    "description",
    "example",
    "examples",
    "readOnly",
    "title",
    "writeOnly",
];

impl<'s> Compiler<'s> {
    pub(super) fn keywords(
        &mut self,
        node: &mut Node,
        schema: &'s Map<String, Value>,
        root: bool,
        place: Place,
    ) {
        let is_object = schema.get("type").and_then(Value::as_str) == Some("object");
        let derived = self.rules.origin == Origin::Derived;
        (node.derived, node.fills_default) = (derived, !derived);
        for (keyword, value) in schema {
            let path = &Path::Key(place.path, keyword);
            let inner = Place { path, in_struct: place.in_struct || is_object, ..place };
            let understood = match keyword.as_str() {
                // Nested, more than a fragment would change what references mean.
                "$id" => root || value.as_str().is_some_and(|id| id.starts_with('#')),
                "$dynamicRef" | "$recursiveRef" | "unevaluatedItems" => false,
                "$schema" => value.as_str().is_some_and(|uri| {
                    uri.starts_with("https://json-schema.org/")
                        || uri.starts_with("http://json-schema.org/")
                }),
                "if" => {
                    let test = self.subschema(value, inner);
                    let mut branch = |name| Some(self.subschema(schema.get(name)?, inner));
                    let (then, otherwise) = (branch("then"), branch("else"));
                    node.conditions.push(Condition { test, then, otherwise });
                    true
                }
                "then" | "else" => true,
                // Draft-07's tuples, and draft-04's exclusive limits.
                "additionalItems" => {
                    if schema.get("items").is_some_and(Value::is_array) {
                        node.rest =
                            Some(self.subschema(value, Place { in_struct: false, ..inner }));
                    }
                    true
                }
                "exclusiveMinimum" | "exclusiveMaximum" if value.is_boolean() => {
                    let limit =
                        schema.get(if keyword.ends_with("inimum") { "minimum" } else { "maximum" });
                    limit
                        .filter(|_| value == true)
                        .is_none_or(|limit| self.keyword(node, keyword, limit, inner).is_some())
                }
                "format" => value.as_str().is_some_and(|name| {
                    if !set_format(node, name, schema.contains_key(marks::OWN_URI)) {
                        self.rules.ignored.push(inner.pointer());
                    }
                    true
                }),
                _ if derived && keyword.starts_with(marks::PREFIX) => {
                    self.mark(node, keyword, value, inner);
                    true
                }
                _ if keyword.starts_with("x-") || ANNOTATIONS.contains(&keyword.as_str()) => true,
                _ => self.keyword(node, keyword, value, inner).is_some(),
            };
            if !understood {
                self.refuse(inner);
            }
        }

        if derived {
            self.needs(node, schema);
        }
        let is_struct = schema.contains_key("properties") || is_object && node.combines();
        if derived
            && is_struct
            && !place.in_struct
            && node.additional.or(node.unevaluated).is_none()
        {
            let nothing = Some(self.add(Types::NONE, Vec::new()));
            *if node.combines() { &mut node.unevaluated } else { &mut node.additional } = nothing;
        }
    }

    fn mark(&mut self, node: &mut Node, mark: &str, value: &'s Value, place: Place) {
        match mark {
            marks::NULL => node.takes_null = true,
            marks::FILL => {
                (node.fills_default, node.source) = (true, value.as_str().map(Into::into))
            }
            marks::SCALAR_KEYS => node.scalar_keys = true,
            marks::NOT => {
                let (not, part) = (self.subschema(value, place), self.add(Types::ALL, Vec::new()));
                self.rules.nodes[part].not = Some(not);
                node.all.push(part);
            }
            _ => {}
        }
    }

    /// Makes each field of a flattened `Option` require the fields that it is lost without.
    fn needs(&mut self, node: &mut Node, schema: &Map<String, Value>) -> Option<()> {
        for (name, field) in schema.get("properties")?.as_object()? {
            let Some(needs) = field.get(marks::NEEDS).and_then(strings) else { continue };
            let then = self.add(Types::ALL, Vec::new());
            for name in needs {
                let Some(id) = node.property(&name) else { continue };
                let then = &mut self.rules.nodes[then];
                then.properties.push((name.clone(), id));
                then.required.push(name);
            }
            // A `null` that stands for absence asks for nothing.
            let types = Types(Types::ALL.0 - u8::from(field[marks::NULL] != true) * Types::NULL.0);
            let (sent, test) = (self.add(types, Vec::new()), self.depend(node, name, then));
            self.rules.nodes[test].properties.push((name.clone(), sent));
        }
        Some(())
    }

    /// Applies `then` to objects that have the key `name`, and gives the node that tests for it.
    fn depend(&mut self, node: &mut Node, name: &str, then: NodeId) -> NodeId {
        let test = self.add(Types::OBJECT, vec![name.into()]);
        node.conditions.push(Condition { test, then: Some(then), otherwise: None });
        test
    }

    fn keyword(
        &mut self,
        node: &mut Node,
        keyword: &str,
        value: &'s Value,
        place: Place,
    ) -> Option<()> {
        let count = || value.as_f64().filter(|n| *n >= 0.0 && n.fract() == 0.0).map(|n| n as usize);
        let child = Place { in_struct: false, ..place };
        match keyword {
            "type" => {
                node.types = Types::NONE;
                for name in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                    node.types.0 |= named_type(name.as_str()?)?.0;
                }
            }
            // OpenAPI's. Passed over, it would turn a `null` that clears into absence.
            "nullable" => node.takes_null |= value == true,
            "enum" => restrict(node, value.as_array()?),
            "const" => restrict(node, std::slice::from_ref(value)),
            "default" => node.default = Some(Json::from_value(value)),

            "minimum" | "exclusiveMinimum" | "maximum" | "exclusiveMaximum" => {
                let bound = Bound { limit: number(value)?, exclusive: keyword.starts_with('e') };
                match keyword.ends_with("inimum") {
                    true => tighten(&mut node.lower, bound, Ordering::Greater),
                    false => tighten(&mut node.upper, bound, Ordering::Less),
                }
            }
            "multipleOf" => {
                node.multiple_of = Some(number(value).filter(|step| float(step) > 0.0)?)
            }

            "minLength" => node.length.min = count()?,
            "maxLength" => node.length.max = count()?,
            "pattern" => node.pattern = Some(self.pattern(value.as_str()?, place)?),

            "minItems" => node.count.min = count()?,
            "maxItems" => node.count.max = count()?,
            "uniqueItems" => node.unique = value.as_bool()?,
            "prefixItems" => node.prefix = self.list(value, child)?,
            "items" if value.is_array() => node.prefix = self.list(value, child)?,
            "items" => node.rest = Some(self.subschema(value, child)),
            "contains" => node.contains = Some(self.subschema(value, child)),
            "minContains" => node.contains_count.0 = Some(count()?),
            "maxContains" => node.contains_count.1 = Some(count()?),

            "minProperties" => node.size.min = count()?,
            "maxProperties" => node.size.max = count()?,
            "required" => node.required = strings(value)?,
            "additionalProperties" => node.additional = Some(self.subschema(value, child)),
            "unevaluatedProperties" => node.unevaluated = Some(self.subschema(value, child)),
            "propertyNames" => node.names = Some(self.subschema(value, child)),
            "properties" | "patternProperties" | "dependentSchemas" | "dependentRequired"
            | "dependencies" => {
                for (name, value) in value.as_object()? {
                    let path = &Path::Key(place.path, name);
                    self.named(node, keyword, name, value, Place { path, ..place })?;
                }
            }

            "$ref" => node.all.push(self.reference(value.as_str()?)?),
            "allOf" => node.all.extend_from_slice(&self.list(value, place)?),
            "anyOf" | "oneOf" => {
                let branches = self.list(value, place)?;
                node.unions.push(Union { branches, exactly_one: keyword == "oneOf" });
            }
            "not" => node.not = Some(self.subschema(value, Place { in_struct: true, ..place })),
            _ => self.rules.ignored.push(place.pointer()),
        }
        Some(())
    }

    /// One entry of a keyword that maps names to schemas.
    fn named(
        &mut self,
        node: &mut Node,
        keyword: &str,
        name: &str,
        value: &'s Value,
        place: Place,
    ) -> Option<()> {
        let child = Place { in_struct: false, ..place };
        let then = match keyword {
            "properties" => {
                node.properties.push((name.into(), self.subschema(value, child)));
                return Some(());
            }
            "patternProperties" => {
                node.patterns.push((self.pattern(name, place)?, self.subschema(value, child)));
                return Some(());
            }
            "dependentSchemas" => self.subschema(value, place),
            "dependencies" if !value.is_array() => self.subschema(value, place),
            _ => self.add(Types::ALL, strings(value)?),
        };
        self.depend(node, name, then);
        Some(())
    }

    fn pattern(&mut self, source: &str, place: Place) -> Option<Pattern> {
        let pattern = Pattern::compile(source, self.rules.origin);
        if let Err(Some(spelling)) = pattern {
            self.error.get_or_insert(SchemaError::Pattern { path: place.pointer(), spelling });
        }
        pattern.ok()
    }

    fn list(&mut self, schemas: &'s Value, place: Place) -> Option<Vec<NodeId>> {
        let mut ids = Vec::new();
        for schema in schemas.as_array()? {
            let path = &Path::Index(place.path, ids.len());
            ids.push(self.subschema(schema, Place { path, ..place }));
        }
        Some(ids)
    }
}

fn named_type(name: &str) -> Option<Types> {
    Some(match name {
        "null" => Types::NULL,
        "boolean" => Types::BOOLEAN,
        "integer" => Types::INTEGER,
        "number" => Types::NUMBER,
        "string" => Types::STRING,
        "array" => Types::ARRAY,
        "object" => Types::OBJECT,
        _ => return None,
    })
}

/// Says whether the format is known.
fn set_format(node: &mut Node, name: &str, is_own_uri: bool) -> bool {
    node.is_f32 = node.derived && name == "float";
    node.is_128_bits = node.derived && name.ends_with("int128");
    if let Some((min, max)) = format::range(name) {
        tighten(&mut node.lower, Bound { limit: min, exclusive: false }, Ordering::Greater);
        tighten(&mut node.upper, Bound { limit: max, exclusive: false }, Ordering::Less);
        return true;
    }
    node.format = Format::named(name, is_own_uri);
    node.format.is_some() || node.is_128_bits || name == "double"
}

fn restrict(node: &mut Node, values: &[Value]) {
    let mut choices = Vec::new();
    for given in values {
        let value = Json::from_value(given);
        if node.choices.as_ref().is_none_or(|earlier| earlier.iter().any(|c| c.value == value)) {
            choices.push(Choice { value, text: to_json(given) });
        }
    }
    node.choice_index = (choices.len() > 32).then(|| {
        let mut index = HashMap::new();
        for (at, choice) in choices.iter().enumerate() {
            index.insert(choice.value.fingerprint(), at);
        }
        index
    });
    node.choices = Some(choices);
}

/// Keeps the stricter bound. `inward` is how a stricter limit compares with a looser one.
fn tighten(current: &mut Option<Bound>, new: Bound, inward: Ordering) {
    let order = current.as_ref().map_or(inward, |current| compare(&new.limit, &current.limit));
    if order == inward || order.is_eq() && new.exclusive {
        *current = Some(new);
    }
}

fn number(value: &Value) -> Option<Number> {
    match Json::from_value(value) {
        Json::Number { value, .. } => Some(value),
        _ => None,
    }
}

fn strings(value: &Value) -> Option<Vec<String>> {
    let mut strings = Vec::new();
    for item in value.as_array()? {
        strings.push(item.as_str()?.to_owned());
    }
    Some(strings)
}
