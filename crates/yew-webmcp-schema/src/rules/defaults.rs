//! Fills in the defaults of absent properties.

use super::{Checker, NodeId, ROOT, Rules};
use crate::json::{Entry, Json};

impl Rules {
    /// A default that breaks its own schema would hand the handler an invalid value.
    pub(super) fn drop_invalid_defaults(&mut self) {
        for id in 0..self.nodes.len() {
            if self[id].default.as_ref().is_some_and(|value| !Checker::new(self).holds(id, value)) {
                self.nodes[id].default = None;
            }
        }
    }

    /// The default of `id`, or of what it refers to. Serde's own count only `with_serdes`.
    pub(super) fn default_of(&self, id: NodeId, with_serdes: bool) -> Option<&Json<'static>> {
        let node = &self[id];
        let own = node.default.as_ref().filter(|_| node.fills_default || with_serdes);
        own.or_else(|| self.default_of(*node.all.first()?, with_serdes))
    }

    pub fn has_defaults(&self, with_serdes: bool) -> bool {
        self.nodes.iter().any(|node| node.default.is_some() && (node.fills_default || with_serdes))
    }

    /// Fills a valid `value`, and says whether that changed it.
    pub fn fill_defaults(&self, value: &mut Json, with_serdes: bool) -> bool {
        Checker::new(self).fill(&[ROOT], value, with_serdes)
    }
}

impl Checker<'_> {
    fn fill(&mut self, ids: &[NodeId], value: &mut Json, with_serdes: bool) -> bool {
        if !matches!(value, Json::List(_) | Json::Object(_)) {
            return false;
        }
        let (rules, mut changed) = (self.rules, false);
        let mut parts = Vec::new();
        self.forget();
        for &id in ids {
            for part in self.applicable(id, value) {
                if !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        let mut children = Vec::new();
        match value {
            Json::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    children.clear();
                    for &part in &parts {
                        children.extend_from_slice(rules[part].item(index).as_slice());
                    }
                    changed |= self.fill(&children, item, with_serdes);
                }
            }
            Json::Object(entries) => {
                for entry in entries.iter_mut() {
                    children.clear();
                    for &part in &parts {
                        if !rules[part].each_match(&entry.key, |id| children.push(id)) {
                            children.extend_from_slice(rules[part].additional.as_slice());
                        }
                    }
                    changed |= self.fill(&children, &mut entry.value, with_serdes);
                }
                for &part in &parts {
                    for (name, id) in &rules[part].properties {
                        if let Some(default) = rules.default_of(*id, with_serdes)
                            && !entries.iter().any(|entry| entry.key == *name)
                        {
                            entries.push(Entry::new(name.clone().into(), default.clone()));
                            changed = true;
                        }
                    }
                }
            }
            _ => {}
        }
        changed
    }
}
