//! Waits until Yew has nothing left to render, through its public API alone.
//!
//! Yew runs its scheduler in a microtask, but yields to a timer after 16 ms. So neither a microtask
//! nor a timer proves that it is done, and animation frames stop in a hidden tab. Instead a probe
//! is pushed, and this task queues itself right behind the scheduler's. An idle scheduler runs the
//! probe first; one that has yielded does not. It may yield just after a probe, so the probe must
//! come first twice running.

use std::{
    cell::Cell,
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::{Poll, Waker},
};

use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;
use yew::scheduler::{self, Runnable};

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

pub(crate) fn renders_done() -> Pin<Box<dyn Future<Output = ()>>> {
    Box::pin(async {
        let (progress, mut idle_rounds) = (Rc::new(Progress::default()), 0);
        while idle_rounds < 2 {
            scheduler::push(Box::new(Probe(progress.clone())));
            queue_again().await;
            if progress.ran.take() {
                idle_rounds += 1;
            } else {
                idle_rounds = 0;
                probe_ran(&progress).await;
                leave_timer_chain().await;
            }
        }
    })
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

/// The probe ran inside Yew's timer. Going on from there would nest each call's timer in the last
/// one's, and a hidden tab delays nested timers by a second each.
async fn leave_timer_chain() {
    let Ok(channel) = MessageChannel::new() else { return };
    let message = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        let _ = JsFuture::from(message).await;
    }
    channel.port1().close();
}
