//! One policy around every call.

use std::{
    cell::{Cell, OnceCell, RefCell},
    fmt,
    future::poll_fn,
    ops::Deref,
    rc::Rc,
    task::Poll,
};

use serde_json::Value;
use yew_webmcp_schema::{CallError, Outcome, Reply, ToolError};

use crate::{
    late,
    platform::{LocalFuture, in_browser},
    runtime::{Job, Wrap, compiled, page},
    tool::{Annotations, Call, Tool},
};

/// A call as an interceptor sees it. It is also the handler's [`Call`].
#[derive(Clone)]
pub struct InterceptedCall {
    job: Rc<Job>,
    tool: Tool,
    arguments: Rc<OnceCell<Value>>,
}

impl InterceptedCall {
    /// The name of the tool that is called.
    pub fn tool_name(&self) -> &str {
        &self.job.name
    }

    /// The tool's hints.
    pub fn annotations(&self) -> Annotations {
        self.tool.definition().annotations
    }

    /// The arguments that the handler would get, so with their repairs. Arguments that will be
    /// refused are given as they were sent.
    pub fn arguments(&self) -> &Value {
        self.arguments.get_or_init(|| {
            let (Self { job, tool, .. }, mut repaired) = (self, None);
            let newest = job.target.current().unwrap_or_else(|_| tool.clone());
            if let (Ok(_), Ok(schema)) = (job.target.current(), compiled(&job.target.slot, &newest))
            {
                // Only the handler's type knows serde's aliases. Refusing keeps it from starting.
                let _ = newest.start(
                    &mut |read| {
                        repaired = schema.repaired(&job.arguments, read);
                        Err(ToolError::new(""))
                    },
                    job.call.clone(),
                );
            }
            repaired.unwrap_or_else(|| Reply::from_text(job.arguments.clone()).to_value())
        })
    }
}

impl Deref for InterceptedCall {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.job.call
    }
}

/// The rest of a call: the interceptors inside this one, and then the tool.
#[must_use = "the call goes on only through `next.run().await`"]
pub struct Next(Rc<Rest>);

struct Rest {
    /// Until it has ended.
    work: RefCell<Option<LocalFuture<Outcome>>>,
    has_begun: Cell<bool>,
}

impl Next {
    /// Lets the call go on. Any failure is an error here, also a refusal of the arguments, a
    /// cancellation or a panic, and [`CallError::from_tool_error`] tells which.
    pub async fn run(self) -> Result<Reply, ToolError> {
        self.0.has_begun.set(true);
        self.0.finish().await.map_err(|error| error.to_tool_error())
    }
}

impl Rest {
    fn finish(&self) -> impl Future<Output = Outcome> {
        poll_fn(|context| {
            let Some(mut work) = self.work.take() else { return Poll::Ready(Err(CallError::Gone)) };
            let poll = work.as_mut().poll(context);
            self.work.replace(poll.is_pending().then_some(work));
            poll
        })
    }
}

type Policy = Rc<dyn Fn(InterceptedCall, Next) -> LocalFuture<Result<Reply, ToolError>>>;

/// One interceptor's place among the others: those made earlier are further out. It intercepts
/// from its first [`set`](Self::set) until it is dropped.
#[must_use = "dropping this removes the interceptor"]
pub struct Interception {
    place: u32,
    newest: Rc<RefCell<Option<Policy>>>,
}

impl Interception {
    /// Takes the innermost place.
    #[expect(clippy::new_without_default, reason = "making one takes a place")]
    pub fn new() -> Self {
        let made = in_browser().then(|| &page().interceptions_made);
        Self { place: made.map_or(0, |made| made.replace(made.get() + 1)), newest: Rc::default() }
    }

    /// Replaces the policy.
    pub fn set<F>(&self, policy: F)
    where
        F: AsyncFn(InterceptedCall, Next) -> Result<Reply, ToolError> + 'static,
    {
        let policy = Rc::new(policy);
        self.install(Rc::new(move |call, next| {
            let policy = policy.clone();
            late::entry(|| -> LocalFuture<_> { Box::pin(async move { policy(call, next).await }) })
        }));
    }

    fn install(&self, policy: Policy) {
        if self.newest.replace(Some(policy)).is_none() && in_browser() {
            let newest = self.newest.clone();
            let wrap: Wrap = Rc::new(move |job, rest| {
                late::entry(|| -> LocalFuture<_> {
                    Box::pin(intercept(newest.clone(), job.clone(), rest))
                })
            });
            let mut all = page().interceptors.borrow_mut();
            let index = all.partition_point(|(place, _)| *place < self.place);
            all.insert(index, (self.place, wrap));
        }
    }
}

impl Drop for Interception {
    fn drop(&mut self) {
        if self.newest.take().is_some() && in_browser() {
            page().interceptors.borrow_mut().retain(|(place, _)| *place != self.place);
        }
    }
}

async fn intercept(
    newest: Rc<RefCell<Option<Policy>>>,
    job: Rc<Job>,
    work: LocalFuture<Outcome>,
) -> Outcome {
    let policy = newest.borrow().clone();
    let Some(policy) = policy else { return work.await };
    let call =
        InterceptedCall { tool: job.target.current()?, job: job.clone(), arguments: Rc::default() };
    let rest = Rc::new(Rest { work: RefCell::new(Some(work)), has_begun: Cell::new(false) });
    let verdict = policy(call, Next(rest.clone()));
    let verdict = Box::pin(async { verdict.await.map_err(CallError::from_tool_error) });
    // Once the rest has begun, a cancellation stops that, and the policy sees it as an outcome.
    let outcome = job.call.supervise(verdict, &|| !rest.has_begun.get()).await;
    if rest.has_begun.get() && rest.work.borrow().is_some() {
        // The policy has stopped waiting, so the handler is rolled back, or ends if it has committed.
        job.call.cancel();
        let _ = rest.finish().await;
    }
    outcome
}

impl fmt::Debug for InterceptedCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("InterceptedCall").field("tool", &self.tool_name()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Next {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Next").finish_non_exhaustive()
    }
}

impl fmt::Debug for Interception {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Interception").field("place", &self.place).finish_non_exhaustive()
    }
}
