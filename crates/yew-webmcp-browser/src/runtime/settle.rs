//! Waiting until the page has rendered and loaded, and the host's list is current.

use yew_webmcp_schema::{CallError, Reply};

use super::{
    clock::{until, within},
    listing::sync,
    page::page,
};
use crate::platform::{LocalFuture, next_task, warn};

/// How long a page may take to render before it counts as stuck.
const RENDER_DEADLINE_MS: f64 = 5_000.0;
/// How long anything waits for a page that is loading. Twice this is still within an agent's patience.
pub(super) const LOADING_DEADLINE_MS: f64 = 10_000.0;
/// How long tools may go on changing in answer to their own statuses.
const CHURN_DEADLINE_MS: f64 = 1_000.0;

/// What a page is still doing when its time is up.
pub(super) type Delay = fn(Option<Reply>) -> CallError;

/// Waits for pending renders.
pub(super) async fn rendered() -> Result<(), Delay> {
    passed(barrier()).await
}

/// Begins that wait.
pub(super) fn barrier() -> Option<LocalFuture<()>> {
    page().framework.get().map(|framework| framework())
}

pub(super) async fn passed(barrier: Option<LocalFuture<()>>) -> Result<(), Delay> {
    let Some(mut barrier) = barrier else { return Ok(()) };
    within(RENDER_DEADLINE_MS, barrier.as_mut()).await.ok_or(CallError::Stalled)
}

/// Waits until the page has rendered and the host lists the tools that it now has.
pub(super) async fn listed() -> Result<(), Delay> {
    let (page, mut rounds, mut began) = (page(), 0, 0.0);
    // A status causes a render, which can change a tool, which has a new status.
    loop {
        let (notices, in_time) = (page.notices.get(), rendered().await);
        sync();
        in_time?;
        let is_current = || {
            !page.awaits_answers.get()
                && (page.deliveries.get() == 0 || !page.registry.borrow().is_held_back())
        };
        // Both of those end by themselves.
        until(f64::INFINITY, &|| is_current() || page.is_scheduled.get()).await;
        if page.notices.get() == notices && !page.is_scheduled.get() {
            return Ok(());
        }
        rounds += 1;
        if rounds <= 4 {
            began = page.now.get();
        } else if page.now.get() - began < CHURN_DEADLINE_MS {
            next_task().await;
        } else {
            if !page.warned_of_churn.replace(true) {
                warn("the tools never stop changing, so calls return before the list is current");
            }
            return rendered().await;
        }
    }
}

pub(super) fn is_loading() -> bool {
    page().loading.get().0 > 0
}

/// Waits for the parts of the page that are loading now. `since` is when the caller began to wait.
pub(super) async fn loaded(since: f64) -> Result<(), Delay> {
    let left = since + LOADING_DEADLINE_MS - page().now.get();
    until(left, &|| !is_loading()).await.ok_or(CallError::Loading)
}

/// Waits until the page and its tools are there.
pub(super) async fn complete() -> Result<(), Delay> {
    listed().await?;
    let since = page().now.get();
    while is_loading() {
        loaded(since).await?;
        listed().await?;
    }
    Ok(())
}
