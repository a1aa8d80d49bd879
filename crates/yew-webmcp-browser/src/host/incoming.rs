//! Where an agent's call enters Rust, and its reply leaves.

use js_sys::{JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortSignal, SubmitEvent};
use yew_webmcp_schema::InputSchema;

use super::bindings::{AgentSubmitEvent, Bindable, ExecuteOptions, get};
use crate::{Call, CallError, LocalFuture, Outcome, registry, run, spawn};

/// The `execute` of the tool with this name. All share one closure that lives as long as the page,
/// so a host may call any of them at any time.
pub(super) fn execute_callback(name: &str) -> JsValue {
    type Execute = dyn Fn(String, JsValue, Option<ExecuteOptions>) -> Promise;
    thread_local!(static EXECUTE: Bindable = Closure::<Execute>::new(execute).into_js_value().unchecked_into());
    EXECUTE
        .with(|execute| execute.bind(&JsValue::UNDEFINED, &name.into()))
        .map(Into::into)
        .unwrap_or_default()
}

fn execute(name: String, input: JsValue, options: Option<ExecuteOptions>) -> Promise {
    let Some(offer) = registry::offer(&name) else {
        return respond(Box::pin(async { Err(CallError::Gone) }));
    };
    let signal = options.and_then(|options| options.signal().dyn_into::<AbortSignal>().ok());
    let is_older_host = signal.is_none();
    let response =
        respond(run::start(offer.target.clone(), arguments(&input), Call::following(signal)));
    if is_older_host {
        // The host subscribes to the response before this task does, so it has the result by the
        // time the tool may go.
        let (hold, response) = (registry::hold(offer), response.clone());
        spawn(Box::pin(async move {
            let _ = JsFuture::from(response).await;
            drop(hold);
        }));
    }
    response
}

/// The input as JSON text, which crosses into wasm many times faster than an object. What cannot
/// be written out becomes text that the checks refuse.
fn arguments(input: &JsValue) -> String {
    if input.is_undefined() {
        return "{}".into();
    }
    let Some(json) = JSON::stringify(input).ok().filter(|json| json.is_string()) else {
        return String::new();
    };
    // Wasm memory never shrinks, so take in only enough to be refused as too long.
    json.slice(0, InputSchema::MAX_BYTES as u32 + 1).into()
}

/// A thrown error's text never reaches an agent, so only cancellation rejects.
fn respond(outcome: LocalFuture<Outcome>) -> Promise {
    future_to_promise(async move {
        match outcome.await {
            Ok(reply) => Ok(reply.as_str().into()),
            Err(CallError::Cancelled) => Err(AbortSignal::abort().reason()),
            Err(error) => Ok(error.to_tool_error().to_json().into()),
        }
    })
}

/// Stops a form from navigating, and runs `submission` instead. An agent that submitted the form
/// gets its outcome.
pub fn respond_to_form(event: &SubmitEvent, submission: impl Future<Output = Outcome> + 'static) {
    event.prevent_default();
    if get(event, "agentInvoked").is_truthy() {
        let _ =
            event.unchecked_ref::<AgentSubmitEvent>().respond_with(&respond(Box::pin(submission)));
    } else {
        spawn(Box::pin(async { drop(submission.await) }));
    }
}
