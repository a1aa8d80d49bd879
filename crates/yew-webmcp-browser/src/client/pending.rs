//! A call that has been made, from the caller's side.

use std::{
    pin::Pin,
    task::{Context, Poll},
};

use futures_channel::oneshot;
use futures_util::future::{AbortHandle, Abortable};

use crate::{Call, CallError, LocalFuture, Outcome, registry::Target, run, spawn};

/// A call under way. Await it for the outcome; drop it to cancel.
#[must_use = "dropping this cancels the call"]
pub struct PendingCall {
    outcome: Abortable<oneshot::Receiver<Outcome>>,
    canceller: Canceller,
    ended: bool,
}

/// Cancels a [`PendingCall`] from elsewhere, such as a button.
#[derive(Clone, Debug)]
pub struct Canceller {
    waiting: AbortHandle,
    call: Call,
}

impl PendingCall {
    pub(super) fn new(call: Call, outcome: LocalFuture<Outcome>) -> Self {
        // A task of its own: the call goes on unawaited, and rolls back after its caller has gone.
        let (sender, receiver) = oneshot::channel();
        spawn(Box::pin(async move { drop(sender.send(outcome.await)) }));
        let (waiting, registration) = AbortHandle::new_pair();
        let canceller = Canceller { waiting, call };
        Self { outcome: Abortable::new(receiver, registration), canceller, ended: false }
    }

    /// A call that goes straight to our own registry.
    pub(crate) fn local(target: Option<Target>, arguments: Result<String, CallError>) -> Self {
        let call = Call::new();
        let started = arguments.and_then(|arguments| {
            let target = target.filter(|target| target.current().is_ok()).ok_or(CallError::Gone)?;
            Ok(run::start(target, arguments, call.clone()))
        });
        Self::new(call, Box::pin(async { started?.await }))
    }

    /// A handle that cancels this call while something else awaits it.
    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }
}

impl Canceller {
    /// Cancels the call, which then ends in [`CallError::Cancelled`]. After its end this does nothing.
    pub fn cancel(&self) {
        self.waiting.abort();
        self.call.cancel();
    }
}

impl Future for PendingCall {
    type Output = Outcome;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Outcome> {
        let poll = Pin::new(&mut self.outcome).poll(context);
        self.ended = poll.is_ready();
        poll.map(|outcome| outcome.ok().and_then(Result::ok).unwrap_or(Err(CallError::Cancelled)))
    }
}

impl Drop for PendingCall {
    fn drop(&mut self) {
        if !self.ended {
            self.canceller.cancel();
        }
    }
}
