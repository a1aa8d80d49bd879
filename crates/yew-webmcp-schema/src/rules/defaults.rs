//! Readies a valid value for serde: fills in absent properties, and marks keys that are not text.

use std::cell::OnceCell;

use serde_json::Value;

use super::{Checker, NodeId, ROOT, Rules};
use crate::json::{Entry, Json};

struct Filler<'r> {
    checker: Checker<'r>,
    /// Fields that serde has turned out to need.
    needed: &'r [NodeId],
    fresh: OnceCell<Value>,
}

impl Rules {
    /// A default that breaks its own schema would hand the handler an invalid value.
    pub(super) fn drop_invalid_defaults(&mut self) {
        for id in 0..self.nodes.len() {
            if self[id].default.as_ref().is_some_and(|value| !Checker::new(self).holds(id, value)) {
                self.nodes[id].default = None;
            }
        }
        self.fills = self
            .nodes
            .iter()
            .any(|node| node.default.is_some() && node.fills_default || node.scalar_keys);
    }

    /// The default of `id`, or of what it refers to. Serde's own count only `with_serdes`.
    pub(super) fn default_of(&self, id: NodeId, with_serdes: bool) -> Option<&Json<'static>> {
        let node = &self[id];
        let own = node.default.as_ref().filter(|_| node.fills_default || with_serdes);
        own.or_else(|| self.default_of(*node.all.first()?, with_serdes))
    }

    /// Defaults can break rules that span properties, such as `oneOf`. Then none is filled.
    pub fn fill(&self, value: &mut Json, needed: &[NodeId]) {
        if !self.fills && needed.is_empty() {
            return;
        }
        let mut filled = value.clone();
        let mut filler = Filler { checker: Checker::new(self), needed, fresh: OnceCell::new() };
        if filler.fill(&[ROOT], &mut filled) && filler.checker.holds(ROOT, &filled) {
            *value = filled;
        }
    }
}

impl Filler<'_> {
    fn fill(&mut self, ids: &[NodeId], value: &mut Json) -> bool {
        if !matches!(value, Json::List(_) | Json::Object(_)) {
            return false;
        }
        let (rules, mut changed) = (self.checker.rules, false);
        self.checker.forget();
        let parts = self.checker.parts(ids, value);
        match value {
            Json::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    if matches!(item, Json::List(_) | Json::Object(_)) {
                        changed |= self.fill(&rules.of_item(&parts, index), item);
                    }
                }
            }
            Json::Object(entries) => {
                let scalar_keys = parts.iter().any(|&part| rules[part].scalar_keys);
                for entry in entries.iter_mut() {
                    entry.scalar_key = scalar_keys;
                    changed |= scalar_keys;
                    if matches!(entry.value, Json::List(_) | Json::Object(_)) {
                        changed |= self.fill(&rules.of_entry(&parts, &entry.key), &mut entry.value);
                    }
                }
                for &part in &parts {
                    for (name, id) in &rules[part].properties {
                        if !entries.iter().any(|entry| entry.key == *name)
                            && let Some(default) = self.default(*id)
                        {
                            entries.push(Entry::new(name.clone().into(), default));
                            changed = true;
                        }
                    }
                }
            }
            _ => {}
        }
        changed
    }

    fn default(&self, id: NodeId) -> Option<Json<'static>> {
        let rules = self.checker.rules;
        if self.needed.contains(&id) {
            let null = rules[id].takes_null.then_some(Json::Null);
            return rules.default_of(id, true).cloned().or(null);
        }
        let default = rules.default_of(id, false)?;
        // An `Option`'s default may be known only to the schema, or be a function of the app's
        // state that serde calls. If it has changed, it is serde's.
        if let (Some(source), Some(raw_schema)) = (&rules[id].source, rules.raw_schema) {
            let now = self.fresh.get_or_init(|| raw_schema(false)).pointer(source)?;
            (Json::from_value(now.get("default")?) == *default).then_some(())?;
        }
        Some(default.clone())
    }
}
