//! Decides whether a value follows the rules, and lists its faults when asked to.

use std::{cmp::Ordering, collections::HashMap, ptr};

use serde_json::Number;

use super::{
    Bound, Node, NodeId, Origin, ROOT, Rules, Span, Types,
    advice::{KEYS_ARE, UNKNOWN_KEY},
    compare,
    decimal::Decimal,
    float,
};
use crate::{
    Issue,
    error::MAX_ISSUES,
    json::{Entry, Json, Path, Role},
    text::{clip, quote_all, same, suggestion},
};

/// Where to report faults. Without a place, checking is silent and stops at the first.
pub(super) type At<'a> = Option<&'a Path<'a>>;

pub(crate) struct Checker<'r> {
    pub(super) rules: &'r Rules,
    /// Verdicts of shared nodes by the value's address, so that nested unions take linear time.
    verdicts: HashMap<u64, usize>,
    issues: Vec<Issue>,
    /// How many times a node has met a value.
    pub(super) steps: usize,
    /// The first few keys that a derived struct held and its schema does not declare.
    pub strays: Vec<String>,
}

/// Records one rule's verdict, and returns at once if nobody wants the other faults.
macro_rules! need {
    ($valid:ident, $at:ident, $holds:expr) => {
        if !$holds {
            if $at.is_none() {
                return false;
            }
            $valid = false;
        }
    };
}

impl<'r> Checker<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, verdicts: HashMap::new(), issues: Vec::new(), steps: 0, strays: Vec::new() }
    }

    /// Whether `value` is valid. It may have changed since the last question.
    pub fn holds(&mut self, id: NodeId, value: &Json) -> bool {
        self.forget();
        self.check(id, value, None)
    }

    pub fn issues(&mut self, value: &Json) -> Vec<Issue> {
        self.forget();
        self.check(ROOT, value, Some(&Path::Root));
        let mut issues = std::mem::take(&mut self.issues);
        for issue in &mut issues {
            self.advise(value, issue);
        }
        issues
    }

    pub(super) fn forget(&mut self) {
        if !self.verdicts.is_empty() {
            self.verdicts = HashMap::new();
        }
    }

    /// Reports a fault, and gives the verdict `false`.
    pub(super) fn fail(&mut self, at: At, message: &dyn Fn() -> String) -> bool {
        if let Some(path) = at.filter(|_| self.issues.len() <= MAX_ISSUES) {
            let issue = Issue { path: path.pointer(), message: message() };
            if !self.issues.contains(&issue) {
                self.issues.push(issue);
            }
        }
        false
    }

    /// Reports that `value` is not what `id` describes.
    pub(super) fn mismatch(&mut self, id: NodeId, value: &Json, at: At) -> bool {
        let rules = self.rules;
        self.fail(at, &|| rules.mismatch(id, value))
    }

    #[inline]
    pub(super) fn check(&mut self, id: NodeId, value: &Json, at: At) -> bool {
        // Most values are valid scalars, and need none of the rest.
        let is_plain = !matches!(
            value,
            Json::List(_) | Json::Object(_) | Json::Number { maybe_rounded: true, .. }
        );
        let node = &self.rules[id];
        is_plain && !node.combines() && node.admits(value) || self.check_once(id, value, at)
    }

    #[inline(never)]
    fn check_once(&mut self, id: NodeId, value: &Json, at: At) -> bool {
        let at = at.filter(|_| self.issues.len() <= MAX_ISSUES);
        if !self.rules[id].shared {
            return self.check_node(id, value, at);
        }
        const VALID: usize = 0;
        const INVALID: usize = 1;
        const REPORTED: usize = 2;
        let key = ptr::from_ref(value).addr() as u64 * self.rules.nodes.len() as u64 + id as u64;
        match self.verdicts.get(&key) {
            Some(&INVALID) if at.is_some() => {}
            Some(&verdict) => return verdict == VALID,
            None => {}
        }
        let valid = self.check_node(id, value, at);
        self.verdicts.insert(
            key,
            if valid {
                VALID
            } else if at.is_some() {
                REPORTED
            } else {
                INVALID
            },
        );
        valid
    }

    fn check_node(&mut self, id: NodeId, value: &Json, at: At) -> bool {
        self.steps += 1;
        let node = &self.rules[id];
        if node.takes_null && value.is_null() {
            return true;
        }
        if !node.admits(value) {
            return self.mismatch(id, value, at);
        }
        let mut valid = true;
        match value {
            Json::Number { maybe_rounded: true, .. } if !node.takes_rounded() => {
                return self.fail(at, &|| {
                    "Is beyond 2^53, so it may have been rounded. Send its digits as a string."
                        .into()
                });
            }
            Json::List(items) => need!(valid, at, self.check_list(id, value, items, at)),
            Json::Object(entries) => need!(valid, at, self.check_object(id, value, entries, at)),
            _ => {}
        }
        if node.combines() {
            need!(valid, at, self.check_combined(id, value, at));
        }
        if let (Some(rest), Json::Object(entries)) = (node.unevaluated, value) {
            need!(valid, at, self.check_unevaluated(id, rest, value, entries, at));
        }
        valid
    }

    fn check_list(&mut self, id: NodeId, list: &Json, items: &[Json], at: At) -> bool {
        let (node, mut valid) = (&self.rules[id], true);
        need!(valid, at, node.count.contains(items.len()) || self.mismatch(id, list, at));
        let mut seen = node.unique.then(HashMap::<u64, usize>::new);
        let mut matches = 0;
        for (index, item) in items.iter().enumerate() {
            let path = Path::Index(at.unwrap_or(&Path::Root), index);
            let at = at.map(|_| &path);
            if let Some(item_id) = node.item(index) {
                need!(valid, at, self.check(item_id, item, at));
            }
            if let Some(earlier) =
                seen.as_mut().and_then(|seen| seen.insert(item.fingerprint(), index))
            {
                need!(
                    valid,
                    at,
                    self.fail(at, &|| format!("Repeats item {earlier}; all must differ."))
                );
            }
            matches += usize::from(node.contains.is_some_and(|id| self.check(id, item, None)));
        }
        if let Some(wanted) = node.contains {
            let (rules, (min, max)) = (self.rules, node.contains_count);
            let span = Span { min: min.unwrap_or(1), max: max.unwrap_or(usize::MAX) };
            let message =
                || format!("Must hold {}, each {}.", span.of("items"), rules.describe(wanted));
            need!(valid, at, span.contains(matches) || self.fail(at, &message));
        }
        valid
    }

    #[inline(never)]
    fn check_object(&mut self, id: NodeId, object: &Json, entries: &[Entry], at: At) -> bool {
        let (rules, mut valid) = (self.rules, true);
        let node = &rules[id];
        need!(valid, at, node.size.contains(entries.len()) || self.mismatch(id, object, at));
        let (ids, has_required) = node.look_up(entries);
        for name in node.required.iter().filter(|_| !has_required) {
            if object.get(name).is_none() {
                let path = at.map(|parent| Path::Key(parent, name));
                let message = || match node.property(name) {
                    Some(id) => format!("Is required, and must be {}.", rules.describe(id)),
                    None => "Is required.".into(),
                };
                need!(valid, at, self.fail(path.as_ref(), &message));
            }
        }
        for (index, entry) in entries.iter().enumerate() {
            let path = Path::Key(at.unwrap_or(&Path::Root), &entry.key);
            let at = at.map(|_| &path);
            let mut holds = true;
            if let Some(&id) = ids.get(index).filter(|&&id| id != ROOT) {
                holds = self.check(id, &entry.value, at);
                entry.role.set(Role::Declared);
            } else if node.each_match(&entry.key, |id| holds &= self.check(id, &entry.value, at)) {
                entry.role.set(Role::Declared);
            } else if let Some(additional) = node.additional {
                holds = self.check_undeclared(&[id], additional, object, entry, at);
            }
            need!(valid, at, holds);
            // A checker of its own, because a temporary's address tells nothing.
            if let Some(names) = node.names
                && !Checker::new(rules).holds(names, &Json::Text(entry.key.as_ref().into()))
            {
                let message = || format!("This key must be {}.", rules.describe(names));
                need!(valid, at, self.fail(at, &message));
            }
        }
        valid
    }

    fn check_unevaluated(
        &mut self,
        id: NodeId,
        rest: NodeId,
        object: &Json,
        entries: &[Entry],
        at: At,
    ) -> bool {
        let (rules, mut valid) = (self.rules, true);
        let parts = self.applicable(id, object);
        let takes_all = |&part: &NodeId| {
            rules[part].additional.is_some() || part != id && rules[part].unevaluated.is_some()
        };
        if parts.iter().any(takes_all) {
            return true;
        }
        for entry in entries {
            if !parts.iter().any(|&part| rules[part].each_match(&entry.key, |_| {})) {
                let path = at.map(|parent| Path::Key(parent, &entry.key));
                // The key of a flattened `Option` is unclaimed only because its part has a fault.
                let meant = at
                    .filter(|_| rules.forbids(Some(rest)))
                    .and_then(|_| rules.failed_branch_with(&parts, &entry.key, object));
                let holds = match meant {
                    Some(branch) => {
                        self.check(branch, object, at);
                        false
                    }
                    None => self.check_undeclared(&parts, rest, object, entry, path.as_ref()),
                };
                need!(valid, at, holds);
            }
        }
        valid
    }

    /// Checks an entry that none of `parts` declares against the schema for the `rest`.
    fn check_undeclared(
        &mut self,
        parts: &[NodeId],
        rest: NodeId,
        object: &Json,
        entry: &Entry,
        at: At,
    ) -> bool {
        let rules = self.rules;
        if rules.origin == Origin::Derived
            && entry.role.get() != Role::Declared
            && parts.iter().any(|&part| !rules[part].properties.is_empty())
        {
            entry.role.set(Role::Stray);
            if self.strays.len() < MAX_ISSUES && !self.strays.iter().any(|key| *key == entry.key) {
                self.strays.push(entry.key.to_string());
            }
        }
        if !rules.forbids(Some(rest)) {
            return self.check(rest, &entry.value, at);
        }
        self.fail(at, &|| {
            let keys = rules.keys(parts);
            let mut unsent = keys.clone();
            unsent.retain(|key| object.get(key).is_none());
            let mut message = format!("{UNKNOWN_KEY}{}", suggestion(&entry.key, &unsent));
            if !keys.is_empty() {
                message += &format!("{KEYS_ARE}{}.", clip(&quote_all(&keys), 400));
            }
            let patterns = &rules[parts[0]].patterns;
            for (pattern, _) in patterns {
                message += &format!(" Keys may match {}.", pattern.source);
            }
            if keys.is_empty() && patterns.is_empty() {
                message += " Send no keys here.";
            }
            message
        })
    }

    fn check_combined(&mut self, id: NodeId, value: &Json, at: At) -> bool {
        let (rules, mut valid) = (self.rules, true);
        let node = &rules[id];
        for &part in &node.all {
            need!(valid, at, self.check(part, value, at));
        }
        for union in &node.unions {
            need!(valid, at, self.check_union(union, value, at));
        }
        for condition in &node.conditions {
            let holds = self.check(condition.test, value, None);
            if let Some(branch) = if holds { condition.then } else { condition.otherwise } {
                need!(valid, at, self.check(branch, value, at));
            }
        }
        if let Some(not) = node.not.filter(|&not| self.check(not, value, None)) {
            return self.fail(at, &|| format!("Must not be {}.", rules.describe(not)));
        }
        valid
    }
}

impl Node {
    /// The subschemas of the first few entries, with `ROOT` for any that needs a closer look, and
    /// whether they are known to include all that are required.
    #[inline]
    fn look_up(&self, entries: &[Entry]) -> ([NodeId; 16], bool) {
        let (mut ids, mut found, mut next) = ([ROOT; 16], 0u32, 0);
        let properties = if self.patterns.is_empty() { &self.properties[..] } else { &[] };
        for (id, entry) in ids.iter_mut().zip(entries) {
            let is_its = |(name, _): &(String, _)| same(name, &entry.key);
            // Keys tend to come in the schema's order.
            let guess = properties.get(next).is_some_and(is_its).then_some(next);
            if let Some(place) = guess.or_else(|| properties.iter().position(is_its)) {
                (*id, next) = (properties[place].1, place + 1);
                found |= 1u32.unbounded_shl(place as u32);
            }
        }
        (ids, self.required_places.is_some_and(|places| places & found == places))
    }

    /// The rules that do not look inside lists and objects.
    fn admits(&self, value: &Json) -> bool {
        (self.types.has(Types::of(value)) || value.as_str().is_some_and(|text| self.is_wide(text)))
            && self.choices.as_ref().is_none_or(|all| match &self.choice_index {
                Some(index) => {
                    index.get(&value.fingerprint()).is_some_and(|&at| all[at].value == *value)
                }
                None => all.iter().any(|choice| choice.value == *value),
            })
            && match value {
                // An `f32` is what it rounds to, however many digits it was sent with.
                Json::Number { value, .. } if self.is_f32 => {
                    let sent = float(value) as f32;
                    self.within(&|limit| {
                        sent.partial_cmp(&(float(limit) as f32)).unwrap_or(Ordering::Equal)
                    }) && self.multiple_of.as_ref().is_none_or(|step| is_multiple(value, step))
                }
                Json::Number { value, .. } => {
                    self.within(&|limit| compare(value, limit))
                        && self.multiple_of.as_ref().is_none_or(|step| is_multiple(value, step))
                }
                Json::Text(text) => {
                    self.length.holds_characters_of(text)
                        && self.pattern.as_ref().is_none_or(|pattern| pattern.regex.is_match(text))
                        && self.format.as_ref().is_none_or(|format| format.admits(text))
                        && (self.lower.is_none()
                            && self.upper.is_none()
                            && self.multiple_of.is_none()
                            || !self.derived
                            || self.admits_digits(text))
                }
                _ => true,
            }
    }

    /// `order` says how the value compares with a limit.
    #[inline(always)]
    fn within(&self, order: &impl Fn(&Number) -> Ordering) -> bool {
        let holds = |bound: &Option<Bound>, inward| {
            bound.as_ref().is_none_or(|bound| {
                let order = order(&bound.limit);
                order == inward || order.is_eq() && !bound.exclusive
            })
        };
        holds(&self.lower, Ordering::Greater) && holds(&self.upper, Ordering::Less)
    }

    fn admits_digits(&self, text: &str) -> bool {
        let Some(sent) = Decimal::parse(text) else { return false };
        let exact = |number: &Number| Decimal::parse(&number.to_string());
        self.within(&|limit| exact(limit).map_or(Ordering::Equal, |limit| sent.compare(&limit)))
            && self
                .multiple_of
                .as_ref()
                .and_then(exact)
                .is_none_or(|step| sent.is_multiple_of(&step))
    }

    /// Whether `text` is an integer too long for a `Number`, where the type has room for it.
    pub(super) fn is_wide(&self, text: &str) -> bool {
        self.is_128_bits
            && text.len() > 18
            && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
    }

    /// A float does. An integer does not, nor a decimal that can be sent as text.
    fn takes_rounded(&self) -> bool {
        self.types.has(Types::FRACTION) && !(self.derived && self.pattern.is_some())
    }
}

fn is_multiple(value: &Number, step: &Number) -> bool {
    if let (Some(value), Some(step)) = (value.as_i128(), step.as_u64()) {
        return (value.unsigned_abs() as u64).is_multiple_of(step);
    }
    // Decimals such as 0.01 have no exact float, so allow for the error of the division.
    let quotient = (float(value) / float(step)).abs();
    (quotient - (quotient + 0.5).floor()).abs() <= quotient * 2.0 * f64::EPSILON
}
