//! Finding the host, also when it arrives late, and hearing when its list changes.

use std::cell::{Cell, RefCell};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use implicit_clone::unsync::IString;

use super::names;
use crate::{
    devtools::{self, Event},
    host::{Host, in_browser},
};

const FIRST_PAUSE_MS: u32 = 25;
const LONGEST_PAUSE_MS: u32 = 500;

thread_local! {
    static HOST: RefCell<Option<(Host, EventListener)>> = const { RefCell::new(None) };
    static TIMER: RefCell<Option<Timeout>> = const { RefCell::new(None) };
    static CHANGES: Cell<u32> = const { Cell::new(0) };
    /// Names that the page's own script holds.
    static BLOCKED: RefCell<Vec<IString>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn host() -> Option<Host> {
    HOST.with_borrow(|known| known.as_ref().map(|(host, _)| host.clone()))
}

/// Looks now and, while there is no host and someone wants one, on one shared timer.
pub(crate) fn look_for_host() -> Option<Host> {
    look(FIRST_PAUSE_MS)
}

fn look(pause: u32) -> Option<Host> {
    let found = Host::find();
    if found != host() {
        HOST.set(found.clone().map(|host| {
            let listener = EventListener::new(host.events(), "toolchange", |_| on_change());
            (host, listener)
        }));
        names::touch_all();
        devtools::emit(&|| Event::ToolsChanged);
    }
    let wanted = !names::is_empty() || devtools::is_observed();
    if found.is_none() && wanted && in_browser() && TIMER.with_borrow(Option::is_none) {
        TIMER.set(Some(Timeout::new(pause, move || {
            TIMER.take();
            look(LONGEST_PAUSE_MS.min(pause * 2));
        })));
    }
    found
}

/// How many times the host's list has changed.
pub(super) fn changes() -> u32 {
    CHANGES.get()
}

pub(super) fn retry_on_change(name: &IString) {
    BLOCKED.with_borrow_mut(|blocked| {
        if !blocked.contains(name) {
            blocked.push(name.clone());
        }
    });
}

fn on_change() {
    CHANGES.set(CHANGES.get().wrapping_add(1));
    for name in BLOCKED.take() {
        names::touch(&name);
    }
    devtools::emit(&|| Event::ToolsChanged);
}
