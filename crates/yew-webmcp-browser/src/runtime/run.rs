//! The one path that every call takes: wait for a turn, pass the interceptors, run the newest
//! handler, wait for the page.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    rc::Rc,
    task::Poll,
};

use yew_webmcp_schema::{CallError, Outcome};

use super::{
    events::{Activity, CallControl, CallId, Event, ToolVersion},
    job::Job,
    listing::compiled,
    page::page,
    settle::{barrier, complete, listed, rendered},
    slot::{Change, Target},
    start::{admitted, fresh},
};
use crate::{
    platform::{LocalFuture, guarded, warn},
    tool::{Call, Tool},
    used,
};

/// A longer result is worth a warning in a debug build.
const LARGE_RESULT_BYTES: usize = 20_000;

/// Takes the call's place in line at once. The rest happens as the result is polled.
///
/// The call's activity is reported here unless the host does that.
pub(crate) fn run(
    target: Target,
    arguments: String,
    call: Call,
    host_reports: bool,
) -> LocalFuture<Outcome> {
    let page = page();
    let tool = match target.current() {
        Ok(tool) => tool,
        Err(absence) => return Box::pin(async { Err(absence) }),
    };
    let job = Rc::new(Job {
        id: CallId(page.calls_made.replace(page.calls_made.get() + 1)),
        target,
        name: tool.definition().name.clone(),
        arguments,
        call,
        arrived: page.now.get(),
        repairs: RefCell::default(),
        admission: Cell::new(None),
        barrier: Cell::new(None),
        waits_out_of_turn: Cell::new(false),
        has_paused: Cell::new(false),
    });
    let (id, name) = (job.id, &job.name);
    page.advance(&mut |queue| {
        queue.join(id.0, name.clone(), tool.overlap(), job.clone(), job.arrived)
    });
    page.emit(&|| Event::CallArrived {
        id,
        tool: name.clone(),
        arguments: job.arguments.clone().into(),
        version: ToolVersion::new(&job.target.slot, &tool),
        control: CallControl(job.call.clone()),
    });
    let unreported = Cell::new(!host_reports);
    if !host_reports {
        page.emit(&|| Event::Activity(Activity::Activated(name.clone())));
    }

    let admission = job.admission.take();
    job.barrier.set(admission.is_some().then(barrier).flatten());
    job.admission.set(admission);
    let mut whole = Box::pin(carry_out(job.clone(), tool));
    Box::pin(poll_fn(move |context| {
        let poll = whole.as_mut().poll(context);
        if job.call.is_abandoned() && unreported.take() {
            page.emit(&|| Event::Activity(Activity::Cancelled(job.name.clone())));
        }
        poll
    }))
}

async fn carry_out(job: Rc<Job>, addressed: Tool) -> Outcome {
    let page = page();
    let mut on_error = addressed.conduct().on_error.clone();
    drop(addressed);
    let mut outcome = async {
        admitted(&job).await?;
        fresh(&job).await?;
        drive(&job).await
    }
    .await;
    job.call.finish(&outcome);
    page.advance(&mut |queue| queue.leave(job.id.0));
    if let Some(newest) = job.target.slot.tool() {
        on_error.clone_from(&newest.conduct().on_error);
    }
    record(&job, &outcome, on_error.as_deref());
    match &outcome {
        Ok(reply) => {
            if let Err(delay) = complete().await {
                outcome = Err(delay(Some(reply.clone())));
                record(&job, &outcome, on_error.as_deref());
            }
        }
        Err(CallError::Stalled(_)) => {}
        // A handler that failed may still have set the page loading.
        Err(CallError::Tool(_)) => drop(complete().await),
        Err(_) => drop(listed().await),
    }
    page.emit(&|| Event::CallEnded {
        id: job.id,
        tool: job.name.clone(),
        repairs: job.repairs.take(),
        outcome: outcome.clone(),
    });
    outcome
}

/// Runs the interceptors and the handler, and lets them take a step only while they have the turn.
async fn drive(job: &Rc<Job>) -> Outcome {
    let (page, number) = (page(), job.id.0);
    let mut work: LocalFuture<Outcome> = Box::pin(handle(job.clone()));
    for (_, wrap) in page.interceptors.borrow().iter().rev() {
        work = wrap(job, work);
    }
    let mut shown = None;
    loop {
        let outer = page.current.replace(Some(job.clone()));
        let step = poll_fn(|context| Poll::Ready(work.as_mut().poll(context))).await;
        page.current.set(outer);
        if let Poll::Ready(outcome) = step {
            return outcome;
        }
        if let Some(progress) = job.call.progress().filter(|&progress| shown != Some(progress)) {
            shown = Some(progress);
            job.target.slot.notify(Change::Progress);
            page.emit(&|| Event::CallProgressed { id: job.id, progress });
        }
        job.has_paused.set(true);
        job.call.listen_to_source();
        let mut is_aside = false;
        page.advance(&mut |queue| {
            queue.run(number, page.now.get());
            is_aside = used::OUT_OF_TURN.is_marked()
                && job.waits_out_of_turn.take()
                && queue.step_aside(number);
        });
        let mut is_woken = false;
        poll_fn(|_| {
            if std::mem::replace(&mut is_woken, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
        if used::OUT_OF_TURN.is_marked() && is_aside {
            page.advance(&mut |queue| queue.step_back(number));
            // A cancelled call only has to be dropped, and a stuck page is reported at the end.
            if admitted(job).await.is_ok() {
                let _ = rendered().await;
            }
        }
    }
}

/// The innermost step.
async fn handle(job: Rc<Job>) -> Outcome {
    let (slot, call) = (&job.target.slot, &job.call);
    if job.has_paused.get() {
        fresh(&job).await?;
    }
    if call.look_at_source() {
        return Err(CallError::Cancelled);
    }
    let tool = job.target.current()?;
    let schema = compiled(slot, &tool).map_err(|_| CallError::Gone)?;
    page().emit(&|| Event::CallStarted { id: job.id, version: ToolVersion::new(slot, &tool) });
    let own = job.clone();
    // Reading the input runs the app's code too, so it happens under the same guard.
    let handler = Box::pin(async move {
        let (slot, call, mut repairs) = (&own.target.slot, &own.call, Vec::new());
        let started =
            tool.start(&mut |read| schema.check(&own.arguments, &mut repairs, read), call.clone());
        own.repairs.replace(repairs);
        let handler = started?;
        slot.running.borrow_mut().push((call.clone(), tool.conduct().cancel_on_unmount));
        drop(tool);
        slot.notify(Change::Calls);
        handler.await
    });
    let outcome = call.supervise(handler, &|| true).await;
    call.finish(&outcome);
    slot.running.borrow_mut().retain(|(other, _)| !other.is(call));
    if call.progress().is_some() {
        slot.notify(Change::Progress);
    }
    outcome
}

/// Tells the tool's owner and its developer how a call has ended.
fn record(job: &Job, outcome: &Outcome, on_error: Option<&dyn Fn(CallError)>) {
    let (slot, name) = (&job.target.slot, &job.name);
    slot.last_outcome.replace(Some(outcome.clone()));
    slot.notify(Change::Calls);
    match outcome {
        Ok(reply) => {
            let bytes = reply.as_str().len();
            if cfg!(debug_assertions)
                && bytes > LARGE_RESULT_BYTES
                && !slot.warned_of_size.replace(true)
            {
                warn(&format!(
                    "the tool \"{name}\" returned {bytes} bytes, all of which a model has to read: return one page at a time"
                ));
            }
        }
        Err(CallError::Cancelled) => {}
        Err(error) => {
            if let CallError::Tool(error) = error
                && let Some(cause) = error.cause()
            {
                warn(&format!("the tool \"{name}\" failed: {cause}"));
            }
            if let Some(on_error) = on_error {
                guarded(&mut || on_error(error.clone()));
            }
        }
    }
}
