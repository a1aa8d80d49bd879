//! Following the tool list, and what agents are doing.

use std::{
    any::Any,
    cell::Cell,
    fmt,
    rc::{Rc, Weak},
};

use gloo_timers::future::TimeoutFuture;
use yew_webmcp_schema::CallError;

use super::listing::Client;
use crate::{
    devtools::{self, Event},
    platform::{guarded, in_browser, spawn},
    runtime::{Activity, settle_own},
    tool::ToolInfo,
};

/// A burst of changes is over when this long has passed without one.
const QUIET_MS: u32 = 15;
/// A list that never stops changing is still fetched after this many waits.
const MAX_WAITS: usize = 30;

/// Keeps a [`Client`]'s callback subscribed.
#[must_use = "dropping this ends the subscription"]
pub struct Watch {
    _subscription: Box<dyn Any>,
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}

struct ListWatcher {
    client: Client,
    callback: Box<dyn Fn(Result<Vec<ToolInfo>, CallError>)>,
    stale: Cell<bool>,
    fetching: Cell<bool>,
}

impl Client {
    /// Gives `callback` the tool list now, and again after each burst of changes. One fetch runs
    /// at a time, so an older list never follows a newer.
    pub fn watch_tools(
        &self,
        callback: impl Fn(Result<Vec<ToolInfo>, CallError>) + 'static,
    ) -> Watch {
        let watcher = Rc::new(ListWatcher {
            client: self.clone(),
            callback: Box::new(callback),
            stale: Cell::new(false),
            fetching: Cell::new(false),
        });
        let weak = Rc::downgrade(&watcher);
        if in_browser() {
            refresh(&weak);
        }
        let observer = devtools::observe(move |event| {
            if matches!(event, Event::ToolsChanged) {
                refresh(&weak);
            }
        });
        Watch { _subscription: Box::new((watcher, observer)) }
    }

    /// Tells `callback` when a call of this document's tools begins or is cancelled.
    pub fn watch_activity(&self, callback: impl Fn(Activity) + 'static) -> Watch {
        let on_event = move |event: &Event| {
            if let Event::Activity(activity) = event {
                callback(activity.clone());
            }
        };
        Watch { _subscription: Box::new(devtools::observe(on_event)) }
    }
}

fn refresh(weak: &Weak<ListWatcher>) {
    let Some(watcher) = weak.upgrade() else { return };
    watcher.stale.set(true);
    if !watcher.fetching.replace(true) {
        let weak = weak.clone();
        spawn(Box::pin(async move { fetch_until_current(weak).await.unwrap_or_default() }));
    }
}

/// Ends early when the watch is dropped.
async fn fetch_until_current(watcher: Weak<ListWatcher>) -> Option<()> {
    while watcher.upgrade()?.stale.get() {
        let _ = settle_own().await;
        for _ in 0..MAX_WAITS {
            if !watcher.upgrade()?.stale.take() {
                break;
            }
            TimeoutFuture::new(QUIET_MS).await;
        }
        let client = watcher.upgrade()?.client.clone();
        let (mut tools, watcher) = (Some(client.tools().await), watcher.upgrade()?);
        guarded(&mut || tools.take().into_iter().for_each(&watcher.callback));
    }
    watcher.upgrade()?.fetching.set(false);
    Some(())
}
