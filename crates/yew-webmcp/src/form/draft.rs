//! An agent's values that wait for the person, and what the agent hears of their end.

use std::{collections::BTreeMap, rc::Rc};

use futures_channel::oneshot;
use serde_json::{Map, Value, json};

use super::{
    control::Kind,
    field::{Fields, Snapshot},
    ledger::{Ledger, TOOL_NAME},
    names::pointer,
    person::{Mark, Person},
    privacy::Privacy,
    shape::Shape,
};
use crate::{CallError, Outcome, Reply, ToolError};

const CHANGES: &str = "changed_by_person";

/// Values by the name of their field. An empty field is `null`.
pub(super) type Values = BTreeMap<String, Value>;

pub(super) struct Draft {
    /// The number of the call that made it.
    pub call: u64,
    pub before: Snapshot,
    pub after: Snapshot,
    pub values: Values,
    pub mark: Mark,
    /// When it appeared.
    pub time: f64,
    pub audience: Audience,
}

/// Who hears of a draft's end.
pub(super) enum Audience {
    /// The call, which is still waiting.
    Call(oneshot::Sender<Outcome>),
    /// Whoever asks later about the form with this name.
    Ledger(Rc<Ledger>, String),
}

pub(super) enum End {
    /// With the handler's outcome, and what the person changed.
    Submitted(Outcome, Values),
    Discarded,
    Left,
    Replaced,
    Cancelled,
}

/// What an agent may know of the values that a person can set.
pub(super) fn open_values(fields: &Fields, shape: &Shape, privacy: &Privacy) -> Values {
    let open = fields.iter().filter(|field| {
        field.controls.iter().any(|control| control.kind != Kind::Hidden)
            && !privacy.is_secret(&pointer(&field.name))
    });
    open.map(|field| (field.name.clone(), shape.value(field).unwrap_or_default())).collect()
}

impl Draft {
    /// The reply to a call that does not wait.
    pub fn announce(&self) -> Value {
        if let Audience::Ledger(ledger, form) = &self.audience {
            ledger.record(form, json!({"draft": "waiting"}));
        }
        let next = format!(
            "Nothing is submitted yet. Ask the person to check the form and submit it. {TOOL_NAME} tells what they did."
        );
        json!({"draft": "waiting", "next": next})
    }

    pub fn is_abandoned(&self) -> bool {
        matches!(&self.audience, Audience::Call(call) if call.is_canceled())
    }

    /// The values of `now` that are not the draft's.
    pub fn changes(&self, mut now: Values) -> Values {
        for name in self.values.keys() {
            now.entry(name.clone()).or_default();
        }
        now.retain(|name, value| self.values.get(name).unwrap_or(&Value::Null) != value);
        now
    }

    /// The form as it is `now`, without the draft. Given the `person`, their edits to it stay.
    pub fn undone(&self, mut now: Snapshot, person: Option<&Person>) -> Snapshot {
        for (name, before) in &self.before {
            let after = self.after.get(name);
            let is_edited = person.is_some_and(|person| {
                person.has_edited(name, self.mark)
                    || now.get(name).is_some_and(|now| Some(now) != after)
            });
            if after != Some(before) && !is_edited {
                now.insert(name.clone(), before.clone());
            }
        }
        now
    }

    pub fn end(self, end: End) {
        let (word, outcome, changes) = match end {
            End::Submitted(outcome, changes) => ("submitted", outcome, changes),
            End::Discarded => unsent(
                "discarded",
                "The person discarded the draft. Do not try again unless they ask you to.",
            ),
            End::Cancelled => unsent("cancelled", "The call was cancelled."),
            End::Left => unsent("left", "The person left the form without submitting it."),
            End::Replaced => {
                unsent("replaced", "A later call replaced this draft, so it was not submitted.")
            }
        };
        let changes = (!changes.is_empty()).then(|| Value::from_iter(changes));
        match self.audience {
            Audience::Call(call) => drop(call.send(with_changes(outcome, changes))),
            Audience::Ledger(ledger, form) => {
                let mut report = Map::from_iter([("draft".into(), word.into())]);
                report.extend(changes.map(|changes| (CHANGES.into(), changes)));
                match outcome {
                    Ok(reply) => report.insert("result".into(), reply.to_value()),
                    Err(error) if word == "submitted" => {
                        report.insert("failure".into(), error.to_string().into())
                    }
                    Err(_) => None,
                };
                ledger.record(&form, Value::Object(report));
            }
        }
    }
}

fn unsent(word: &'static str, message: &str) -> (&'static str, Outcome, Values) {
    (word, Err(CallError::Tool(ToolError::new(message).with("draft", word))), Values::new())
}

/// Adds the changes to a result that is an object, and puts any other beside them.
fn with_changes(outcome: Outcome, changes: Option<Value>) -> Outcome {
    let Some(changes) = changes else { return outcome };
    match outcome {
        Ok(reply) => {
            let mut result = reply.to_value();
            if !result.is_object() || result.get(CHANGES).is_some() {
                result = json!({"result": result});
            }
            result[CHANGES] = changes;
            Reply::new(&result).map_err(CallError::Tool)
        }
        Err(CallError::Tool(error)) => Err(CallError::Tool(error.with(CHANGES, changes))),
        Err(error) => Err(error),
    }
}
