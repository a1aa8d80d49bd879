//! A call that has been made, from the caller's side.

use std::{
    fmt,
    pin::Pin,
    task::{Context, Poll},
};

use futures_channel::oneshot;
use futures_util::future::{AbortHandle, Abortable};
use implicit_clone::ImplicitClone;
use serde::Serialize;
use yew_webmcp_schema::{CallError, Issue, Outcome, ToolError};

use crate::{
    late,
    platform::{LocalFuture, spawn},
    runtime::{give_up_turn, settle_own},
    tool::Call,
};

/// The JSON text of typed arguments. `()` is the empty object.
pub(crate) fn arguments_json(arguments: &impl Serialize) -> Result<String, CallError> {
    match serde_json::to_string(arguments) {
        Ok(json) if json == "null" => Ok("{}".into()),
        Ok(json) => Ok(json),
        Err(error) => Err(CallError::InvalidArguments(ToolError::invalid(vec![Issue::new(
            "",
            error.to_string(),
        )]))),
    }
}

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
    /// `start` is called at once, unless the runtime of a split build has to be fetched first.
    pub(crate) fn new(
        start: impl FnOnce(Call) -> Result<LocalFuture<Outcome>, CallError> + 'static,
    ) -> Self {
        let call = Call::new();
        let own = call.clone();
        let start =
            || late::entry(|| start(own).unwrap_or_else(|error| Box::pin(async { Err(error) })));
        if late::is_loaded() {
            return Self::follow(call, start());
        }
        Self::follow(
            call,
            Box::pin(async {
                settle_own().await?;
                start().await
            }),
        )
    }

    fn follow(call: Call, outcome: LocalFuture<Outcome>) -> Self {
        // A task of its own: the call goes on unawaited, and rolls back after its caller has gone.
        let (sender, receiver) = oneshot::channel();
        spawn(Box::pin(async move { drop(sender.send(outcome.await)) }));
        let (waiting, registration) = AbortHandle::new_pair();
        let canceller = Canceller { waiting, call };
        Self { outcome: Abortable::new(receiver, registration), canceller, ended: false }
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
        if !self.ended {
            give_up_turn();
        }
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

impl ImplicitClone for Canceller {}

impl fmt::Debug for PendingCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("PendingCall").field("ended", &self.ended).finish_non_exhaustive()
    }
}
