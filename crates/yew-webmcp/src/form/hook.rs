//! Connects a [`Form`] to a `<form>` element and to agents.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use gloo_events::EventListener;
use serde_json::Value;
use web_sys::{EventTarget, HtmlFormElement};
use yew::prelude::*;
use yew_webmcp_browser::Registration;

use super::{
    builder::Form,
    desk::Desk,
    field::Fields,
    handle::UseFormHandle,
    listeners::{capture, follow_person, root_of},
    markup::{Observer, Options},
    schema::ForAgents,
    state::FormState,
};
use crate::{
    UseToolHandle,
    commit::{Commit, use_committer},
    handle::Interest,
};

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
///             .draft()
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
    let scope = use_committer(Scope::new);
    scope.offer(form);
    let (state, tool) = (scope.state.clone(), scope.registration.state());
    let tool = UseToolHandle { state: tool, snapshot: scope.interest.snapshot() };
    UseFormHandle { version: state.desk.feedback.version.get(), state, tool }
}

/// Only the hook holds this, so unmounting drops it.
struct Scope {
    this: Weak<Self>,
    state: Rc<FormState>,
    registration: Registration,
    interest: Rc<Interest>,
    form: RefCell<Option<Form>>,
    options: RefCell<Rc<Options>>,
    element: RefCell<Option<(HtmlFormElement, Option<Observer>)>>,
    listeners: RefCell<Option<(EventTarget, Vec<EventListener>)>>,
}

impl Commit for Rc<Scope> {
    type Value = Form;

    fn commit(&self, form: Form) {
        self.state.desk.commit(form.handler.clone());
        self.form.replace(Some(form));
        self.follow_element();
        self.publish();
    }
}

impl Scope {
    fn new(component: &UseForceUpdateHandle) -> Rc<Self> {
        let (interest, state) =
            (Interest::new(component.clone()), FormState::new(Desk::new(component.clone())));
        Rc::new_cyclic(|this: &Weak<Self>| {
            let scope = this.clone();
            let filled = move || scope.upgrade().iter().for_each(|scope| scope.reread(true));
            state.on_filled.replace(Some(Box::new(filled)));
            Self {
                this: this.clone(),
                state,
                registration: interest.registration(),
                interest,
                form: RefCell::default(),
                options: RefCell::default(),
                element: RefCell::default(),
                listeners: RefCell::default(),
            }
        })
    }

    /// The element can come and go while the component stays.
    fn follow_element(&self) {
        let element = self.state.desk.feedback.form();
        let root = root_of(element.as_ref());
        if self.listeners.borrow().as_ref().is_none_or(|(known, _)| *known != root) {
            self.listeners.replace(Some((root.clone(), self.listen(&root))));
        }
        if self.element.borrow().as_ref().map(|(known, _)| known) == element.as_ref() {
            return;
        }
        let observed = element.map(|element| {
            let scope = self.this.clone();
            let observer = Observer::new(&element, move || {
                scope.upgrade().iter().for_each(|scope| scope.mutated())
            });
            (element, observer)
        });
        if self.element.replace(observed).is_some() {
            self.state.leave();
        }
        self.learn(false);
    }

    fn listen(&self, root: &EventTarget) -> Vec<EventListener> {
        let on = |kind, answer: fn(&Rc<FormState>, HtmlFormElement, &Event)| {
            let state = self.state.clone();
            capture(root, kind, move |event| {
                let is_target =
                    |form: &HtmlFormElement| event.target() == Some(form.clone().into());
                if let Some(form) = state.desk.feedback.form().filter(is_target) {
                    answer(&state, form, event);
                }
            })
        };
        let mut listeners = follow_person(root, &self.state.desk);
        listeners.extend([on("submit", FormState::submit), on("reset", FormState::reset)]);
        listeners
    }

    fn mutated(&self) {
        // A fill is looked at once, when it has ended.
        if !self.state.is_filling() {
            self.reread(self.state.desk.person.edits_rendering.get() > 0);
        }
    }

    fn reread(&self, is_answer: bool) {
        if self.learn(is_answer) {
            self.publish();
        }
    }

    /// Reads the passwords and options from the markup, and says whether they have changed.
    fn learn(&self, is_answer: bool) -> bool {
        let desk = &self.state.desk;
        let Some(element) = desk.feedback.form() else { return false };
        let fields = Fields::read(&element, None);
        let (mut privacy, mut options) =
            (desk.privacy.borrow_mut(), (**self.options.borrow()).clone());
        let passwords = privacy.passwords.len();
        privacy.learn(&fields);
        options.learn(&fields, is_answer);
        let is_new = **self.options.borrow() != options;
        if is_new {
            self.options.replace(Rc::new(options));
        }
        is_new || is_answer || privacy.passwords.len() != passwords
    }

    fn publish(&self) {
        let Some(Form { offer, input, .. }) = self.form.borrow().clone() else { return };
        let privacy = {
            let mut privacy = self.state.desk.privacy.borrow_mut();
            (privacy.private, privacy.public) = (offer.private.clone(), offer.public.clone());
            privacy.clone()
        };
        let schema = ForAgents {
            privacy,
            is_partial: offer.is_partial,
            options: self.options.borrow().clone(),
        };
        let tool = offer.tool.clone().reentrant().input_type(input).refine(schema);
        let state = self.state.clone();
        let tool = tool.execute(async move |sent: Value, call| {
            state.call(offer.mode, sent, &call).await.map_err(|error| error.to_tool_error())
        });
        self.state.name.replace(tool.name().into());
        self.registration.set(tool);
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        self.state.leave();
        self.state.desk.close();
    }
}
