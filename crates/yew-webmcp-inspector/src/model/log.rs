//! The bounded record of calls.

use std::rc::Rc;

use yew::prelude::*;
use yew_webmcp::{
    Activity::{Activated, Cancelled},
    CallError, Canceller, Outcome,
    devtools::{CallId, Event},
};

use super::{
    entry::{Caller, Entry, State},
    identity::Identity,
};

const MAX_ENTRIES: usize = 100;
/// The same while rows must not move.
const MAX_HELD_ENTRIES: usize = 1_000;
/// Arguments are kept whole, for replay, so the total is bounded too.
const MAX_BYTES: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct Log {
    /// Oldest first, so that a new call moves no row.
    pub entries: Vec<Rc<Entry>>,
    pub total: usize,
    /// Whether a pointer is on the list.
    pub is_held: bool,
    /// The names of logged calls that the browser has yet to report. It tells only names, so its
    /// reports are matched by count.
    unreported: Vec<AttrValue>,
    /// The same for the inspector's own cancellations.
    unreported_cancels: Vec<AttrValue>,
}

pub enum Action {
    Heard(Event),
    /// The inspector has made a call that the library will not tell of.
    Made(Box<Entry>),
    Sent {
        number: u32,
        canceller: Canceller,
    },
    Answered {
        number: u32,
        outcome: Outcome,
    },
    /// The call that the library has told of is the inspector's.
    Claim(CallId, Caller),
    CancelledTooLate {
        number: u32,
    },
    Hold(bool),
    Clear,
}

impl Reducible for Log {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut log = Rc::unwrap_or_clone(self);
        log.apply(action);
        log.trim();
        Rc::new(log)
    }
}

impl Log {
    fn apply(&mut self, action: Action) -> Option<()> {
        match action {
            Action::Heard(event) => self.hear(event)?,
            Action::Made(entry) => self.push(*entry),
            Action::Sent { number, canceller } => {
                self.find(|entry| entry.number == number)?.canceller = Some(canceller)
            }
            Action::Answered { number, outcome } => {
                let entry = self.find(|entry| entry.number == number)?;
                entry.end(outcome);
                let is_reported = entry.is_cancelled() && entry.identity.frame().is_none();
                let name = is_reported.then(|| entry.tool.clone())?;
                expect(&mut self.unreported_cancels, name);
            }
            Action::Claim(id, caller) => self.with_id(id)?.caller = caller,
            Action::CancelledTooLate { number } => {
                self.find(|entry| entry.number == number)?.is_committed = true
            }
            Action::Hold(is_held) => self.is_held = is_held,
            Action::Clear => self.entries.retain(|entry| entry.is_under_way()),
        }
        Some(())
    }

    fn hear(&mut self, event: Event) -> Option<()> {
        match event {
            Event::CallArrived { id, tool, arguments, version, control, .. } => {
                let is_form = version.is_declarative();
                let known = is_form.then(|| self.call_of_form(&tool)).flatten();
                let index = known.unwrap_or_else(|| {
                    let identity = match is_form {
                        true => Identity::outside_the_app(&tool),
                        false => Identity::App(version),
                    };
                    expect(&mut self.unreported, tool.clone());
                    self.push(Entry::new(tool, identity, None));
                    self.entries.len() - 1
                });
                let entry = Rc::make_mut(self.entries.get_mut(index)?);
                entry.arguments.get_or_insert(arguments);
                (entry.inside, entry.state) = (Some((id, control)), State::Waiting);
            }
            Event::CallStarted { id, version, .. } => {
                let entry = self.with_id(id)?;
                entry.state = State::Running;
                if !version.is_declarative() {
                    entry.identity = Identity::App(version);
                }
            }
            Event::CallProgressed { id, progress } => self.with_id(id)?.progress = Some(progress),
            Event::CallEnded { id, repairs, outcome, .. } => {
                let entry = self.with_id(id)?;
                entry.repairs = repairs;
                if let Err(CallError::Tool(error)) = &outcome {
                    entry.cause = error.cause().map(|cause| cause.to_owned().into());
                }
                // What the browser answers is what an agent would get.
                if entry.canceller.is_none() {
                    entry.end(outcome);
                }
            }
            Event::CallRefused { tool, arguments, error, .. } => {
                expect(&mut self.unreported, tool.clone());
                let mut entry = Entry::new(tool, Identity::Named, Some(arguments));
                entry.end(Err(error));
                self.push(entry);
            }
            Event::Activity(Activated(tool)) if !take(&mut self.unreported, &tool) => {
                match self.find(|entry| entry.awaits_activation && entry.tool == tool) {
                    Some(entry) => entry.awaits_activation = false,
                    None => {
                        self.push(Entry::new(tool.clone(), Identity::outside_the_app(&tool), None))
                    }
                }
            }
            Event::Activity(Cancelled(tool)) if !take(&mut self.unreported_cancels, &tool) => {
                // Only a form has one caller at a time, so that the name says which call is meant.
                let entry = self.entries.iter_mut().rfind(|entry| entry.tool == tool)?;
                if matches!(
                    (&entry.state, &entry.identity),
                    (State::Reported, Identity::Form { .. })
                ) {
                    Rc::make_mut(entry).end(Err(CallError::Cancelled));
                }
            }
            _ => {}
        }
        Some(())
    }

    /// The logged call that a declarative form's submit continues.
    fn call_of_form(&self, name: &str) -> Option<usize> {
        self.entries.iter().rposition(|entry| {
            let Identity::Form { element, .. } = &entry.identity else { return false };
            // A form that submits by itself does so before the browser reports the call.
            let is_open = match element.has_attribute("toolautosubmit") {
                true => entry.awaits_activation,
                false => !matches!(entry.state, State::Ended { .. }),
            };
            entry.tool == name && entry.inside.is_none() && is_open
        })
    }

    fn find(&mut self, is_wanted: impl Fn(&Entry) -> bool) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| is_wanted(entry)).map(Rc::make_mut)
    }

    fn with_id(&mut self, id: CallId) -> Option<&mut Entry> {
        self.find(|entry| entry.inside.as_ref().is_some_and(|(own, _)| *own == id))
    }

    fn push(&mut self, entry: Entry) {
        self.total += 1;
        self.entries.push(Rc::new(entry));
    }

    /// Drops the oldest calls, but none that could still be cancelled, and never the newest.
    fn trim(&mut self) {
        let most = if self.is_held { MAX_HELD_ENTRIES } else { MAX_ENTRIES };
        let (mut count, newest) = (self.entries.len(), self.entries.last().map(|last| last.number));
        let mut bytes: usize = self.entries.iter().map(|entry| entry.bytes()).sum();
        self.entries.retain(|entry| {
            let fits = count <= most && bytes <= MAX_BYTES;
            let stays = fits || entry.is_under_way() || Some(entry.number) == newest;
            if !stays {
                (count, bytes) = (count - 1, bytes - entry.bytes());
            }
            stays
        });
    }
}

/// Some hosts report nothing, so what is expected has a bound too.
fn expect(names: &mut Vec<AttrValue>, name: AttrValue) {
    if names.len() == 10 * MAX_HELD_ENTRIES {
        names.remove(0);
    }
    names.push(name);
}

fn take(names: &mut Vec<AttrValue>, name: &AttrValue) -> bool {
    names.iter().rposition(|other| other == name).map(|index| names.remove(index)).is_some()
}

/// Each action makes a new log.
impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
