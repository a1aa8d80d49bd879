//! What a handler knows of its call: cancellation.

use std::{
    cell::{Cell, OnceCell, RefCell},
    fmt,
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::{Poll, Waker},
};

use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AbortController, AbortSignal};

use super::{CallError, guard::guarded};
use crate::host::in_browser;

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
    pub(super) fn look_at_source(&self) -> bool {
        if self.0.source.as_ref().is_some_and(AbortSignal::aborted) {
            self.cancel();
        }
        self.is_cancelled()
    }

    /// Follows the host's signal from now on.
    pub(super) fn listen_to_source(&self) {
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

    /// Runs `rollback` if the call is cancelled, to undo what the handler has done so far. The
    /// latest rollback runs first.
    pub fn on_cancel(&self, rollback: impl FnOnce() + 'static) {
        self.0.rollbacks.borrow_mut().push(Box::new(rollback));
    }

    /// Marks the point of no return. From here on the call cannot be cancelled, and runs to its end.
    pub fn commit(&self) {
        if !self.is_cancelled() {
            self.0.phase.set(Phase::Committed);
        }
    }

    pub(crate) fn cancel(&self) {
        if self.0.phase.get() != Phase::Cancellable {
            return;
        }
        self.0.phase.set(Phase::Cancelled);
        if let Some(waker) = self.0.waker.take() {
            waker.wake();
        }
        if let Some(Some(controller)) = self.0.controller.get() {
            controller.abort();
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.phase.get() == Phase::Cancelled
    }

    pub(super) fn is(&self, other: &Self) -> bool {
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

    /// Ends the call. Work that the handler left running keeps a signal that no longer aborts.
    pub(super) fn finish(&self, roll_back: bool) {
        self.commit();
        self.0.waker.take();
        self.0.listener.take();
        let mut rollbacks = self.0.rollbacks.take();
        while roll_back && !rollbacks.is_empty() {
            guarded(&mut || rollbacks.pop().map_or((), |rollback| rollback()));
        }
    }
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Call").field(&self.0.phase.get()).finish()
    }
}
