//! What a handler knows of its call: cancellation and progress.

use std::{
    cell::{Cell, OnceCell, RefCell},
    fmt,
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::{Poll, Waker},
};

use gloo_events::EventListener;
use implicit_clone::ImplicitClone;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AbortController, AbortSignal};
use yew_webmcp_schema::{CallError, Outcome};

use crate::platform::{LocalFuture, guarded, in_browser};

/// How far a running call is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many steps are done.
    pub done: u64,
    /// How many there are in all.
    pub total: u64,
}

impl Progress {
    /// `done` of `total` steps.
    pub fn new(done: u64, total: u64) -> Self {
        Self { done, total }
    }

    /// The part that is done, from 0 to 1. A job of no steps is done.
    pub fn fraction(self) -> f64 {
        if self.done >= self.total { 1.0 } else { self.done as f64 / self.total as f64 }
    }
}

impl ImplicitClone for Progress {}

/// One call of a tool, as its handler sees it.
///
/// When the caller cancels, the [`signal`](Self::signal) aborts, the handler is dropped at its
/// current `await`, and its [rollbacks](Self::on_cancel) run.
#[derive(Clone)]
pub struct Call(Rc<State>);

#[derive(Default)]
struct State {
    phase: Cell<Phase>,
    /// The host's signal, which is listened to only if the call has to wait.
    source: Option<AbortSignal>,
    listener: Cell<Option<EventListener>>,
    /// Made on demand, since most handlers never ask for it.
    controller: OnceCell<Option<AbortController>>,
    rollbacks: RefCell<Vec<Box<dyn FnOnce()>>>,
    waker: Cell<Option<Waker>>,
    progress: Cell<Option<Progress>>,
    /// Whether the caller has cancelled, also if that came too late.
    abandoned: Cell<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Cancellable,
    Committed,
    Cancelled,
}

impl Call {
    pub(crate) fn new() -> Self {
        Self::following(None)
    }

    /// A call that is cancelled when `source` aborts.
    pub(crate) fn following(source: Option<AbortSignal>) -> Self {
        Self(Rc::new(State { source, ..State::default() }))
    }

    /// Catches up with the host's signal, and says whether the call is cancelled.
    pub(crate) fn look_at_source(&self) -> bool {
        if self.0.source.as_ref().is_some_and(AbortSignal::aborted) {
            self.cancel();
        }
        self.is_cancelled()
    }

    /// Follows the host's signal from now on.
    pub(crate) fn listen_to_source(&self) {
        let Some(source) = &self.0.source else { return };
        let listener = self.0.listener.take().unwrap_or_else(|| {
            self.look_at_source();
            let call = Rc::downgrade(&self.0);
            EventListener::new(source, "abort", move |_| {
                call.upgrade().into_iter().for_each(|call| Self(call).cancel())
            })
        });
        self.0.listener.set(Some(listener));
    }

    /// A signal that aborts when the call is cancelled, for `fetch` or gloo-net.
    ///
    /// In a native test it is a placeholder that can be passed around but not used.
    pub fn signal(&self) -> AbortSignal {
        let make = || in_browser().then(|| AbortController::new().ok()).flatten();
        let Some(controller) = self.0.controller.get_or_init(make) else {
            return JsValue::UNDEFINED.unchecked_into();
        };
        if self.is_cancelled() {
            controller.abort();
        }
        controller.signal()
    }

    /// Runs `rollback` if the call is cancelled or its handler panics before
    /// [`commit`](Self::commit), to undo what the handler has done so far. The latest runs first.
    pub fn on_cancel(&self, rollback: impl FnOnce() + 'static) {
        self.0.rollbacks.borrow_mut().push(Box::new(rollback));
    }

    /// Marks the point of no return. From here on the call cannot be cancelled, and runs to its end.
    pub fn commit(&self) {
        if !self.is_cancelled() {
            self.0.phase.set(Phase::Committed);
        }
    }

    /// Says how far the call is. The tool's handle shows it until the call ends.
    pub fn report(&self, progress: Progress) {
        if self.0.progress.replace(Some(progress)) != Some(progress) {
            self.wake();
        }
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        self.0.progress.get()
    }

    /// Has the task that runs this call polled.
    pub(crate) fn wake(&self) {
        if let Some(waker) = self.0.waker.take() {
            waker.wake();
        }
    }

    pub(crate) fn is_abandoned(&self) -> bool {
        self.0.abandoned.get()
    }

    pub(crate) fn cancel(&self) {
        self.0.abandoned.set(true);
        self.wake();
        if self.0.phase.get() != Phase::Cancellable {
            return;
        }
        self.0.phase.set(Phase::Cancelled);
        if let Some(Some(controller)) = self.0.controller.get() {
            controller.abort();
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.phase.get() == Phase::Cancelled
    }

    pub(crate) fn is_committed(&self) -> bool {
        self.0.phase.get() == Phase::Committed
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn unless_cancelled<T>(
        &self,
        mut work: Pin<&mut dyn Future<Output = Result<T, CallError>>>,
    ) -> impl Future<Output = Result<T, CallError>> {
        poll_fn(move |context| {
            if self.is_cancelled() {
                return Poll::Ready(Err(CallError::Cancelled));
            }
            self.0.waker.set(Some(context.waker().clone()));
            work.as_mut().poll(context)
        })
    }

    /// Runs the app's `work` to its end, its panic, or a cancellation that finds it `stoppable`.
    pub(crate) async fn supervise(
        &self,
        work: LocalFuture<Outcome>,
        stoppable: &dyn Fn() -> bool,
    ) -> Outcome {
        let mut work = Some(work);
        let outcome = poll_fn(|context| {
            if self.is_cancelled() && stoppable() {
                return Poll::Ready(Err(CallError::Cancelled));
            }
            self.0.waker.set(Some(context.waker().clone()));
            let mut poll = None;
            guarded(&mut || poll = work.as_mut().map(|work| work.as_mut().poll(context)));
            poll.unwrap_or_else(|| {
                // It stopped halfway through a step, so even dropping it would be unsound.
                std::mem::forget(work.take());
                Poll::Ready(Err(CallError::Panicked))
            })
        })
        .await;
        if outcome.is_err() && work.is_some() {
            // Its destructors are the app's code too.
            guarded(&mut || drop(work.take()));
        }
        outcome
    }

    /// Passes the point of no return, and rolls back work that `outcome` cut short before it. Work
    /// that the handler left running keeps a signal that no longer aborts.
    pub(crate) fn finish(&self, outcome: &Outcome) {
        let cut_short = matches!(outcome, Err(CallError::Cancelled | CallError::Panicked));
        let roll_back = cut_short && self.0.phase.get() != Phase::Committed;
        self.commit();
        self.0.waker.take();
        self.0.listener.take();
        let mut rollbacks = self.0.rollbacks.take();
        while !rollbacks.is_empty() {
            guarded(&mut || rollbacks.pop().filter(|_| roll_back).map_or((), |undo| undo()));
        }
    }
}

impl ImplicitClone for Call {}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Call").field(&self.0.phase.get()).finish()
    }
}
