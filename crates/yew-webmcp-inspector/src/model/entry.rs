//! One call.

use std::cell::Cell;

use yew::AttrValue;
use yew_webmcp::{
    CallError, Canceller, Outcome, Progress,
    devtools::{CallControl, CallId, Repair},
};

use super::identity::Identity;
use crate::window::now;

#[derive(Clone)]
pub struct Entry {
    /// Rises with each call.
    pub number: u32,
    pub tool: AttrValue,
    pub identity: Identity,
    pub caller: Caller,
    /// Unknown where the browser tells only the name.
    pub arguments: Option<AttrValue>,
    /// If the call has reached the app.
    pub inside: Option<(CallId, CallControl)>,
    /// If the inspector has made the call through the browser.
    pub canceller: Option<Canceller>,
    /// Whether the browser has yet to report such a call.
    pub awaits_activation: bool,
    pub state: State,
    pub progress: Option<Progress>,
    /// Whether a cancellation came after the point of no return.
    pub is_committed: bool,
    pub repairs: Vec<Repair>,
    /// The text of the handler's error that the agent did not get.
    pub cause: Option<AttrValue>,
    began: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Caller {
    Outside,
    Run,
    Replay,
}

#[derive(Clone)]
pub enum State {
    /// The browser has told of it, and will not tell of its end.
    Reported,
    /// For its turn, or for an interceptor.
    Waiting,
    Running,
    Ended {
        outcome: Outcome,
        millis: f64,
    },
}

impl Entry {
    pub fn new(tool: AttrValue, identity: Identity, arguments: Option<AttrValue>) -> Self {
        thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });
        CALLS.set(CALLS.get().wrapping_add(1));
        Self {
            number: CALLS.get(),
            tool,
            identity,
            caller: Caller::Outside,
            arguments,
            inside: None,
            canceller: None,
            awaits_activation: false,
            state: State::Reported,
            progress: None,
            is_committed: false,
            repairs: Vec::new(),
            cause: None,
            began: now(),
        }
    }

    pub fn end(&mut self, outcome: Outcome) {
        self.state = State::Ended { outcome, millis: now() - self.began };
        self.awaits_activation = false;
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.state, State::Waiting | State::Running)
    }

    pub fn is_cancelled(&self) -> bool {
        matches!(self.state, State::Ended { outcome: Err(CallError::Cancelled), .. })
    }

    /// Says whether that came in time.
    pub fn cancel(&self) -> bool {
        let is_in_time = self.inside.as_ref().is_none_or(|(_, control)| control.cancel());
        self.canceller.iter().filter(|_| is_in_time).for_each(Canceller::cancel);
        is_in_time
    }

    /// Roughly how much text it holds.
    pub fn bytes(&self) -> usize {
        let reply = match &self.state {
            State::Ended { outcome: Ok(reply), .. } => reply.as_str().len(),
            _ => 0,
        };
        self.arguments.as_deref().map_or(0, str::len) + reply
    }
}

/// The log copies an entry that is on screen before it changes it, so the address tells.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
