//! Hooks for an assistant inside the page.

use std::rc::Rc;

use serde::Serialize;
use yew::{html::ImplicitClone, prelude::*};
use yew_webmcp_browser::{
    Activity, CallError, Client, PendingCall, ToolInfo, announce,
    devtools::{Event, observe},
    is_supported,
};

use crate::barrier::renders_done;

/// The live list of the tools that `client` can call.
///
/// The list is empty on a server, and until the first fetch ends.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::{Client, use_webmcp_client};
///
/// #[component]
/// fn Assistant() -> Html {
///     let client = use_webmcp_client(Client::new());
///     let answer = use_state(String::new);
///     html! {
///         <>
///             for tool in client.tools().iter().cloned() {
///                 <button onclick={
///                     let (client, tool, answer) = (client.clone(), tool.clone(), answer.setter());
///                     move |_| {
///                         let (call, answer) = (client.call(&tool, ()), answer.clone());
///                         yew::platform::spawn_local(async move { answer.set(format!("{:?}", call.await)) });
///                     }
///                 }>{ tool.name.clone() }</button>
///             }
///             <output>{ &*answer }</output>
///         </>
///     }
/// }
/// ```
#[hook]
pub fn use_webmcp_client(client: Client) -> UseClientHandle {
    let listing = use_state(|| Rc::new(Ok(Vec::new())));
    let setter = listing.setter();
    use_effect_with(client.clone(), move |client| {
        let watch = client.watch_tools(move |tools| setter.set(Rc::new(tools)));
        move || drop(watch)
    });
    UseClientHandle { client, listing: Rc::clone(&listing) }
}

/// A [`Client`] with its newest list of tools.
#[derive(Clone, Debug)]
pub struct UseClientHandle {
    client: Client,
    listing: Rc<Result<Vec<ToolInfo>, CallError>>,
}

impl UseClientHandle {
    /// The tools, by name.
    pub fn tools(&self) -> &[ToolInfo] {
        self.listing.as_deref().unwrap_or_default()
    }

    /// Why the browser gave no list, such as a permissions policy.
    pub fn error(&self) -> Option<&CallError> {
        self.listing.as_ref().as_ref().err()
    }

    /// Starts a call, as [`Client::call`] does.
    pub fn call(&self, tool: &ToolInfo, arguments: impl Serialize) -> PendingCall {
        self.client.call(tool, arguments)
    }
}

impl ImplicitClone for UseClientHandle {}

impl PartialEq for UseClientHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.listing, &other.listing) && self.client == other.client
    }
}

/// Calls `callback` when an agent begins or cancels a call of any tool in this document.
///
/// On a server it does nothing.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::{Activity, use_webmcp_activity};
///
/// #[component]
/// fn AgentBadge() -> Html {
///     let latest = use_state(|| None);
///     let setter = latest.setter();
///     use_webmcp_activity(move |activity| setter.set(Some(activity)));
///     html!(if let Some(Activity::Activated(tool)) = &*latest { <p>{ "An agent used " }{ tool }</p> })
/// }
/// ```
#[hook]
pub fn use_webmcp_activity<F>(callback: F)
where
    F: Fn(Activity) + 'static,
{
    let newest = use_mut_ref(Callback::noop);
    let listener = newest.clone();
    use_effect(move || drop(newest.replace(Callback::from(callback))));
    use_effect_with((), move |()| {
        let watch = Client::new().watch_activity(move |activity| {
            let callback = listener.borrow().clone();
            callback.emit(activity);
        });
        move || drop(watch)
    });
}

/// Whether this browser has WebMCP, for an app that wants to say so.
///
/// It is false on a server and during the first render, and follows an API that arrives late.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::use_webmcp_support;
///
/// #[component]
/// fn Badge() -> Html {
///     let supported = use_webmcp_support();
///     html!(if supported { <p>{ "Agents can use this page." }</p> })
/// }
/// ```
#[hook]
pub fn use_webmcp_support() -> bool {
    let supported = use_state_eq(|| false);
    let setter = supported.setter();
    use_effect_with((), move |()| {
        setter.set(is_supported());
        announce(renders_done);
        let observer = observe(move |event| {
            if matches!(event, Event::ToolsChanged) {
                setter.set(is_supported());
            }
        });
        move || drop(observer)
    });
    *supported
}
