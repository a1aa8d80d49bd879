//! All that hooks and guards ask of the runtime. It only takes notes, which `engage` acts on once
//! the render is over.

use std::{future::poll_fn, pin::pin, rc::Rc};

use gloo_timers::callback::Timeout;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use yew_webmcp_schema::{CallError, Outcome};

use super::{
    incoming::receive,
    page::{Framework, page},
    settle::{complete, listed},
    slot::Slot,
};
use crate::{
    host::{Execute, Host, announce_ready, respond},
    late,
    platform::{LocalFuture, in_browser, next_task, spawn},
    tool::{RegistrationError, ToolStatus},
    used,
};

const FIRST_PAUSE_MS: u32 = 25;
const LONGEST_PAUSE_MS: u32 = 500;
const FIRST_FETCH_PAUSE_MS: u32 = 500;
const LONGEST_FETCH_PAUSE_MS: u32 = 30_000;

/// What the caller of `engage` waits for.
#[derive(Clone, Copy)]
enum Until {
    Listed,
    Complete,
}

/// The one way from the seam into the rest of the runtime.
async fn engage(until: Until) {
    if !late::is_loaded() && !Box::pin(fetch_runtime()).await {
        return;
    }
    late::entry(|| -> LocalFuture<()> {
        page().execute.get_or_init(|| Execute::new(receive));
        Box::pin(async move {
            // A page that is stuck or still loading is reported to the calls that meet it.
            let _ = match until {
                Until::Listed => listed().await,
                Until::Complete => complete().await,
            };
        })
    })
    .await;
}

/// Lets the page render and then, if a host or the app needs it, fetches the runtime of a split
/// build. Says whether that is there.
async fn fetch_runtime() -> bool {
    let page = page();
    if let Some(framework) = page.framework.get() {
        framework().await;
    }
    let has_host = page.found.borrow().is_some();
    let is_needed = has_host || page.needs_runtime.get();
    let is_loaded = is_needed && late::load().await;
    // Until then the notes pile up, so those of tools that have gone are dropped here.
    page.is_scheduled.set(is_loaded);
    page.dirty.borrow_mut().retain(|slot| is_loaded || slot.tool.borrow().is_some());
    if is_needed && !is_loaded {
        let pause = page
            .next_fetch
            .take()
            .map_or(FIRST_FETCH_PAUSE_MS, |(_, pause)| LONGEST_FETCH_PAUSE_MS.min(pause * 2));
        page.next_fetch.replace(Some((Timeout::new(pause, schedule), pause)));
        let slots = page.dirty.borrow().clone();
        for slot in slots.iter().filter(|slot| *slot.status.borrow() != ToolStatus::Disabled) {
            slot.set_status(ToolStatus::Failed(RegistrationError::Download), has_host);
        }
    }
    is_loaded
}

pub(crate) fn use_framework(framework: Framework) {
    if in_browser() {
        page().framework.set(Some(framework));
    }
}

/// Notes that agents would now see `slot` differently, and says whether there is a host.
pub(crate) fn changed(slot: &Rc<Slot>) -> bool {
    let page = page();
    if !slot.is_dirty.replace(true) {
        page.dirty.borrow_mut().push(slot.clone());
    }
    schedule();
    page.found.borrow().is_some()
}

/// Says that the app has started, so that agents need not wait for tools that it does not have,
/// and looks out for a host.
pub fn announce(framework: Framework) {
    use_framework(framework);
    if in_browser() {
        schedule();
    }
}

/// Whether the browser has WebMCP now.
pub fn is_supported() -> bool {
    Host::find().is_some()
}

/// Has the notes acted on once the render is over.
pub(crate) fn schedule() {
    let page = page();
    if page.is_scheduled.replace(true) {
        return;
    }
    look(FIRST_PAUSE_MS);
    if page.is_engaged.replace(true) {
        return page.wake_sleepers();
    }
    let found = page.found.borrow().clone();
    let release = found.as_ref().and_then(Host::hold_consumers);
    spawn(Box::pin(async move {
        while page.is_scheduled.get() {
            engage(Until::Listed).await;
        }
        page.is_engaged.set(false);
        if let Some(release) = &release {
            engage(Until::Complete).await;
            let _ = release.call0(&JsValue::UNDEFINED);
        }
        if !page.has_announced.replace(true) || release.is_some() {
            announce_ready();
        }
    }));
}

/// Looks for the host now and, while there is none and someone wants one, on one shared timer.
fn look(pause: u32) {
    let (page, found) = (page(), Host::find());
    let is_missing = found.is_none();
    if page.found.replace(found.clone()) != found {
        schedule();
    }
    let is_wanted = page.is_scheduled.get()
        || !page.slots.borrow().is_empty()
        || !page.dirty.borrow().is_empty()
        || !page.observers.borrow().is_empty();
    if is_missing && is_wanted {
        page.next_look.borrow_mut().get_or_insert_with(|| {
            Timeout::new(pause, move || {
                page.next_look.take();
                look(LONGEST_PAUSE_MS.min(pause * 2));
            })
        });
    }
}

/// Waits until the page has rendered and the browser lists the tools that it now has.
pub async fn settled(framework: Framework) {
    use_framework(framework);
    if in_browser() {
        listed_with_forms().await;
    }
}

/// Chromium lists a declarative form a task after it changes. A call need not wait for that: the
/// task has run by the time its result reaches anyone.
async fn listed_with_forms() {
    engage(Until::Listed).await;
    if page().host().is_some_and(|host| host.is_chromium) {
        next_task().await;
        engage(Until::Listed).await;
    }
}

/// The same for the client, which needs the runtime, and to know of a host that has just arrived.
pub(crate) async fn settle_own() -> Result<(), CallError> {
    if in_browser() {
        page().needs_runtime.set(true);
        look(FIRST_PAUSE_MS);
        listed_with_forms().await;
    }
    late::is_loaded().ok_or_else(|| {
        CallError::Unavailable(
            "The page could not download its tools, so nothing was done. Try again soon.".into(),
        )
    })
}

/// Keeps the list of tools within what any agent takes, in every browser: at most `max_tools`
/// entries, 65,536 bytes and ten changes. Before it would pass one of those, the list becomes a fixed
/// catalogue, through which every tool can still be found and called.
///
/// Call it before the app renders. The catalogue needs two entries, so less than 2 counts as 2.
pub fn limit_listed_tools(max_tools: usize) {
    if in_browser() {
        page().cap.set(Some(max_tools.max(2)));
    }
}

/// Awaits `wait` in a handler or an interceptor, and lets other calls that change things run
/// meanwhile. The call has its turn back before it goes on, but the page may have changed.
///
/// Asking through `use_confirm`, and awaiting a `Client`'s call, already do this.
pub async fn out_of_turn<T>(wait: impl Future<Output = T>) -> T {
    let mut wait = pin!(wait);
    poll_fn(|context| {
        let poll = wait.as_mut().poll(context);
        if poll.is_pending() {
            give_up_turn();
        }
        poll
    })
    .await
}

pub(crate) fn give_up_turn() {
    if let Some(job) = in_browser().then(|| page().current.take()).flatten() {
        used::OUT_OF_TURN.mark();
        job.waits_out_of_turn.set(true);
        page().current.set(Some(job));
    }
}

/// The promise with which to give this browser's agent an outcome.
pub fn to_response(outcome: impl Future<Output = Outcome> + 'static) -> Promise {
    respond(page().host().as_ref(), Box::pin(outcome))
}

/// Says that a part of the page is loading. Calls and agents wait until all of these are dropped.
#[derive(Debug)]
#[must_use = "calls wait only until this is dropped"]
pub struct Loading(());

impl Loading {
    /// Starts the wait.
    pub fn new(framework: Framework) -> Self {
        let page = page();
        let (parts, since) = page.loading.get();
        page.loading.set((parts + 1, if parts == 0 { page.now.get() } else { since }));
        announce(framework);
        Self(())
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        let (parts, since) = page().loading.get();
        page().loading.set((parts - 1, since));
        page().wake_sleepers();
    }
}
