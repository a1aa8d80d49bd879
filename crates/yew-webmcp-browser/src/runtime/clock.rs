//! Deadlines. They share one coarse timer, so that a quick call sets and clears none, and count
//! only time in which the page could run.

use std::{future::poll_fn, pin::Pin, task::Poll};

use gloo_timers::callback::Timeout;
use yew_webmcp_schema::CallError;

use super::page::page;
use crate::platform::{monotonic_now, next_task, spawn};

const TICK_MS: u32 = 250;
/// A hidden tab's timers fire each second. A longer gap means that the page was frozen, cached or
/// blocked, and counts as one tick.
const LONGEST_GAP_MS: f64 = 1_500.0;

/// Polls `work` for about `millis`, and says whether it finished.
pub(crate) fn within(
    millis: f64,
    mut work: Pin<&mut dyn Future<Output = ()>>,
) -> impl Future<Output = bool> {
    let (deadline, mut sleeper) = (page().now.get() + millis, None);
    poll_fn(move |context| {
        if work.as_mut().poll(context).is_ready() {
            return Poll::Ready(true);
        }
        if page().now.get() >= deadline {
            return Poll::Ready(false);
        }
        sleeper.get_or_insert_with(|| {
            keep_ticking();
            Sleeper(page().sleepers.borrow_mut().insert(context.waker().clone()))
        });
        Poll::Pending
    })
}

/// Waits about `millis` for `condition`, which is looked at whenever sleepers are woken.
pub(crate) async fn until(millis: f64, condition: &dyn Fn() -> bool) -> bool {
    let holds = poll_fn(|_| if condition() { Poll::Ready(()) } else { Poll::Pending });
    within(millis, std::pin::pin!(holds)).await
}

struct Sleeper(usize);

impl Drop for Sleeper {
    fn drop(&mut self) {
        page().sleepers.borrow_mut().try_remove(self.0);
    }
}

pub(super) fn keep_ticking() {
    page().next_tick.borrow_mut().get_or_insert_with(|| {
        let began = monotonic_now();
        Timeout::new(TICK_MS, move || tick(monotonic_now() - began))
    });
}

fn tick(gap: f64) {
    let page = page();
    page.now.set(page.now.get() + if gap > LONGEST_GAP_MS { TICK_MS.into() } else { gap });
    let overdue = page.queue.borrow().overdue(page.now.get());
    for (job, running) in overdue {
        page.refuse(&job, CallError::Busy(running.as_str().into()));
    }
    page.wake_sleepers();
    // A hidden tab fires a chain of timers only once a minute, so each starts from a new task.
    // Spawning also restarts the tasks that a panic in some other task has stranded.
    spawn(Box::pin(async move {
        next_task().await;
        page.next_tick.take();
        if !page.sleepers.borrow().is_empty() || page.queue.borrow().waiting().next().is_some() {
            keep_ticking();
        }
    }));
}
