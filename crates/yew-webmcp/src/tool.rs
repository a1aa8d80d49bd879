//! One tool for as long as a component lives.

use yew::prelude::*;

use crate::{Tool, UseToolHandle, handle::Interest};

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
    let component = use_force_update();
    // Only this hook holds the registration, so unmounting drops it.
    let owned = use_ref(|| {
        let interest = Interest::new(component);
        (interest.registration(), interest)
    });
    let handle = UseToolHandle { state: owned.0.state(), snapshot: owned.1.snapshot() };
    use_effect(move || owned.0.set(tool));
    handle
}
