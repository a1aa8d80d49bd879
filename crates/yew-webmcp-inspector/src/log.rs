//! The bounded record of calls.

use std::{collections::VecDeque, rc::Rc};

use serde_json::Value;
use yew::prelude::*;
use yew_webmcp::{
    Activity, Canceller, Client, Outcome, Reply,
    devtools::{self, CallId, Event, Lint, Repair, declared_tools, lint_result},
    use_webmcp_activity,
};

use crate::catalogue::Row;

const MAX_ENTRIES: usize = 100;
/// Arguments are kept whole, for replay, so their total is bounded too.
const MAX_ARGUMENT_BYTES: usize = 16 << 20;
const MAX_SHOWN_BYTES: usize = 10_000;

#[derive(Clone, Default, PartialEq)]
pub struct Log {
    /// Newest first.
    pub entries: VecDeque<Rc<Entry>>,
    pub total: usize,
}

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub number: usize,
    key: Key,
    pub tool: AttrValue,
    /// Unknown when an outside agent calls another script's tool.
    pub arguments: Option<AttrValue>,
    began: f64,
    pub end: Option<End>,
}

/// What pairs a call's end with its entry.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Own(CallId),
    /// A call of another script's tool, by its number in the log.
    Other(usize),
}

#[derive(Clone, PartialEq)]
pub struct End {
    pub millis: f64,
    pub repairs: Vec<Repair>,
    pub result: Shown,
}

/// An outcome, cut to what is worth putting on screen.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub ok: bool,
    pub text: AttrValue,
    pub lint: Option<Lint>,
}

impl Shown {
    pub fn of(outcome: &Outcome) -> Self {
        match outcome {
            Ok(reply) => {
                Self { ok: true, text: readable(reply.as_str()), lint: lint_result(reply.as_str()) }
            }
            Err(error) => {
                Self { ok: false, text: readable(&error.to_tool_error().to_json()), lint: None }
            }
        }
    }
}

/// Indents JSON, and cuts what is too long to read.
pub fn readable(text: &str) -> AttrValue {
    if text.len() > MAX_SHOWN_BYTES {
        let start = &text[..text.floor_char_boundary(MAX_SHOWN_BYTES)];
        return format!("{start}… ({} bytes in all)", text.len()).into();
    }
    let json = Reply::from_text(text.into());
    let indented =
        text.starts_with(['{', '[']).then(|| serde_json::to_string_pretty(&json).ok()).flatten();
    indented.filter(|indented| !indented.starts_with('"')).unwrap_or_else(|| text.into()).into()
}

pub enum Action {
    Begin { id: Option<CallId>, tool: AttrValue, arguments: Option<AttrValue> },
    End { key: Key, repairs: Vec<Repair>, outcome: Outcome },
    Clear,
}

fn now() -> f64 {
    web_sys::window().and_then(|window| window.performance()).map_or(0.0, |clock| clock.now())
}

impl Reducible for Log {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut log = Rc::unwrap_or_clone(self);
        match action {
            Action::Begin { id, tool, arguments } => {
                log.total += 1;
                let key = id.map_or(Key::Other(log.total), Key::Own);
                log.entries.push_front(Rc::new(Entry {
                    number: log.total,
                    key,
                    tool,
                    arguments,
                    began: now(),
                    end: None,
                }));
                let mut bytes = 0;
                let fits = |entry: &&Rc<Entry>| {
                    bytes += entry.arguments.as_deref().map_or(0, str::len);
                    bytes <= MAX_ARGUMENT_BYTES
                };
                let kept = log.entries.iter().take(MAX_ENTRIES).take_while(fits).count();
                log.entries.truncate(kept.max(1));
            }
            Action::End { key, repairs, outcome } => {
                if let Some(entry) = log.entries.iter_mut().find(|entry| entry.key == key) {
                    let entry = Rc::make_mut(entry);
                    entry.end = Some(End {
                        millis: now() - entry.began,
                        repairs,
                        result: Shown::of(&outcome),
                    });
                }
            }
            Action::Clear => log.entries.clear(),
        }
        Rc::new(log)
    }
}

#[hook]
pub fn use_log() -> UseReducerHandle<Log> {
    let log = use_reducer(Log::default);
    use_effect_with(log.dispatcher(), |log| {
        let log = log.clone();
        let observer = devtools::observe(move |event| match event.clone() {
            Event::CallArrived { id, tool, arguments, .. } => {
                log.dispatch(Action::Begin { id: Some(id), tool, arguments: Some(arguments) })
            }
            Event::CallEnded { id, repairs, outcome, .. } => {
                log.dispatch(Action::End { key: Key::Own(id), repairs, outcome })
            }
            _ => {}
        });
        move || drop(observer)
    });
    // Of other scripts' tools, the browser tells only that they were called.
    let seen = log.clone();
    use_webmcp_activity(move |activity| {
        let Activity::Activated(tool) = activity else { return };
        let logged = seen.entries.iter().any(|entry| {
            entry.tool == tool
                && (matches!(entry.key, Key::Own(_))
                    || entry.arguments.is_some() && entry.end.is_none())
        });
        if !logged && !declared_tools().iter().any(|declared| declared.info.name == tool) {
            seen.dispatch(Action::Begin { id: None, tool, arguments: None });
        }
    });
    log
}

/// Calls a tool from the inspector, logging it unless the library will.
pub fn run(
    log: &UseReducerHandle<Log>,
    row: &Row,
    arguments: &Value,
    done: Callback<Outcome>,
) -> Canceller {
    let number = (!row.is_own).then(|| {
        log.dispatch(Action::Begin {
            id: None,
            tool: row.info.name.clone(),
            arguments: Some(arguments.to_string().into()),
        });
        log.total
    });
    let (log, call) = (log.dispatcher(), Client::new().call(&row.info, arguments));
    let canceller = call.canceller();
    yew::platform::spawn_local(async move {
        let outcome = call.await;
        if let Some(number) = number {
            log.dispatch(Action::End {
                key: Key::Other(number),
                repairs: Vec::new(),
                outcome: outcome.clone(),
            });
        }
        done.emit(outcome);
    });
    canceller
}
