//! Waiting until the page has rendered and the host's list is current.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    pin::{Pin, pin},
    task::{Poll, Waker},
};

use js_sys::Function;
use wasm_bindgen::JsValue;

use super::{discovery, names};
use crate::{
    host::{self, Host},
    run::within,
    spawn,
};

/// How long a page may take to render before it counts as stuck.
const RENDER_DEADLINE_MS: f64 = 5_000.0;

/// Waits until the UI framework has no render or effect left to do.
pub type Renderer = fn() -> Pin<Box<dyn Future<Output = ()>>>;

thread_local! {
    static RENDERER: Cell<Option<Renderer>> = const { Cell::new(None) };
    static SCHEDULED: Cell<bool> = const { Cell::new(false) };
    static UNANSWERED: Cell<usize> = const { Cell::new(0) };
    static WAITING: RefCell<Vec<Waker>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn set_renderer(renderer: Renderer) {
    RENDERER.set(Some(renderer));
}

/// Waits for pending renders, and says whether they ended in time.
pub(crate) async fn rendered() -> bool {
    let Some(renderer) = RENDERER.get() else { return true };
    within(RENDER_DEADLINE_MS, renderer().as_mut()).await
}

/// Waits until the page has rendered and the browser lists the tools that it now has.
pub async fn settled(renderer: Renderer) {
    if host::in_browser() {
        set_renderer(renderer);
        settled_in_time().await;
    }
}

/// Like [`settled`], and says whether the renders ended in time.
pub(crate) async fn settled_in_time() -> bool {
    // A status causes a render, which can change a tool, which has a new status. An app can keep
    // that up for ever.
    for _ in 0..32 {
        let syncs = names::syncs();
        let in_time = rendered().await;
        names::sync();
        let changed = names::syncs() != syncs;
        if !in_time {
            return false;
        }
        let waits = UNANSWERED.get() > 0;
        if !changed && !waits || waits && !within(RENDER_DEADLINE_MS, pin!(answered())).await {
            break;
        }
    }
    true
}

fn answered() -> impl Future<Output = ()> {
    poll_fn(|context| {
        if UNANSWERED.get() == 0 {
            return Poll::Ready(());
        }
        WAITING.with_borrow_mut(|waiting| waiting.push(context.waker().clone()));
        Poll::Pending
    })
}

/// A registration that the host has yet to answer.
pub(super) struct Awaited(());

impl Awaited {
    pub fn new() -> Self {
        UNANSWERED.set(UNANSWERED.get() + 1);
        Self(())
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        UNANSWERED.set(UNANSWERED.get() - 1);
        if UNANSWERED.get() == 0 {
            WAITING.take().into_iter().for_each(Waker::wake);
        }
    }
}

/// Has changed names brought to the host once the current render is over.
pub(super) fn schedule() {
    if SCHEDULED.replace(true) {
        return;
    }
    let loading = LoadingTools::new();
    spawn(Box::pin(async move {
        rendered().await;
        SCHEDULED.set(false);
        names::sync();
        drop(loading);
    }));
}

/// Asks agents to wait before they read the tool list, in browsers that have `waitForToolsUntil`.
/// They go on once this is dropped and the tools that exist by then are registered.
#[must_use = "agents wait only until this is dropped"]
pub struct LoadingTools(Option<Function>);

impl LoadingTools {
    /// Starts the wait.
    #[expect(clippy::new_without_default, reason = "making one has an effect")]
    pub fn new() -> Self {
        Self(discovery::look_for_host().as_ref().and_then(Host::hold_consumers))
    }
}

impl Drop for LoadingTools {
    fn drop(&mut self) {
        let Some(release) = self.0.take() else { return };
        spawn(Box::pin(async move {
            settled_in_time().await;
            let _ = release.call0(&JsValue::UNDEFINED);
            host::announce_ready();
        }));
    }
}
