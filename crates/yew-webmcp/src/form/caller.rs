//! The one agent to which a browser delivers a declarative form's answer.
//!
//! Chromium remembers only the newest caller, and gives it whichever answer comes first.

use std::cell::{Cell, RefCell};

use js_sys::{Function, Promise};
use wasm_bindgen::JsValue;
use yew_webmcp_browser::to_response;

use crate::{CallError, Outcome, ToolError};

#[derive(Default)]
pub(super) struct Caller {
    calls: Cell<u64>,
    /// The answer that the newest caller waits for, and what resolves it.
    waiting: RefCell<Option<(Promise, Function)>>,
}

impl Caller {
    /// Notes a new caller, and gives its number and its answer.
    pub fn arrive(&self) -> (u64, Promise) {
        let mut resolve = None;
        let response = Promise::new(&mut |function, _| resolve = Some(function));
        self.calls.set(self.calls.get() + 1);
        self.waiting.replace(resolve.map(|resolve| (response.clone(), resolve)));
        (self.calls.get(), response)
    }

    pub fn response(&self) -> Option<Promise> {
        self.waiting.borrow().as_ref().map(|(response, _)| response.clone())
    }

    pub fn is(&self, number: u64) -> bool {
        self.calls.get() == number && self.waiting.borrow().is_some()
    }

    /// An earlier caller's answer would reach the newest, so it is never given.
    pub fn answer(&self, number: u64, outcome: Outcome) {
        if let Some((_, resolve)) =
            self.waiting.borrow_mut().take_if(|_| self.calls.get() == number)
        {
            let _ = resolve.call1(&JsValue::UNDEFINED, &to_response(async { outcome }));
        }
    }

    /// The browser is filling the form for another call. This is the last moment to reach this one.
    pub fn dismiss(&self) {
        let message = "This call was submitted and goes on, so do not repeat it. Its result cannot be delivered, because another call has taken over the form.";
        self.answer(self.calls.get(), Err(CallError::Tool(ToolError::new(message))));
    }

    /// The browser has taken another call already.
    pub fn forget(&self) {
        self.waiting.take();
    }
}
