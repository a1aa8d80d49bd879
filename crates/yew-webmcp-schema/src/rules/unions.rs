//! `anyOf` and `oneOf`: their verdict, and which branch an invalid value was meant for.

use super::{Checker, NodeId, Rules, Types, Union, check::At};
use crate::{
    json::{Entry, Json, Path},
    text::{clip, fold, quote_all, suggestion},
};

impl Checker<'_> {
    pub(super) fn matches(&mut self, union: &Union, value: &Json) -> usize {
        let (enough, mut matches) = (1 + usize::from(union.exactly_one), 0);
        for &branch in &union.branches {
            if matches < enough && self.check(branch, value, None) {
                matches += 1;
            }
        }
        matches
    }

    pub(super) fn check_union(&mut self, union: &Union, value: &Json, at: At) -> bool {
        let (rules, matches) = (self.rules, self.matches(union, value));
        let Some(path) = at.filter(|_| matches != 1) else { return matches == 1 };
        let forms = || rules.describe_any(&union.branches);
        if matches > 1 {
            return self.fail(at, &|| format!("Must be only one of these: {}.", forms()));
        }
        let meant = rules.likely_branches(union, value);
        if let [branch] = meant[..] {
            self.check(branch, value, at);
            return false;
        }
        if let (Json::Object(_), Some((tag, names))) = (value, rules.tag(union)) {
            let sent = value.get(tag);
            let word = sent.and_then(Json::as_str);
            if !word.is_some_and(|word| names.contains(&word)) {
                return self.fail(Some(&Path::Key(path, tag)), &|| {
                    let hint = word.map_or_default(|word| suggestion(word, &names));
                    let got = sent.map_or("nothing".into(), Json::preview);
                    format!("Must be one of {}; got {got}.{hint}", clip(&quote_all(&names), 600))
                });
            }
        }
        self.fail(at, &|| format!("Must be {}; got {}.", forms(), value.preview()))
    }

    /// What is [`applicable`](Self::applicable) along with any of `ids`.
    pub(super) fn parts(&mut self, ids: &[NodeId], value: &Json) -> Vec<NodeId> {
        let mut parts = Vec::new();
        for &id in ids {
            for part in self.applicable(id, value) {
                if !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        parts
    }

    /// The nodes that describe `value` along with `id`. Where no branch of a union holds, the
    /// likely ones stand in, so that their keys are not reported as unknown too.
    pub(super) fn applicable(&mut self, id: NodeId, value: &Json) -> Vec<NodeId> {
        let rules = self.rules;
        rules.closure(id, &mut |node| {
            let mut ids = node.all.clone();
            for union in &node.unions {
                let mut branches = union.branches.clone();
                branches.retain(|&branch| self.check(branch, value, None));
                if branches.is_empty() {
                    branches = rules.likely_branches(union, value);
                }
                ids.extend_from_slice(if branches.is_empty() {
                    &union.branches
                } else {
                    &branches
                });
            }
            for condition in &node.conditions {
                let branch = match self.check(condition.test, value, None) {
                    true => {
                        ids.push(condition.test);
                        condition.then
                    }
                    false => condition.otherwise,
                };
                ids.extend_from_slice(branch.as_slice());
            }
            ids
        })
    }
}

impl Rules {
    /// The branches that `value` resembles, judged by its type, its tag and then its keys.
    pub(super) fn likely_branches(&self, union: &Union, value: &Json) -> Vec<NodeId> {
        let mut likely = union.branches.clone();
        likely.retain(|&branch| self.resembles(branch, value, false));
        let mut complete = likely.clone();
        complete.retain(|&branch| self.resembles(branch, value, true));
        if complete.is_empty() { likely } else { complete }
    }

    /// A branch that is not among `parts` although `value` resembles it, and that declares `key`.
    pub(super) fn failed_branch_with(
        &self,
        parts: &[NodeId],
        key: &str,
        value: &Json,
    ) -> Option<NodeId> {
        let mut branches = parts
            .iter()
            .flat_map(|&part| &self[part].unions)
            .flat_map(|union| &union.branches)
            .copied();
        branches.find(|&branch| {
            !parts.contains(&branch)
                && self.resembles(branch, value, false)
                && self.possible_keys(branch).contains(&key)
        })
    }

    fn resembles(&self, id: NodeId, value: &Json, needs_keys: bool) -> bool {
        let kind = match Types::of(value) {
            Types::FRACTION => Types::NUMBER,
            kind => kind,
        };
        let sent = |name: &str| {
            let Json::Object(entries) = value else { return None };
            if let Some(exact) = value.get(name) {
                return Some(exact);
            }
            let folded = fold(name);
            let present = |entry: &&Entry| !entry.value.is_null() && fold(&entry.key) == folded;
            entries.iter().find(present).map(|entry| &entry.value)
        };
        self.closure(id, &mut |node| node.all.clone()).into_iter().all(|id| {
            let node = &self[id];
            let tag_fits =
                |(name, id): &(String, NodeId)| match (&self[*id].words()[..], sent(name)) {
                    ([tag], Some(Json::Text(word))) => word == tag || fold(word) == fold(tag),
                    _ => true,
                };
            node.types.has(kind)
                && (kind != Types::OBJECT
                    || node.properties.iter().all(tag_fits)
                        && (!needs_keys || node.required.iter().all(|name| sent(name).is_some())))
        })
    }

    /// The key whose one allowed word tells the branches apart, and those words.
    fn tag(&self, union: &Union) -> Option<(&str, Vec<&str>)> {
        self[*union.branches.first()?].properties.iter().find_map(|(key, _)| {
            let mut names = Vec::new();
            for &branch in &union.branches {
                let [name] = self[self[branch].property(key)?].words()[..] else { return None };
                names.push(name);
            }
            Some((key.as_str(), names))
        })
    }
}
