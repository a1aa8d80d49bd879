//! Finds the field that an issue is about, to say what only its whole object can show.

use super::{Checker, NodeId, ROOT};
use crate::{
    Issue,
    json::{Json, Path},
};

pub(super) const UNKNOWN_KEY: &str = "Unknown key.";
pub(super) const KEYS_ARE: &str = " The keys are ";

/// An object, and the last step of a pointer into it.
struct Holder<'v> {
    object: &'v Json<'v>,
    step: &'v str,
    /// The subschemas that lead to the object, and those that apply to it.
    ids: Vec<NodeId>,
    parts: Vec<NodeId>,
}

fn step_to(key: &str) -> String {
    Path::Key(&Path::Root, key).pointer()
}

impl Checker<'_> {
    fn holder<'v>(&mut self, mut value: &'v Json<'v>, mut pointer: &'v str) -> Option<Holder<'v>> {
        let mut ids = vec![ROOT];
        loop {
            let parts = self.parts(&ids, value);
            let Some(length) = pointer.get(1..)?.bytes().position(|byte| byte == b'/') else {
                return Some(Holder { object: value, step: pointer, ids, parts });
            };
            let step;
            (step, pointer) = pointer.split_at_checked(length + 1)?;
            (ids, value) = match value {
                Json::List(items) => {
                    let index = step.get(1..)?.parse::<u64>().ok()? as usize;
                    (self.rules.of_item(&parts, index), items.get(index)?)
                }
                Json::Object(entries) => {
                    let entry = entries.iter().find(|entry| step_to(&entry.key) == step)?;
                    (self.rules.of_entry(&parts, &entry.key), &entry.value)
                }
                _ => return None,
            };
        }
    }

    /// The subschema of the property at `pointer`.
    pub fn field_at(&mut self, value: &Json, pointer: &str) -> Option<NodeId> {
        self.forget();
        let Holder { step, parts, .. } = self.holder(value, pointer)?;
        let mut properties = parts.iter().flat_map(|&part| &self.rules[part].properties);
        properties.find(|(name, _)| step_to(name) == step).map(|&(_, id)| id)
    }

    /// Says of a refused key that it is optional, or that it is another variant's.
    pub fn advise(&mut self, value: &Json, issue: &mut Issue) -> Option<()> {
        let rules = self.rules;
        let Holder { object, step, ids, parts } = self.holder(value, &issue.path)?;
        let mut keys = ids.iter().flat_map(|&id| rules.possible_keys(id));
        let key = keys.find(|key| step_to(key) == step && object.get(key).is_some())?;
        let message = &mut issue.message;
        if message.starts_with(UNKNOWN_KEY) {
            let keys = message.find(KEYS_ARE).and_then(|start| message.get(start..));
            *message = format!("This variant does not take this key.{}", keys.unwrap_or_default());
        } else if !message.ends_with("left out.")
            && !parts.iter().any(|&part| rules[part].requires(key))
        {
            *message += if message.ends_with(['.', '?']) { "" } else { "." };
            *message += " It may be left out.";
        }
        Some(())
    }
}
