//! Answering the browser's own declarative forms.

use wasm_bindgen::JsCast;
use web_sys::HtmlFormElement;
use yew::prelude::*;
use yew_webmcp_browser::{Registration, ToolInput, ToolOutput, announce, to_response};

use super::{controls::fields, secrets::Secrets, values::Shape};
use crate::{Call, Tool, ToolError, barrier::renders_done};

/// The `onsubmit` for a form that the browser offers through its `toolname` attribute.
///
/// The controls' values are checked and read as the handler's input, for a person as for an agent.
/// An agent gets the handler's result once the page has rendered. On a server it does nothing.
///
/// The browser fails the agent's call if the handler resets the form, or adds, removes or disables
/// a field. [`use_webmcp_form`](crate::use_webmcp_form) has no such traps.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::use_declarative_form;
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Subscribe {
///     email: String,
/// }
///
/// #[component]
/// fn Newsletter() -> Html {
///     let onsubmit = use_declarative_form(async |input: Subscribe, _call| {
///         Ok(format!("Subscribed {}.", input.email))
///     });
///     html! {
///         <form {onsubmit} toolname="subscribe" tooldescription="Subscribes to the newsletter.">
///             <label>{ "Email" }<input name="email" type="email" required=true /></label>
///             <button>{ "Subscribe" }</button>
///         </form>
///     }
/// }
/// ```
#[hook]
pub fn use_declarative_form<I, O, F>(handler: F) -> Callback<SubmitEvent>
where
    F: AsyncFn(I, Call) -> Result<O, ToolError> + 'static,
    I: ToolInput,
    O: ToolOutput,
{
    let registration = use_ref(|| Registration::unlisted(renders_done));
    let submitter = registration.state();
    let tool = Tool::new("form", "Submits a form.").execute(handler);
    let shape = use_memo((), |()| Shape::of(&tool));
    use_effect_with((), |()| announce(renders_done));
    use_effect(move || registration.set(tool));
    use_callback((), move |event: SubmitEvent, ()| {
        // Yew listens at the app's root, so the form is the event's target, not its current target.
        let Some(form) =
            event.target().and_then(|target| target.dyn_into::<HtmlFormElement>().ok())
        else {
            return;
        };
        let fields = fields(&form);
        let (call, secrets) = (submitter.call(shape.values(&fields)), Secrets::of(&fields, &[]));
        event.prevent_default();
        let response = to_response(async move { secrets.conceal(call.await) });
        let member = |name: &str| js_sys::Reflect::get(&event, &name.into()).unwrap_or_default();
        if member("agentInvoked").is_truthy() {
            let _ =
                member("respondWith").unchecked_into::<js_sys::Function>().call1(&event, &response);
        }
    })
}
