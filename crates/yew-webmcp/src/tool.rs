//! One tool for as long as a component lives.

use std::rc::Rc;

use yew::prelude::*;
use yew_webmcp_browser::{Registration, Tool};

use crate::{
    commit::{Commit, use_committer},
    handle::{Interest, UseToolHandle},
};

/// Offers `tool` to agents while this component is mounted and the tool is enabled.
///
/// Build the tool on every render. Calls use the handler of the newest render, and the browser
/// hears of it only when something that agents can see has changed.
///
/// On a server the hook does nothing, and the status is `Unsupported`.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::{Tool, use_webmcp_tool};
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Add {
///     /// How much to add.
///     #[schemars(range(min = 1, max = 10))]
///     amount: u32,
/// }
///
/// #[component]
/// fn Counter() -> Html {
///     let count = use_state(|| 0);
///     let state = count.clone();
///     let tool = use_webmcp_tool(Tool::new("add", "Adds to the counter.").execute(
///         async move |input: Add, _call| {
///             state.set(*state + input.amount);
///             Ok(*state)
///         },
///     ));
///     html!(<p aria-busy={(tool.running() > 0).to_string()}>{ *count }</p>)
/// }
/// ```
#[hook]
pub fn use_webmcp_tool(tool: Tool) -> UseToolHandle {
    let scope = use_committer(|component| {
        let interest = Interest::new(component.clone());
        Scope { registration: interest.registration(), interest }
    });
    scope.offer(tool);
    UseToolHandle { state: scope.registration.state(), snapshot: scope.interest.snapshot() }
}

/// Only the hook holds this, so unmounting drops it.
struct Scope {
    registration: Registration,
    interest: Rc<Interest>,
}

impl Commit for Scope {
    type Value = Tool;

    fn commit(&self, tool: Tool) {
        self.registration.set(tool);
    }
}
