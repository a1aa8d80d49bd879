//! Connects a [`Form`] to a `<form>` element and to agents.

use std::{cell::RefCell, rc::Rc};

use gloo_events::{EventListener, EventListenerOptions};
use serde_json::Value;
use web_sys::HtmlFormElement;
use yew::prelude::*;

use super::{
    Form, issues_of,
    schema::ForAgents,
    state::FormState,
    values::{Shape, concerns},
};
use crate::{Outcome, UseToolHandle, use_webmcp_tool};

/// Offers a form as a tool. Give the `<form>` the handle's [`node_ref`](UseFormHandle::node_ref),
/// and name each control after its field.
///
/// An agent's values are typed into the controls. What the controls then show is checked and
/// submitted by the same code as the person's click. On a server the hook does nothing.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::{Form, Tool, use_webmcp_form};
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Booking {
///     /// How many people are coming.
///     #[schemars(range(min = 1, max = 8))]
///     guests: u8,
///     pin: String,
/// }
///
/// #[component]
/// fn BookTable() -> Html {
///     let form = use_webmcp_form(
///         Form::new(Tool::new("book_table", "Fills in a booking for the person to send."))
///             .private(["pin"])
///             .wait_for_person()
///             .submit(async |booking: Booking, _call| Ok(format!("Booked for {}.", booking.guests))),
///     );
///     html! {
///         <form ref={form.node_ref()}>
///             <label>{ "Guests" }<input name="guests" type="number" />{ form.error("guests") }</label>
///             <label>{ "PIN" }<input name="pin" type="password" />{ form.error("pin") }</label>
///             <button disabled={form.is_submitting()}>{ "Book" }</button>
///         </form>
///     }
/// }
/// ```
#[hook]
pub fn use_webmcp_form(form: Form) -> UseFormHandle {
    let component = use_force_update();
    let owner = use_ref(|| {
        let state = Rc::new(FormState::new(component));
        Owner { state, attached: RefCell::default() }
    });
    let shape = use_memo(form.input_type, |_| Shape::of(&form.submit));

    let (state, submit) = (owner.state.clone(), form.submit.clone());
    use_effect(move || {
        owner.state.shape.replace((*shape).clone());
        owner.state.submitter.replace(Some(submit));
        owner.attach();
    });
    let filler = state.clone();
    let offer = form
        .offer
        .clone()
        .reentrant()
        .input_type(form.input_type)
        .refine(ForAgents(form.private.clone()));
    let tool = use_webmcp_tool(offer.execute(async move |arguments: Value, call| {
        filler
            .submit_for_agent(&form, arguments, &call)
            .await
            .map_err(|error| error.to_tool_error())
    }));
    UseFormHandle { version: state.version.get(), state, tool }
}

/// The state of a form that [`use_webmcp_form`] offers.
#[derive(Clone)]
pub struct UseFormHandle {
    state: Rc<FormState>,
    version: u32,
    tool: UseToolHandle,
}

impl UseFormHandle {
    /// The `ref` for the `<form>` element.
    pub fn node_ref(&self) -> NodeRef {
        self.state.node.clone()
    }

    /// What the latest submission found wrong with the control of this name.
    pub fn error(&self, name: &str) -> Option<AttrValue> {
        let issues = issues_of(self.state.outcome.borrow().as_ref()?);
        issues.into_iter().find(|issue| concerns(issue, name)).map(|issue| issue.message.into())
    }

    /// How the latest submission ended, whoever made it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome.borrow().clone()
    }

    /// Whether a submission is under way.
    pub fn is_submitting(&self) -> bool {
        self.state.submitting.get() > 0
    }

    /// Whether an agent has filled the form in and waits for the person to submit it.
    pub fn is_waiting(&self) -> bool {
        self.state.is_waiting()
    }

    /// The tool that agents see.
    pub fn tool(&self) -> &UseToolHandle {
        &self.tool
    }
}

impl PartialEq for UseFormHandle {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version && self.tool == other.tool
    }
}

/// Held by the component alone.
struct Owner {
    state: Rc<FormState>,
    attached: RefCell<Option<(HtmlFormElement, [EventListener; 2])>>,
}

impl Owner {
    /// Follows the element, which can come and go while the component stays.
    fn attach(&self) {
        let element = self.state.node.cast::<HtmlFormElement>();
        if self.attached.borrow().as_ref().map(|(known, _)| known) == element.as_ref() {
            return;
        }
        if self
            .attached
            .replace(element.map(|element| (element.clone(), self.listen(element))))
            .is_some()
        {
            self.state.stop_waiting();
        }
    }

    fn listen(&self, element: HtmlFormElement) -> [EventListener; 2] {
        let state = self.state.clone();
        let reset = EventListener::new(&element, "reset", move |_| state.reset());
        let (state, options) = (self.state.clone(), EventListenerOptions::enable_prevent_default());
        let submit =
            EventListener::new_with_options(&element.clone(), "submit", options, move |event| {
                event.prevent_default();
                let (state, element) = (state.clone(), element.clone());
                yew::platform::spawn_local(async move { state.submit_for_person(&element).await });
            });
        [reset, submit]
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        self.state.stop_waiting();
    }
}
