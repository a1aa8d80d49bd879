//! The one path that every call takes: wait for a turn, run the newest handler, wait for the render.

mod call;
mod deadline;
mod error;
mod guard;
mod turns;

use std::{cell::Cell, future::poll_fn, pin::pin, task::Poll};

use yew_webmcp_schema::Repair;

pub use call::Call;
pub(crate) use deadline::within;
pub use error::{CallError, Outcome};
pub(crate) use turns::Lane;

use crate::{
    Change, LocalFuture, Tool,
    devtools::{self, CallId, Event},
    registry::{self, Claim, Target},
};
use guard::guarded;
use turns::{Place, Turn};

/// How often a start is put off because another handler ran meanwhile.
const MAX_POSTPONEMENTS: usize = 8;

thread_local!(static HANDLER_POLLS: Cell<u32> = const { Cell::new(0) });

/// Takes the call's place in line at once. The rest happens as the result is polled.
pub(crate) fn start(target: Target, arguments: String, call: Call) -> LocalFuture<Outcome> {
    let id = CallId::next();
    let addressed = target.claim.tool();
    let exclusive = addressed.as_ref().is_some_and(Tool::is_exclusive);
    let place = turns::join(exclusive.then(|| target.claim.lane.clone()));
    if place.has_to_wait {
        call.listen_to_source();
    }
    let name =
        addressed.as_ref().map(|tool| tool.parts.definition.name.clone()).unwrap_or_default();
    let mut on_error = addressed.and_then(|tool| tool.parts.conduct.on_error.clone());
    let emit = if target.claim.unlisted { |_: &dyn Fn() -> Event| {} } else { devtools::emit };
    emit(&|| Event::CallArrived { id, tool: name.clone(), arguments: arguments.clone().into() });

    Box::pin(async move {
        let (claim, mut repairs) = (&target.claim, Vec::new());
        let mut outcome = match call.unless_cancelled(pin!(wait_to_start(place))).await {
            Ok(turn) => run(&target, turn, arguments, &mut repairs, &call).await,
            Err(error) => Err(error),
        };
        if let Some(newest) = claim.tool() {
            on_error.clone_from(&newest.parts.conduct.on_error);
        }
        record(claim, &outcome, on_error.as_deref());
        if outcome != Err(CallError::Stalled(None))
            && !registry::settled_in_time().await
            && let Ok(reply) = outcome
        {
            outcome = Err(CallError::Stalled(Some(reply)));
            record(claim, &outcome, on_error.as_deref());
        }
        emit(&|| Event::CallEnded {
            id,
            tool: name.clone(),
            repairs: repairs.clone(),
            outcome: outcome.clone(),
        });
        outcome
    })
}

/// Waits for the call's turn, and then until everything that earlier calls did has rendered.
async fn wait_to_start(place: Place) -> Result<Turn, CallError> {
    let turn = place.await_turn().await?;
    for _ in 0..MAX_POSTPONEMENTS {
        let polls = HANDLER_POLLS.get();
        if !registry::rendered().await {
            turn.refuse_waiting(&CallError::Stalled(None));
            return Err(CallError::Stalled(None));
        }
        if HANDLER_POLLS.get() == polls {
            break;
        }
    }
    Ok(turn)
}

async fn run(
    target: &Target,
    mut turn: Turn,
    arguments: String,
    repairs: &mut Vec<Repair>,
    call: &Call,
) -> Outcome {
    if call.look_at_source() {
        return Err(CallError::Cancelled);
    }
    let (tool, schema) = target.current()?;
    let mut started = None;
    guarded(&mut || started = Some(tool.start(&schema, &arguments, repairs, call.clone())));
    let mut handler = Some(started.ok_or(CallError::Panicked)??);
    let _running = Running::begin(&target.claim, call, tool.parts.conduct.cancel_on_unmount);
    drop((tool, arguments));

    let polled = poll_fn(|context| {
        HANDLER_POLLS.set(HANDLER_POLLS.get().wrapping_add(1));
        let mut poll = None;
        guarded(&mut || poll = handler.as_mut().map(|handler| handler.as_mut().poll(context)));
        match poll {
            Some(Poll::Pending) => {
                turn.let_next_start();
                call.listen_to_source();
                Poll::Pending
            }
            Some(Poll::Ready(result)) => Poll::Ready(result.map_err(CallError::Tool)),
            None => {
                // It stopped halfway through a step, so even dropping it would be unsound.
                std::mem::forget(handler.take());
                Poll::Ready(Err(CallError::Panicked))
            }
        }
    });
    let outcome = call.unless_cancelled(pin!(polled)).await;
    let cancelled = outcome == Err(CallError::Cancelled);
    // The handler's destructors are the app's code too.
    guarded(&mut || drop(handler.take()));
    call.finish(cancelled);
    outcome
}

fn record(claim: &Claim, outcome: &Outcome, on_error: Option<&dyn Fn(CallError)>) {
    claim.last_outcome.replace(Some(outcome.clone()));
    claim.notify(Change::Calls);
    if let (Err(error), Some(on_error)) = (outcome, on_error)
        && *error != CallError::Cancelled
    {
        guarded(&mut || on_error(error.clone()));
    }
}

/// Counts a call as running for as long as it lives.
struct Running<'a>(&'a Claim, &'a Call);

impl<'a> Running<'a> {
    fn begin(claim: &'a Claim, call: &'a Call, cancel_with_owner: bool) -> Self {
        if cancel_with_owner {
            claim.dependants.borrow_mut().push(call.clone());
        }
        claim.running.set(claim.running.get() + 1);
        claim.notify(Change::Calls);
        Self(claim, call)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let Self(claim, call) = self;
        claim.dependants.borrow_mut().retain(|other| !other.is(call));
        claim.running.set(claim.running.get() - 1);
    }
}
