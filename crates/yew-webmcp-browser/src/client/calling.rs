//! Making a call, and saying no more of its failure than is known.

use std::{cell::OnceCell, rc::Rc};

use implicit_clone::unsync::IString;
use serde::{Serialize, de::IgnoredAny};
use yew_webmcp_schema::{CallError, Issue, Outcome, Reply, ToolError};

use super::{
    listing::Client,
    pending::{PendingCall, arguments_json},
};
use crate::{
    host::{Host, Rejection},
    platform::LocalFuture,
    runtime::{Target, Transit, page, run, until},
    tool::{Call, Entry, ToolInfo},
};

/// How long a rejected call waits to hear of the calls before it.
const ORDER_DEADLINE_MS: f64 = 1_000.0;

impl Client {
    /// Starts a call with typed arguments, a JSON value or `()`. Dropping the result cancels it.
    pub fn call(&self, tool: &ToolInfo, arguments: impl Serialize) -> PendingCall {
        self.start(tool, arguments_json(&arguments))
    }

    /// The same with arguments that are already JSON text. Text that is not JSON is refused.
    pub fn call_json(&self, tool: &ToolInfo, arguments: &str) -> PendingCall {
        let checked = serde_json::from_str::<IgnoredAny>(arguments);
        self.start(
            tool,
            checked.map(|_| arguments.into()).map_err(|_| explain(Rejection::BadInput)),
        )
    }

    fn start(&self, tool: &ToolInfo, arguments: Result<String, CallError>) -> PendingCall {
        let (client, tool) = (self.clone(), tool.clone());
        PendingCall::new(move |call| {
            let is_current =
                |entry: &Entry| !entry.is_own || page().registry.borrow().is_in_step(&tool.name);
            Ok(match page().host().zip(tool.entry.clone().filter(is_current)) {
                Some((host, entry)) if entry.is_own => {
                    call_own(&host, &entry, tool.name, arguments?, call)
                }
                Some((host, entry)) => client.call_other(&host, &entry, tool, &arguments?, &call),
                None => run(owner(&tool.name)?, arguments?, call, false),
            })
        })
    }

    fn call_other(
        &self,
        host: &Host,
        entry: &Entry,
        tool: ToolInfo,
        arguments: &str,
        call: &Call,
    ) -> LocalFuture<Outcome> {
        if entry.is_orphaned() {
            return Box::pin(async { Err(CallError::Gone) });
        }
        // Chromium has one error for a tool that was gone and for a frame that left during the
        // call. It answers in order, so a list that is asked for first tells them apart.
        let before = host.is_chromium.then(|| host.tools(&self.origins));
        let answer = host.execute(entry, arguments, &call.signal());
        Box::pin(async move {
            let rejection = match answer.await {
                Ok(reply) => return interpret(reply),
                Err(rejection) => rejection,
            };
            if let Some(before) = before
                && before
                    .await
                    .is_ok_and(|tools| !tools.iter().any(|other| other.is_same_tool(&tool)))
            {
                return Err(CallError::Gone);
            }
            Err(explain(rejection))
        })
    }
}

fn owner(name: &str) -> Result<Target, CallError> {
    let owner = page().registry.borrow().owner(name).map(|(target, _)| target.clone());
    owner.ok_or_else(|| page().absence(name, &|_| true))
}

/// A call that the host fails to bring to our own tool goes there directly.
fn call_own(
    host: &Host,
    entry: &Entry,
    name: IString,
    arguments: String,
    call: Call,
) -> LocalFuture<Outcome> {
    let transit = Rc::new(Transit { tool: name, arrival: OnceCell::new() });
    page().in_transit.borrow_mut().push(transit.clone());
    let answer = host.execute(entry, &arguments, &call.signal());
    Box::pin(async move {
        let (answer, arrival) = (answer.await, transit.arrival.get());
        if arrival.is_none() {
            leave_transit(&transit, answer.is_err()).await;
        }
        match (answer, arrival) {
            (Ok(reply), _) => interpret(reply),
            _ if call.is_cancelled() => Err(CallError::Cancelled),
            (Err(rejection @ Rejection::Forbidden(_)), _) => Err(explain(rejection)),
            (Err(Rejection::NotFound), _) | (_, None) => {
                run(owner(&transit.tool)?, arguments, call, false).await
            }
            (_, Some(arrival)) if arrival.is_cancelled() => Err(CallError::Cancelled),
            (Err(rejection), _) => Err(explain(rejection)),
        }
    })
}

/// A host can reject several calls in any order, so each waits for those that were made before it.
async fn leave_transit(transit: &Rc<Transit>, was_rejected: bool) {
    let in_transit = &page().in_transit;
    let place = || in_transit.borrow().iter().position(|other| Rc::ptr_eq(other, transit));
    until(ORDER_DEADLINE_MS, &|| !was_rejected || place().is_none_or(|place| place == 0)).await;
    in_transit.borrow_mut().retain(|other| !Rc::ptr_eq(other, transit));
    page().wake_sleepers();
}

fn interpret(reply: Reply) -> Outcome {
    reply.to_error().map_or(Ok(reply), |error| Err(CallError::from_tool_error(error)))
}

fn explain(rejection: Rejection) -> CallError {
    match rejection {
        Rejection::Forbidden(reason) => CallError::Unavailable(reason),
        Rejection::NotFound => CallError::Gone,
        Rejection::BadInput => {
            let issue = Issue::new("", "Must be an object that can be written as JSON.");
            CallError::InvalidArguments(ToolError::invalid(vec![issue]))
        }
        Rejection::Invalid(reason) => {
            CallError::InvalidArguments(ToolError::invalid(vec![Issue::new("", reason)]))
        }
        Rejection::Threw => {
            CallError::Tool(ToolError::new("The tool failed, and may have done part of its work."))
        }
        Rejection::Vague(reason) => CallError::Unavailable(format!(
            "The call gave no result, and its outcome is unknown: it may have run. Check before you repeat it. The browser said: {reason}"
        )),
    }
}
