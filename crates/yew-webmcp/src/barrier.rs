//! Waits until Yew has nothing left to render, through its public API alone.
//!
//! Yew runs its scheduler in a microtask, but yields to a timer after 16 ms. So neither a microtask
//! nor a timer proves that it is done, and animation frames stop in a hidden tab. Instead a probe
//! is pushed, and this task queues itself right behind the scheduler's. An idle scheduler runs the
//! probe first; one that has yielded does not. It may also yield just after the probe, but only if
//! 16 ms have passed.
//!
//! Effects come last in the scheduler. A page that feeds it a slow render between any two slices
//! starves them, so it never falls idle, and the hooks must commit without them.

use std::{
    cell::Cell,
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::{Poll, Waker},
};

use js_sys::{Date, Reflect};
use wasm_bindgen::JsValue;
use yew::scheduler::{self, Runnable};
use yew_webmcp_browser::{next_task, warn};

use crate::commit::{Sentinel, commit_all};

/// Well short of the time after which the scheduler yields.
const QUICK_MS: f64 = 4.0;
/// After this many slow probes in a row, the time may not be going into renders.
const CROWDED_PROBES: u32 = 4;
/// After this many slices in a row, a sentinel is sent to see whether effects still run.
const SUSPICIOUS_SLICES: u32 = 4;
/// A sentinel whose effect has not run in this many more slices is starved.
const STARVED_SLICES: u32 = 6;
/// A page that has kept rendering for this long is not going to stop.
const ENDLESS_MS: f64 = 4_000.0;

#[derive(Default)]
struct Progress {
    ran: Cell<bool>,
    waker: Cell<Option<Waker>>,
}

struct Probe(Rc<Progress>);

impl Runnable for Probe {
    fn run(self: Box<Self>) {
        self.0.ran.set(true);
        if let Some(waker) = self.0.waker.take() {
            waker.wake();
        }
    }
}

/// The first probe is pushed at once, so a task that is spawned next is already behind it.
pub(crate) fn renders_done() -> Pin<Box<dyn Future<Output = ()>>> {
    let progress = Rc::new(Progress::default());
    let pushed = push_probe(&progress);
    Box::pin(async move {
        if !is_idle(&progress, pushed).await {
            Box::pin(outlast_slices(progress)).await;
        }
    })
}

/// Tells the time, by the scheduler's own clock.
fn push_probe(progress: &Rc<Progress>) -> f64 {
    scheduler::push(Box::new(Probe(progress.clone())));
    Date::now()
}

/// If not, a probe is still waiting to run.
async fn is_idle(progress: &Rc<Progress>, mut pushed: f64) -> bool {
    let mut slow_probes = 0;
    loop {
        if !progress.ran.get() {
            queue_again().await;
        }
        if !progress.ran.take() {
            return false;
        }
        if (0.0..QUICK_MS).contains(&(Date::now() - pushed)) {
            return true;
        }
        slow_probes += 1;
        // So many may be waiting that they slow each other's probes. A task each parts them.
        if slow_probes % CROWDED_PROBES == 0 {
            next_task().await;
        }
        pushed = push_probe(progress);
    }
}

async fn outlast_slices(progress: Rc<Progress>) {
    let (began, mut sentinel) = (Date::now(), None);
    for slices in 1.. {
        probe_ran(&progress).await;
        // The probe ran inside Yew's timer. Going on from there would nest each call's timer in the
        // last one's, and a hidden tab delays nested timers by a second each. A visible page must
        // be looked at now, before its next frame makes it busy again.
        if is_hidden() {
            next_task().await;
        }
        if is_idle(&progress, push_probe(&progress)).await {
            return;
        }
        if slices == SUSPICIOUS_SLICES {
            sentinel = Sentinel::send();
        } else if slices >= SUSPICIOUS_SLICES + STARVED_SLICES
            && (sentinel.as_ref().is_some_and(Sentinel::is_starved)
                || Date::now() - began > ENDLESS_MS)
        {
            thread_local!(static WARNED: Cell<bool> = const { Cell::new(false) });
            if !WARNED.replace(true) {
                warn("the page renders without a pause, so calls cannot wait for its effects");
            }
            return commit_all();
        }
    }
}

fn is_hidden() -> bool {
    let get = |object: &JsValue, name: &str| Reflect::get(object, &name.into()).unwrap_or_default();
    get(&get(&js_sys::global(), "document"), "hidden").is_truthy()
}

fn queue_again() -> impl Future<Output = ()> {
    let mut queued = false;
    poll_fn(move |context| {
        if std::mem::replace(&mut queued, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
}

fn probe_ran(progress: &Progress) -> impl Future<Output = ()> {
    poll_fn(|context| {
        if progress.ran.take() {
            return Poll::Ready(());
        }
        progress.waker.set(Some(context.waker().clone()));
        Poll::Pending
    })
}
