//! One interceptor around every tool and form: a sign-in check, and an audit log.

use yew::prelude::*;
use yew_webmcp::{ToolError, use_webmcp_interceptor};
use yewdux::prelude::*;

use super::store::State;

#[hook]
pub fn use_policy() {
    let store = use_dispatch::<State>();
    use_webmcp_interceptor(async move |call, next| {
        if store.get().session.is_none() && call.tool_name() != "sign_in" {
            return Err(ToolError::new("Nobody is signed in. Ask the person to sign in first."));
        }
        let entry = format!("{} {}", call.tool_name(), call.arguments());
        let outcome = next.run().await;
        let end = outcome.as_ref().map_or_else(ToolError::message, |_| "done");
        store.reduce_mut(|state| {
            state.audit.push_front(format!("{entry:.200}: {end}"));
            state.audit.truncate(8);
        });
        outcome
    });
}

#[component]
pub fn AuditLog() -> Html {
    let state = use_store_value::<State>();
    html! {
        <div id="audit">
            <h2>{ "What agents did" }</h2>
            if state.audit.is_empty() { <small>{ "Nothing yet." }</small> }
            <ol>for entry in &state.audit { <li>{ entry }</li> }</ol>
        </div>
    }
}
