//! The state. No part of it is borrowed while the app's code or a host's runs.

use std::{
    cell::{Cell, OnceCell, RefCell},
    pin::Pin,
    rc::Rc,
    task::Waker,
};

use gloo_timers::callback::Timeout;
use implicit_clone::unsync::IString;
use slab::Slab;
use wasm_bindgen::JsValue;
use web_sys::AbortController;
use yew_webmcp_schema::CallError;

use super::{
    events::Event,
    job::{Job, Transit, Wrap},
    schemas::Schemas,
    slot::{Slot, Target},
};
use crate::{
    host::{Execute, Host},
    platform::guarded,
    queue::Queue,
    registry::{Registry, Ticket},
    used,
};

/// Waits until the UI framework has no render or effect left to do.
pub type Framework = fn() -> Pin<Box<dyn Future<Output = ()>>>;

pub(crate) type Observer = Rc<dyn Fn(&Event)>;

#[derive(Default)]
pub(crate) struct Page {
    // What hooks and guards have asked for.
    pub framework: Cell<Option<Framework>>,
    pub dirty: RefCell<Vec<Rc<Slot>>>,
    pub is_scheduled: Cell<bool>,
    /// Whether a task is acting on those notes.
    pub is_engaged: Cell<bool>,
    pub has_announced: Cell<bool>,
    /// Whether the app itself has asked for the runtime of a split build.
    pub needs_runtime: Cell<bool>,
    /// The next attempt to fetch that, and the pause before it.
    pub next_fetch: RefCell<Option<(Timeout, u32)>>,
    pub cap: Cell<Option<usize>>,
    /// How many parts of the page say that they are loading, and since when.
    pub loading: Cell<(usize, f64)>,
    /// Outermost first.
    pub interceptors: RefCell<Vec<(u32, Wrap)>>,
    pub interceptions_made: Cell<u32>,
    pub observers: RefCell<Vec<Observer>>,

    // The host.
    /// What `document.modelContext` was at the last look.
    pub found: RefCell<Option<JsValue>>,
    pub next_look: RefCell<Option<Timeout>>,
    /// The host that the registry is in step with, and what ends our listening to it.
    pub host: RefCell<Option<(Host, AbortController)>>,
    pub execute: OnceCell<Execute>,
    /// By ticket.
    pub registrations: RefCell<Vec<(Ticket, AbortController)>>,
    /// Calls that have ended, and keep their tools listed until the host has their results.
    pub deliveries: Cell<usize>,
    pub awaits_answers: Cell<bool>,
    pub next_retry: RefCell<Option<Timeout>>,

    // Tools.
    pub slots: RefCell<Vec<Rc<Slot>>>,
    pub registry: RefCell<Registry<Target>>,
    pub schemas: Schemas,
    /// Counts the changes of status that may have caused a render.
    pub notices: Cell<u32>,
    pub warned_of_churn: Cell<bool>,

    // Calls.
    pub calls_made: Cell<u64>,
    pub queue: RefCell<Queue<Rc<Job>>>,
    /// The call whose code is running.
    pub current: Cell<Option<Rc<Job>>>,
    pub in_transit: RefCell<Vec<Rc<Transit>>>,

    // Time.
    /// Milliseconds in which the page could run, counted while anything waits.
    pub now: Cell<f64>,
    pub next_tick: RefCell<Option<Timeout>>,
    pub sleepers: RefCell<Slab<Waker>>,
}

pub(crate) fn page() -> &'static Page {
    // It lives as long as the page, so a plain reference can stand for it across awaits.
    thread_local!(static PAGE: &'static Page = Box::leak(Box::default()));
    PAGE.with(|page| *page)
}

impl Page {
    pub fn host(&self) -> Option<Host> {
        self.host.borrow().as_ref().map(|(host, _)| host.clone())
    }

    #[inline(always)]
    pub fn emit(&self, event: &dyn Fn() -> Event) {
        if used::OBSERVERS.is_marked() {
            self.tell_observers(event);
        }
    }

    fn tell_observers(&self, event: &dyn Fn() -> Event) {
        if !self.observers.borrow().is_empty() {
            let (event, observers) = (event(), self.observers.borrow().clone());
            for observer in observers {
                guarded(&mut || observer(&event));
            }
        }
    }

    /// Has everything that waits on a condition look at it again.
    pub fn wake_sleepers(&self) {
        self.sleepers.borrow().iter().for_each(|(_, waker)| waker.wake_by_ref());
    }

    /// Tells the queue of an event, and lets in the call that may then go on.
    pub fn advance(&self, event: &mut dyn FnMut(&mut Queue<Rc<Job>>)) {
        let mut queue = self.queue.borrow_mut();
        event(&mut queue);
        if let Some(job) = queue.admit() {
            job.answer(Ok(()));
        }
    }

    /// Ends each call that has not been let in, and that `refusal` has a reason against.
    pub fn refuse_waiting(&self, refusal: &dyn Fn(&Job) -> Option<CallError>) {
        let waiting: Vec<_> = self.queue.borrow().waiting().cloned().collect();
        for job in waiting {
            if let Some(error) = refusal(&job) {
                self.refuse(&job, error);
            }
        }
    }

    pub fn refuse(&self, job: &Job, error: CallError) {
        self.queue.borrow_mut().leave(job.id.0);
        job.answer(Err(error));
    }

    /// Why no tool answers to `name`.
    pub fn absence(&self, name: &str, is_visible: &dyn Fn(&[IString]) -> bool) -> CallError {
        let slots = self.slots.borrow();
        let mut tools = slots.iter().filter_map(|slot| slot.tool());
        let explained = tools.find(|tool| {
            tool.name() == name
                && tool.switch.reason.is_some()
                && is_visible(&tool.definition().exposed_to)
        });
        explained.map_or(CallError::Gone, |tool| tool.absence())
    }
}
