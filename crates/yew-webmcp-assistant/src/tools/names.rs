//! Names that every API accepts, and the way back from them.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::text;

const MAX_BYTES: usize = 64;

pub fn tool_name(name: &str) -> String {
    legal(name, '-')
}

/// `name` in letters, digits, underscores and `also`, starting with a letter or an underscore.
fn legal(name: &str, also: char) -> String {
    let lead = name.chars().next().is_none_or(|it| it.is_ascii_digit() || it == '-').then_some('_');
    let rest =
        name.chars().map(|it| if it.is_ascii_alphanumeric() || it == also { it } else { '_' });
    lead.into_iter().chain(rest).take(MAX_BYTES).collect()
}

pub fn unique(stem: String, is_taken: &dyn Fn(&str) -> bool) -> String {
    let (mut name, mut number) = (stem.clone(), 1_usize);
    while is_taken(&name) {
        number += 1;
        let suffix = format!("_{number}");
        name = format!("{}{suffix}", text::start(&stem, MAX_BYTES - suffix.len()));
    }
    name
}

/// The names that the model knows for the fields at one place in a tool's input.
#[derive(Default)]
pub struct Fields {
    /// By the model's name: the real name, and the fields inside.
    named: BTreeMap<String, (String, Fields)>,
    /// The fields inside a list's items or a map's values.
    elements: Option<Box<Fields>>,
}

impl Fields {
    /// The model's name for the field `real`, which has these `siblings`, and the fields inside it.
    pub fn field(&mut self, real: &str, siblings: &Map<String, Value>) -> (String, &mut Self) {
        let name = unique(legal(real, '_'), &|name| match self.named.get(name) {
            Some((owner, _)) => owner != real,
            None => name != real && siblings.contains_key(name),
        });
        let entry =
            self.named.entry(name.clone()).or_insert_with(|| (real.into(), Self::default()));
        (name, &mut entry.1)
    }

    pub fn name_of(&self, real: &str) -> Option<&str> {
        let is_it = |(_, (owner, _)): &(&String, &(String, Self))| owner == real;
        let unchanged = self.named.get_key_value(real).filter(is_it);
        unchanged.or_else(|| self.named.iter().find(is_it)).map(|(name, _)| name.as_str())
    }

    pub fn elements(&mut self) -> &mut Self {
        self.elements.get_or_insert_default()
    }

    /// `value` with its fields' real names.
    pub fn restore(&self, value: Value) -> Value {
        let element = |value| match &self.elements {
            Some(fields) => fields.restore(value),
            None => value,
        };
        match value {
            Value::Array(items) => items.into_iter().map(element).collect(),
            Value::Object(sent) => {
                let mut restored = Map::new();
                for (name, value) in &sent {
                    match self.named.get(name) {
                        // Sent under both names, it is for the tool to refuse, not for us to choose.
                        Some((real, fields)) if real == name || !sent.contains_key(real) => {
                            restored.insert(real.clone(), fields.restore(value.clone()))
                        }
                        _ => restored.insert(name.clone(), element(value.clone())),
                    };
                }
                restored.into()
            }
            other => other,
        }
    }
}
