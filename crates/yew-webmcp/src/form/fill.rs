//! Brings a form's controls to given values as a person would: in order, with renders in between.

use std::{cell::RefCell, time::Duration};

use js_sys::Date;
use serde_json::Value;
use web_sys::HtmlFormElement;
use yew::platform::time::sleep;

use super::{
    control::Control,
    field::{Field, Fields, Goal, Snapshot},
    names::{lookup, pointer},
    pristine::follow_defaults,
    shape::Shape,
};
use crate::{Issue, barrier::renders_done};

/// How long a control or an option may take to appear in answer to another value.
const PATIENCE_MS: f64 = 1_500.0;
const PAUSE: Duration = Duration::from_millis(50);
/// How many controls in a row may be late.
const MAX_WAITS: usize = 8;
const LISTED_OPTIONS: usize = 30;

pub(super) struct Filler<'a> {
    pub form: &'a HtmlFormElement,
    /// Is asked before each edit, since the person can get in between two.
    pub may_write: &'a dyn Fn(&Field) -> bool,
    /// Gets what a field that has only just appeared showed before its first edit.
    pub before: &'a RefCell<Snapshot>,
}

type Goals<'a, 'b> = &'b dyn Fn(&str) -> Option<Goal<'a>>;

impl Filler<'_> {
    /// Enters `sent`, and sees that the fields in `kept` end as they were.
    pub async fn fill(&self, sent: &Value, kept: &Snapshot) {
        let goals = |name: &str| {
            (lookup(sent, name).map(Goal::Sent)).or_else(|| Some(Goal::Shown(kept.get(name)?)))
        };
        let missing =
            |fields: &Fields| homeless(sent, fields).iter().filter(|(_, v)| !is_blank(v)).count();
        self.reach(&goals, &missing, false).await;
    }

    /// Restores a typed form. A declarative one's call would fail if its controls left it.
    pub async fn undo(&self, snapshot: &Snapshot) {
        let filled = Fields::read(self.form, None).snapshot();
        self.restore(snapshot).await;
        let fields = Fields::read(self.form, None);
        let is_undone = |field: &&Field| {
            filled.get(&field.name) != Some(&field.shown()) && (self.may_write)(field)
        };
        let controls = fields.iter().filter(is_undone).flat_map(|field| &field.controls);
        follow_defaults(self.form, controls.collect());
    }

    pub async fn restore(&self, snapshot: &Snapshot) {
        let goals = |name: &str| Some(Goal::Shown(snapshot.get(name)?));
        // Backwards first, to empty a control before restoring another takes it away.
        let mut has_written = false;
        for field in Fields::read(self.form, None).iter().rev() {
            has_written |= self.write(field, &goals).await;
        }
        self.reach(&goals, &|_| 0, has_written).await;
    }

    async fn reach(
        &self,
        goals: Goals<'_, '_>,
        missing: &dyn Fn(&Fields) -> usize,
        mut has_written: bool,
    ) {
        let late = || {
            let fields = Fields::read(self.form, None);
            let is_late = |field: &&Field| {
                goals(&field.name).is_some_and(|goal| !field.meets(goal) && !field.offers(goal))
                    && (self.may_write)(field)
            };
            fields.iter().filter(is_late).count() + missing(&fields)
        };
        for _ in 0..MAX_WAITS {
            has_written |= self.go_round(goals).await;
            let (count, deadline) =
                (if has_written { late() } else { 0 }, Date::now() + PATIENCE_MS);
            loop {
                if count == 0 || Date::now() > deadline {
                    return;
                }
                sleep(PAUSE).await;
                if late() < count {
                    break;
                }
            }
        }
    }

    /// One edit can add, replace or clear other controls, so this goes on while it gets further.
    /// It says whether it has written anything.
    async fn go_round(&self, goals: Goals<'_, '_>) -> bool {
        let (mut best, mut idle_rounds, mut has_written) = (0, 0, false);
        let mut fields = Fields::read(self.form, None);
        while idle_rounds < 2 {
            let mut is_changed = false;
            for field in fields.iter() {
                is_changed |= self.write(field, goals).await;
            }
            if !is_changed {
                break;
            }
            (fields, has_written) = (Fields::read(self.form, None), true);
            let progress = |field: &Field| match goals(&field.name)? {
                goal if field.meets(goal) => Some(1 + field.entries.len()),
                // A list can gain a row with each item.
                Goal::Sent(Value::Array(items)) => Some(items.len().min(field.entries.len())),
                Goal::Shown(texts) => Some(texts.len().min(field.entries.len())),
                Goal::Sent(_) => None,
            };
            let progress = fields.iter().filter_map(progress).sum();
            (best, idle_rounds) =
                if progress > best { (progress, 0) } else { (best, idle_rounds + 1) };
        }
        has_written
    }

    async fn write(&self, field: &Field, goals: Goals<'_, '_>) -> bool {
        let Some(goal) = goals(&field.name) else { return false };
        let mut has_written = false;
        for (control, texts) in field.plan(goal) {
            // A render may have given the element to another field. The next round sees to that.
            let is_same = control.element.is_connected()
                && control.name() == field.name
                && Control::of(control.element.clone().into())
                    .is_some_and(|now| now.kind == control.kind);
            if is_same
                && control.is_editable()
                && control.shown() != texts
                && (self.may_write)(field)
            {
                self.before.borrow_mut().entry(field.name.clone()).or_insert_with(|| field.shown());
                control.enter(&texts);
                renders_done().await;
                has_written = true;
            }
        }
        has_written
    }
}

/// Whether `value` says no more than an empty or absent control does.
fn is_blank(value: &Value) -> bool {
    value.is_null() || value == "" || value == false || value.as_array().is_some_and(Vec::is_empty)
}

/// The parts of `sent` that no field stands for, by name.
fn homeless<'a>(sent: &'a Value, fields: &Fields) -> Vec<(String, &'a Value)> {
    let (mut pending, mut found) = (vec![(String::new(), sent)], Vec::new());
    while let Some((name, value)) = pending.pop() {
        match value {
            _ if fields.get(&name).is_some() => {}
            Value::Object(inner) => {
                let dot = if name.is_empty() { "" } else { "." };
                for (key, value) in inner.iter().rev() {
                    // No control can be named after a key that has a dot of its own.
                    let list = if key.contains('.') { &mut found } else { &mut pending };
                    list.push((format!("{name}{dot}{key}"), value));
                }
            }
            _ => found.push((name, value)),
        }
    }
    found
}

/// An issue for each part of `sent` that the form would not submit as it is.
pub(super) fn mismatches(sent: &Value, fields: &Fields, shape: &Shape) -> Vec<Issue> {
    // The type reads an absent field as its default.
    let becomes_default = |name: &str, value: &Value| {
        let default = shape.at(name)?.get("default").filter(|d| !is_blank(d) && *d != value)?;
        Some(format!("Cannot be emptied: it would become {default}."))
    };
    let mut issues = Vec::new();
    for field in fields.iter() {
        let Some(value) = lookup(sent, &field.name) else { continue };
        let message = match field.meets(Goal::Sent(value)) {
            true if shape.value(field).is_none() && is_blank(value) => {
                becomes_default(&field.name, value)
            }
            true => None,
            false => Some(reason(field, value)),
        };
        issues.extend(message.map(|message| Issue::new(pointer(&field.name), message)));
    }
    for (name, value) in homeless(sent, fields) {
        let message = match is_blank(value) {
            true => becomes_default(&name, value),
            false => Some("The form has no control that takes this value now.".into()),
        };
        issues.extend(message.map(|message| Issue::new(pointer(&name), message)));
    }
    issues
}

fn reason(field: &Field, value: &Value) -> String {
    let quoted = |texts: &mut dyn Iterator<Item = &String>| {
        let quoted: Vec<_> =
            texts.take(LISTED_OPTIONS).map(|text| Value::from(&**text).to_string()).collect();
        quoted.join(", ")
    };
    match field.choices().filter(|_| field.is_enabled() && !field.offers(Goal::Sent(value))) {
        Some(choices) if choices.is_empty() => "The form offers no options for this now.".into(),
        Some(choices) => {
            let more = if choices.len() > LISTED_OPTIONS { ", and more" } else { "" };
            let options = quoted(&mut choices.iter().map(|choice| &choice.value));
            format!("Must be one of the form's options: {options}{more}.")
        }
        None if !field.is_editable() => "The form has no control that can change this now.".into(),
        None if field.entries.is_empty() => "The form did not take this value.".into(),
        None => format!(
            "The form did not take this value, and showed {}.",
            quoted(&mut field.entries.iter())
        ),
    }
}
