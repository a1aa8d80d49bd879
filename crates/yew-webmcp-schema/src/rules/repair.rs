//! Mends the invalid parts of a value that have exactly one lossless reading.
//!
//! It only proposes: the checker has the last word on the result.

use super::{
    Checker, Node, NodeId, ROOT, Rules, Types, Union,
    reading::{is_blank, is_one_item, only, reading},
};
use crate::{
    Repair,
    json::{Entry, Json, MAX_LEVELS, Path},
    text::{fold, quote},
};

const MAX_NOTES: usize = 100;

/// A serde alias, and the field that it stands for.
pub(crate) type Alias = (String, &'static str);

pub(crate) struct Repairer<'r> {
    pub checker: Checker<'r>,
    /// As far as they are known.
    pub aliases: Vec<Alias>,
    pub repairs: Vec<Repair>,
    /// Trying the branches of nested unions could take exponential time, so it stops here.
    max_steps: usize,
    /// The depth at which a value is being tried for several things, so a list is only one reading.
    undecided: Option<usize>,
}

impl<'r> Repairer<'r> {
    pub fn new(rules: &'r Rules, input_bytes: usize) -> Self {
        let max_steps = 200_000 + 32 * input_bytes;
        Self {
            checker: Checker::new(rules),
            aliases: Vec::new(),
            repairs: Vec::new(),
            max_steps,
            undecided: None,
        }
    }

    pub fn repair(&mut self, value: &mut Json) {
        self.mend(ROOT, value, &Path::Root, false);
    }

    fn note(&mut self, path: &Path, change: &dyn Fn() -> String) {
        if self.repairs.len() < MAX_NOTES {
            self.repairs.push(Repair { path: path.pointer(), change: change() });
        }
    }

    /// `closed` tells a branch that the object around it refuses unknown keys.
    fn mend(&mut self, id: NodeId, value: &mut Json, path: &Path, closed: bool) {
        let rules = self.checker.rules;
        let node = &rules[id];
        self.checker.steps += 1;
        if self.checker.steps > self.max_steps || node.takes_null && value.is_null() {
            return;
        }
        if let Json::Text(text) = value
            && let Some(reading) = reading(node, text, path)
        {
            self.note(path, &|| format!("read {} as {}", quote(text), reading.preview()));
            *value = reading;
        }
        self.make_list(node, value, path);
        let closed = closed || rules.forbids(node.unevaluated);
        match value {
            Json::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    if let Some(id) = node.item(index) {
                        self.mend(id, item, &Path::Index(path, index), false);
                    }
                }
            }
            Json::Object(entries) => {
                self.respell_keys(node, entries, path, closed || rules.forbids(node.additional));
                self.mend_entries(id, entries, path);
            }
            _ => {}
        }
        for &part in &node.all {
            self.mend(part, value, path, closed);
        }
        for union in &node.unions {
            self.mend_union(id, union, value, path, closed);
        }
        for condition in &node.conditions {
            let holds = self.checker.holds(condition.test, value);
            if let Some(branch) = if holds { condition.then } else { condition.otherwise } {
                self.mend(branch, value, path, closed);
            }
        }
    }

    /// Puts a lone item into the list that was wanted.
    fn make_list(&mut self, node: &Node, value: &mut Json, path: &Path) {
        let Some(id) = node.rest else { return };
        if node.types.has(Types::of(value))
            || !node.types.has(Types::ARRAY)
            || !node.prefix.is_empty()
            || !node.count.contains(1)
            || self.undecided == Some(path.depth())
            || path.depth() + 1 >= MAX_LEVELS
            || !is_one_item(value, &self.checker.rules[id])
        {
            return;
        }
        let (mut item, notes) = (value.clone(), self.repairs.len());
        self.checker.steps += size(&item);
        self.note(path, &|| format!("read {} as a list of one", value.preview()));
        let outer = self.undecided.replace(path.depth() + 1);
        self.mend(id, &mut item, &Path::Index(path, 0), false);
        self.undecided = outer;
        match self.checker.holds(id, &item) {
            true => *value = Json::List(vec![item]),
            false => self.repairs.truncate(notes),
        }
    }

    /// Renames undeclared keys to the absent property that they spell. Where unknown keys are
    /// allowed, only a required property is worth it: otherwise the object is valid as it is.
    fn respell_keys(&mut self, node: &Node, entries: &mut [Entry], path: &Path, closed: bool) {
        let mut unknown = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            if !node.each_match(&entry.key, |_| {}) {
                unknown.push((index, fold(&entry.key)));
            }
        }
        for (name, _) in node.properties.iter().filter(|_| !unknown.is_empty()) {
            if entries.iter().any(|entry| entry.key == *name) {
                continue;
            }
            let folded = fold(name);
            let spells = |(index, key): &&(usize, Vec<u8>)| {
                let is_alias =
                    |(alias, field): &Alias| *alias == entries[*index].key && field == name;
                self.aliases.iter().any(is_alias)
                    || *key == folded
                        && (closed || node.requires(name))
                        && !node
                            .properties
                            .iter()
                            .any(|(other, _)| other != name && fold(other) == folded)
            };
            if let Some(&(index, _)) = only(&mut unknown.iter().filter(spells)) {
                let entry = &mut entries[index];
                self.note(&Path::Key(path, name), &|| {
                    format!("renamed from {}", quote(&entry.key))
                });
                entry.key = name.clone().into();
            }
        }
    }

    fn mend_entries(&mut self, id: NodeId, entries: &mut Vec<Entry>, path: &Path) {
        let rules = self.checker.rules;
        let node = &rules[id];
        self.drop_entries(entries, path, &mut |checker, Entry { key, value, .. }| {
            (value.is_null() || value.as_str().is_some_and(is_blank))
                && node.property(key).is_some_and(|id| {
                    (!node.requires(key)
                        || value.is_null() && rules.default_of(id, false).is_some())
                        && !checker.holds(id, value)
                        && value
                            .as_str()
                            .is_none_or(|text| reading(&rules[id], text, path).is_none())
                })
        });
        for Entry { key, value, .. } in entries.iter_mut() {
            let path = &Path::Key(path, key);
            if node.each_match(key, |id| self.mend(id, value, path, false)) {
                continue;
            }
            let unevaluated =
                || node.unevaluated.filter(|_| !rules.possible_keys(id).contains(&&**key));
            if let Some(rest) = node.additional.or_else(unevaluated) {
                self.mend(rest, value, path, false);
            }
        }
        for name in &node.required {
            if let Some(default) = node.property(name).and_then(|id| rules.default_of(id, false))
                && !entries.iter().any(|entry| entry.key == *name)
            {
                entries.push(Entry::new(name.clone().into(), default.clone()));
            }
        }
    }

    fn drop_entries(
        &mut self,
        entries: &mut Vec<Entry>,
        path: &Path,
        means_absent: &mut dyn FnMut(&mut Checker, &Entry) -> bool,
    ) {
        entries.retain(|entry| {
            let absent = means_absent(&mut self.checker, entry);
            if absent {
                self.note(&Path::Key(path, &entry.key), &|| {
                    format!("read {} as absent", entry.value.preview())
                });
            }
            !absent
        });
    }

    fn mend_union(
        &mut self,
        id: NodeId,
        union: &Union,
        value: &mut Json,
        path: &Path,
        closed: bool,
    ) {
        let rules = self.checker.rules;
        let mut branches = union.branches.clone();
        branches.retain(|&branch| value.is_null() || rules[branch].types != Types::NULL);
        if branches.len() > 1 && value.as_str().is_none() {
            branches = rules.likely_branches(union, value);
        }
        // Mending changes nothing that is valid, so one candidate needs no verdict first.
        if let [branch] = branches[..] {
            return self.mend_branch(id, branch, value, path, closed);
        }
        // In a closed object, a branch can hold and still leave a misspelt key unclaimed.
        self.checker.forget();
        if !closed && self.checker.matches(union, value) > 0 {
            return;
        }
        let notes = self.repairs.len();
        let mut found: Option<(Json, Vec<Repair>)> = None;
        for branch in branches {
            let mut attempt = value.clone();
            self.checker.steps += size(&attempt);
            let outer = self.undecided.replace(path.depth());
            self.mend_branch(id, branch, &mut attempt, path, closed);
            self.undecided = outer;
            let repairs = self.repairs.split_off(notes);
            if self.checker.steps > self.max_steps {
                return;
            }
            let fingerprint = attempt.fingerprint();
            if fingerprint != value.fingerprint() && self.checker.holds(branch, &attempt) {
                if found.as_ref().is_some_and(|(other, _)| other.fingerprint() != fingerprint) {
                    return;
                }
                found = Some((attempt, repairs));
            }
        }
        if let Some((reading, mut repairs)) = found {
            *value = reading;
            self.repairs.append(&mut repairs);
        }
    }

    fn mend_branch(
        &mut self,
        id: NodeId,
        branch: NodeId,
        value: &mut Json,
        path: &Path,
        closed: bool,
    ) {
        // A merged enum publishes every variant's fields, so models send the other variants' too:
        // as null, or with their defaults.
        let rules = self.checker.rules;
        let declares = |id: NodeId, key: &str| rules[id].property(key).is_some();
        if let Json::Object(entries) = value
            && entries
                .iter()
                .any(|entry| !declares(branch, &entry.key) && !declares(id, &entry.key))
        {
            let (family, own) =
                (rules.closure(id, &mut Node::in_place), rules.possible_keys(branch));
            let closed = closed || rules.forbids(rules[branch].additional);
            self.drop_entries(entries, path, &mut |_, Entry { key, value, .. }| {
                let is_unset = |field| {
                    value.is_null()
                        || value.as_str().is_some_and(is_blank)
                        || rules.default_of(field, true) == Some(value)
                };
                closed
                    && !own.contains(&&**key)
                    && !declares(id, key)
                    && family.iter().filter_map(|&other| rules[other].property(key)).any(is_unset)
            });
        }
        self.mend(branch, value, path, closed);
    }
}

/// The cost of copying `value`, in steps.
fn size(value: &Json) -> usize {
    1 + match value {
        Json::Text(text) => text.len() / 64,
        Json::List(items) => items.iter().map(size).sum(),
        Json::Object(entries) => entries.iter().map(|entry| size(&entry.value)).sum(),
        _ => 0,
    }
}
