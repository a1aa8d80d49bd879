//! Deadlines that share one coarse timer, so that a quick call sets and clears none.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    pin::Pin,
    task::{Poll, Waker},
};

use gloo_timers::callback::Timeout;
use slab::Slab;

const TICK_MS: u32 = 250;

thread_local! {
    static WAITING: RefCell<Slab<Waker>> = const { RefCell::new(Slab::new()) };
    static TIMER: RefCell<Option<Timeout>> = const { RefCell::new(None) };
    static LAST_TICK: Cell<f64> = const { Cell::new(0.0) };
}

/// Polls `work` for about `millis`, and says whether it finished.
pub(crate) fn within(
    millis: f64,
    mut work: Pin<&mut dyn Future<Output = ()>>,
) -> impl Future<Output = bool> {
    let (earlier_tick, mut first_tick, mut waiter) = (LAST_TICK.get(), None, None);
    poll_fn(move |context| {
        if work.as_mut().poll(context).is_ready() {
            return Poll::Ready(true);
        }
        let now = LAST_TICK.get();
        if now != earlier_tick && now - *first_tick.get_or_insert(now) >= millis {
            return Poll::Ready(false);
        }
        waiter.get_or_insert_with(|| Waiter::new(context.waker()));
        Poll::Pending
    })
}

struct Waiter(usize);

impl Waiter {
    fn new(waker: &Waker) -> Self {
        if TIMER.with_borrow(Option::is_none) {
            TIMER.set(Some(Timeout::new(TICK_MS, tick)));
        }
        Self(WAITING.with_borrow_mut(|waiting| waiting.insert(waker.clone())))
    }
}

impl Drop for Waiter {
    fn drop(&mut self) {
        WAITING.with_borrow_mut(|waiting| waiting.try_remove(self.0));
    }
}

fn tick() {
    LAST_TICK.set(js_sys::Date::now());
    WAITING.with_borrow(|waiting| {
        TIMER.set((!waiting.is_empty()).then(|| Timeout::new(TICK_MS, tick)));
        waiting.iter().for_each(|(_, waker)| waker.wake_by_ref());
    });
    // A panic in any task strands those queued behind it, until something new is spawned.
    crate::spawn(Box::pin(async {}));
}
