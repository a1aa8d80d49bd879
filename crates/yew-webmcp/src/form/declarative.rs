//! Answering the browser's own declarative forms.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gloo_events::EventListener;
use js_sys::Promise;
use serde_json::Value;
use wasm_bindgen::JsCast;
use web_sys::{EventTarget, HtmlFormElement};
use yew::{platform::spawn_local, prelude::*};
use yew_webmcp_browser::{Registration, ToolInput, ToolOutput, announce, next_task};

use super::{
    caller::Caller,
    control::{invoke, member},
    desk::Desk,
    field::{Field, Fields},
    fill::Filler,
    handle::UseDeclarativeFormHandle,
    handler::Handler,
    listeners::{capture, follow_person, root_of, submitted_fields},
    names::pointer,
    overwritten::{Overwritten, form_of, is_browsers_fill},
};
use crate::{
    Call, CallError, Tool, ToolError,
    barrier::renders_done,
    commit::{Commit, use_committer},
    handle::Interest,
};

/// The `onsubmit` for a form that the browser offers through its `toolname` attribute.
///
/// The controls' values are checked and read as the handler's input, for a person as for an agent.
/// An agent gets the handler's result once the page has rendered, and the person sees it through
/// the handle. On a server the hook does nothing.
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
pub fn use_declarative_form<I, O, F>(handler: F) -> UseDeclarativeFormHandle
where
    F: AsyncFn(I, Call) -> Result<O, ToolError> + 'static,
    I: ToolInput,
    O: ToolOutput,
{
    let scope = use_committer(|component| {
        Rc::new(Scope {
            desk: Desk::new(component.clone()),
            interest: Interest::new(component.clone()),
            calls: RefCell::default(),
            caller: Rc::default(),
            overwritten: Overwritten::default(),
            listeners: RefCell::default(),
        })
    });
    scope.offer(Handler::new(Rc::new(|_: &I| Vec::new()), handler));
    let weak = Rc::downgrade(&**scope);
    let watched = weak.clone();
    use_effect_with((), move |()| {
        announce(renders_done);
        let listeners = ["input", "reset"].map(|kind| {
            let scope = watched.clone();
            capture(&root_of(None), kind, move |event| {
                scope.upgrade().iter().for_each(|scope| scope.changed(event))
            })
        });
        move || drop(listeners)
    });
    let onsubmit = use_callback((), move |event: SubmitEvent, ()| {
        event.prevent_default();
        // Yew listens at the app's root, so the form is the event's target, not its current target.
        if let (Some(scope), Some(form)) = (weak.upgrade(), event.target_dyn_into()) {
            scope.submit(form, &event);
        }
    });
    let desk = scope.desk.clone();
    UseDeclarativeFormHandle { version: desk.feedback.version.get(), desk, onsubmit }
}

/// Only the hook holds this, so unmounting drops it.
struct Scope {
    desk: Rc<Desk>,
    interest: Rc<Interest>,
    /// The agents' calls that have not ended. Each has a tool of its own, which holds its values.
    calls: RefCell<Vec<(Registration, Tool)>>,
    caller: Rc<Caller>,
    overwritten: Overwritten,
    listeners: RefCell<Vec<EventListener>>,
}

impl Commit for Rc<Scope> {
    type Value = Handler;

    fn commit(&self, handler: Handler) {
        self.desk.commit(handler);
        self.overwritten.note();
        // This tells a waiting call that the component has not suspended.
        self.calls.borrow().iter().for_each(|(registration, tool)| registration.set(tool.clone()));
    }
}

impl Scope {
    /// Something has changed a form of the page, which may be this one.
    fn changed(self: &Rc<Self>, event: &Event) {
        let form = form_of(event);
        if event.type_() == "input" && form.is_none() {
            return;
        }
        self.overwritten.is_filling.set(form.is_some() && is_browsers_fill(event));
        if !self.overwritten.is_filling.get() {
            // A reset comes after its event, and the app may yet change what was typed.
            let scope = Rc::downgrade(self);
            spawn_local(async move {
                next_task().await;
                scope.upgrade().inspect(|scope| scope.overwritten.note());
            });
            self.overwritten.note();
        } else if event.is_trusted() && form == self.desk.feedback.form() {
            self.caller.dismiss();
        }
    }

    fn submit(self: &Rc<Self>, form: HtmlFormElement, event: &Event) {
        let fields = submitted_fields(&form, event);
        self.follow(&form);
        let Ok(handler) = self.desk.handler() else { return };
        // While a call is open, the browser takes the person's own submit for the agent's too.
        let open = self.caller.response().filter(|_| self.desk.person.is_pressing());
        if member(event, "agentInvoked").is_truthy() {
            let response = open.clone().unwrap_or_else(|| self.call(&form, &handler, event));
            invoke(event, "respondWith", &[&response]);
            if open.is_none() {
                return;
            }
        }
        let desk = self.desk.clone();
        spawn_local(async move { drop(desk.submit_for_person(&handler, fields).await) });
    }

    fn follow(self: &Rc<Self>, form: &HtmlFormElement) {
        if self.desk.feedback.submitted.replace(Some(form.clone())).as_ref() == Some(form) {
            return;
        }
        let (root, feedback) = (root_of(Some(form)), self.desk.feedback.clone());
        let mut listeners = follow_person(&root, &self.desk);
        listeners.push(capture(form, "reset", move |_| {
            feedback.set(None, Vec::new());
            feedback.render();
        }));
        // Without `toolautosubmit`, this is the only sign of a new caller. Hosts differ in its target.
        let window = js_sys::global();
        for target in [member(&member(&window, "document"), "modelContext"), window.into()] {
            let (Ok(target), scope, form) =
                (target.dyn_into::<EventTarget>(), Rc::downgrade(self), form.clone())
            else {
                continue;
            };
            listeners.push(capture(&target, "toolactivated", move |event| {
                if let Some(scope) = scope.upgrade()
                    && !form.has_attribute("toolautosubmit")
                    && member(event, "toolName").as_string() == form.get_attribute("toolname")
                {
                    scope.caller.forget();
                }
            }));
        }
        self.listeners.replace(listeners);
    }

    /// Takes an agent's submit through the runtime, and gives the answer for the browser.
    fn call(self: &Rc<Self>, form: &HtmlFormElement, handler: &Handler, event: &Event) -> Promise {
        let (desk, fields) = (self.desk.clone(), submitted_fields(form, event));
        let arguments = {
            let mut privacy = desk.privacy.borrow_mut();
            // The browser offers passwords, and that cannot be changed.
            privacy.are_passwords_public = true;
            privacy.learn(&fields);
            desk.shape(handler).values(&fields, &|field| !privacy.is_secret(&pointer(&field.name)))
        };
        let (tool, registration) =
            (tool(form, &desk, fields), Registration::unlisted(renders_done));
        registration.set_owner(self.interest.clone());
        registration.set(tool.clone());
        let state = registration.state();
        let call = state.call(arguments);
        self.calls.borrow_mut().push((registration, tool));

        let (scope, caller, form) = (Rc::downgrade(self), self.caller.clone(), form.clone());
        let ((number, response), mark) = (caller.arrive(), desk.person.mark());
        let before = self.overwritten.take(&form);
        // Then the person has pressed the button, and must not be left wondering.
        let pressed =
            (!form.has_attribute("toolautosubmit")).then(|| submitted_fields(&form, event));
        spawn_local(async move {
            let outcome = call.await;
            match (&outcome, pressed, before) {
                (Err(error), Some(fields), _) => desk.show_refusal(error, fields).await,
                (Err(CallError::Stalled(_) | CallError::Loading(Some(_))), ..) => {}
                (Err(_), _, Some(before)) => {
                    let may_write = |field: &Field| {
                        caller.is(number) && !desk.person.has_edited(&field.name, mark)
                    };
                    Filler { form: &form, may_write: &may_write, before: &RefCell::default() }
                        .restore(&before)
                        .await;
                }
                _ => {}
            }
            if let Some(scope) = scope.upgrade() {
                scope.calls.borrow_mut().retain(|(other, _)| other.state() != state);
            }
            caller.answer(number, outcome);
        });
        response
    }
}

/// The tool for one call, named after the form.
fn tool(form: &HtmlFormElement, desk: &Rc<Desk>, fields: Fields) -> Tool {
    let (desk, fields) = (desk.clone(), Rc::new(Cell::new(Some(fields))));
    let named = |name: String| {
        let (desk, fields) = (desk.clone(), fields.clone());
        let description = form.get_attribute("tooldescription").filter(|text| !text.is_empty());
        let tool = Tool::new(name, description.unwrap_or_else(|| "Submits a form.".into()));
        tool.input_schema(Value::Null).execute(async move |sent: Value, call| {
            let outcome = async {
                let (handler, fields) = (desk.handler()?, fields.take().ok_or(CallError::Gone)?);
                let review = desk.review(&handler, fields, Some(&sent)).await?;
                let outcome = desk.submit_for_agent(&handler, &review, &call).await;
                desk.feedback.redraw().await;
                outcome
            };
            outcome.await.map_err(|error| error.to_tool_error())
        })
    };
    // Some browsers list a form whose name no tool may have.
    let tool = named(form.get_attribute("toolname").unwrap_or_default());
    if tool.info().is_ok() { tool } else { named("form".into()) }
}

impl Drop for Scope {
    fn drop(&mut self) {
        self.desk.close();
    }
}
