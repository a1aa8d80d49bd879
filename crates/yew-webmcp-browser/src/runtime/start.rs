//! What a call waits for before it may run.

use std::{future::poll_fn, pin::pin, task::Poll};

use yew_webmcp_schema::CallError;

use super::{
    clock::{keep_ticking, until},
    job::Job,
    page::page,
    settle::{LOADING_DEADLINE_MS, barrier, is_loading, loaded, passed},
};

/// Waits for the queue to let the call in.
pub(super) async fn admitted(job: &Job) -> Result<(), CallError> {
    // `Job::answer` wakes the call.
    let answer = poll_fn(|_| {
        job.admission.take().map_or_else(
            || {
                job.call.listen_to_source();
                keep_ticking();
                Poll::Pending
            },
            Poll::Ready,
        )
    });
    job.call.unless_cancelled(pin!(answer)).await
}

/// Waits until the tool's handler is that of the page as it now stands.
pub(super) async fn fresh(job: &Job) -> Result<(), CallError> {
    job.call.unless_cancelled(pin!(wait_until_fresh(job))).await
}

async fn wait_until_fresh(job: &Job) -> Result<(), CallError> {
    let (page, slot) = (page(), &job.target.slot);
    let (mut asked_at, mut since) = (None, None);
    loop {
        if let Err(stalled) = passed(job.barrier.take().or_else(barrier)).await {
            // So that the calls behind this one do not each wait out the same deadline.
            page.refuse_waiting(&|_| Some(stalled(None)));
            return Err(stalled(None));
        }
        let commits = slot.commits.get();
        if is_loading() {
            job.call.listen_to_source();
            let since = since.get_or_insert(job.arrived.max(page.loading.get().1));
            loaded(*since).await.map_err(|loading| loading(None))?;
            continue;
        }
        drop(job.target.current()?);
        // Yew tells a hook nothing when its component suspends, but then a render does not commit.
        match asked_at {
            None if slot.owner().is_some_and(|owner| owner.ask_for_render()) => {
                asked_at = Some(commits)
            }
            Some(asked_at) if asked_at == commits => resumed(job, commits).await?,
            _ => return Ok(()),
        }
    }
}

async fn resumed(job: &Job, commits: u32) -> Result<(), CallError> {
    let (page, slot) = (page(), &job.target.slot);
    job.call.listen_to_source();
    page.advance(&mut |queue| queue.make_way(job.id.0));
    let since = slot.suspended_since.get().unwrap_or(page.now.get());
    slot.suspended_since.set(Some(since));
    let left = since.max(job.arrived) + LOADING_DEADLINE_MS - page.now.get();
    let is_over = || slot.commits.get() != commits || job.target.current().is_err();
    until(left, &is_over).await.ok_or(CallError::Loading(None))
}
