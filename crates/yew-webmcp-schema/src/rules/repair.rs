//! Mends the invalid parts of a value that have exactly one lossless reading.
//!
//! It only proposes: the checker has the last word on the result.

use super::{Checker, Node, NodeId, ROOT, Rules, Types, Union};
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
}

impl<'r> Repairer<'r> {
    pub fn new(rules: &'r Rules, input_bytes: usize) -> Self {
        let max_steps = 200_000 + 32 * input_bytes;
        Self { checker: Checker::new(rules), aliases: Vec::new(), repairs: Vec::new(), max_steps }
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
        if self.checker.steps > self.max_steps {
            return;
        }
        if let Json::Text(text) = value
            && let Some(reading) = reading(node, text, path)
        {
            self.note(path, &|| format!("read {} as {}", quote(text), reading.preview()));
            *value = reading;
        }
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
            value.is_null()
                && node.property(key).is_some_and(|id| {
                    (!node.requires(key) || rules.default_of(id, false).is_some())
                        && !checker.holds(id, &Json::Null)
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
        let branches = match value {
            Json::Text(_) => union.branches.clone(),
            _ => rules.likely_branches(union, value),
        };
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
            self.mend_branch(id, branch, &mut attempt, path, closed);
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
                let is_blank =
                    |field| value.is_null() || rules.default_of(field, true) == Some(value);
                closed
                    && !own.contains(&&**key)
                    && !declares(id, key)
                    && family.iter().filter_map(|&other| rules[other].property(key)).any(is_blank)
            });
        }
        self.mend(branch, value, path, closed);
    }
}

/// What a string stands for where `node` does not take it as it is.
fn reading(node: &Node, text: &str, path: &Path) -> Option<Json<'static>> {
    // A time without seconds, as people and `<input type="time">` write it.
    if let Some(format) = node
        .format
        .as_ref()
        .filter(|format| format.name.starts_with("partial-") && !format.admits(text))
    {
        let whole = format!("{text}:00");
        return format.admits(&whole).then(|| Json::Text(whole.into()));
    }
    let words = node.words();
    if words.contains(&text) || node.choices.is_none() && node.types.has(Types::STRING) {
        return None;
    }
    let folded = if text.len() <= 1_000 { fold(text) } else { Vec::new() };
    let respelt = only(&mut words.iter().filter(|word| !folded.is_empty() && fold(word) == folded));
    if let Some(word) = respelt {
        return Some(Json::Text((*word).to_owned().into()));
    }
    let parsed = match text.trim_ascii() {
        word if word.eq_ignore_ascii_case("true") => Json::Bool(true),
        word if word.eq_ignore_ascii_case("false") => Json::Bool(false),
        _ => Json::parse_owned(text, MAX_LEVELS.saturating_sub(path.depth()))?,
    };
    let kind = Types::of(&parsed);
    // "null" and "\"a\"" may well be meant as they stand.
    (node.types.has(kind)
        && kind != Types::NULL
        && kind != Types::STRING
        && !parsed.repeats_a_key())
    .then_some(parsed)
}

fn only<T>(items: &mut dyn Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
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
