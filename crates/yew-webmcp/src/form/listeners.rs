//! Follows what the person does in a form.
//!
//! The listeners sit on the form's root, since a control can stand outside its form, and a child
//! component can draw the form at any time.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, EventTarget, HtmlElement, HtmlFormElement};
use yew::platform::spawn_local;

use super::{
    control::{Control, is_own_event, member},
    desk::Desk,
    field::Fields,
};
use crate::barrier::renders_done;

/// Where the events of `form` can be heard.
pub(super) fn root_of(form: Option<&HtmlFormElement>) -> EventTarget {
    match form.filter(|form| form.is_connected()) {
        Some(form) => form.get_root_node().into(),
        None => member(&js_sys::global(), "document").unchecked_into(),
    }
}

/// Hears an event before the app can stop it.
pub(super) fn capture(
    root: &EventTarget,
    kind: &'static str,
    hear: impl Fn(&Event) + 'static,
) -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(root, kind, options, hear)
}

/// The form as this `submit` event submits it.
pub(super) fn submitted_fields(form: &HtmlFormElement, event: &Event) -> Fields {
    Fields::read(form, member(event, "submitter").dyn_ref::<HtmlElement>())
}

/// The form, if `element` belongs to it.
fn own_form(desk: &Desk, element: &Element) -> Option<HtmlFormElement> {
    let form = desk.feedback.form()?;
    (member(element, "form") == JsValue::from(&form) || form.contains(Some(element)))
        .then_some(form)
}

pub(super) fn follow_person(root: &EventTarget, desk: &Rc<Desk>) -> Vec<EventListener> {
    let on = |kind, hear: fn(&Rc<Desk>, &Event, Element)| {
        let desk = desk.clone();
        capture(root, kind, move |event| {
            if let Some(target) = event.target().and_then(|target| target.dyn_into().ok()) {
                hear(&desk, event, target);
            }
        })
    };
    vec![
        on("input", edited),
        on("change", edited),
        on("click", clicked),
        on("keydown", pressed),
        on("focusout", |desk, _, _| desk.feedback.drop_bubble()),
    ]
}

fn edited(desk: &Rc<Desk>, event: &Event, target: Element) {
    let is_ours = own_form(desk, &target).is_some();
    if is_ours {
        desk.feedback.let_go();
        desk.feedback.drop_bubble();
    }
    if is_own_event() {
        return;
    }
    let (name, control) = (target.get_attribute("name").unwrap_or_default(), Control::of(target));
    // Leaving a text control fires `change` for an edit of long ago.
    if event.type_() == "input" {
        desk.person.type_in(control);
    } else if control.is_some_and(|control| control.matches("textarea, input:read-write")) {
        return;
    }
    if is_ours {
        desk.person.edit(name.clone());
        desk.person.edits_rendering.set(desk.person.edits_rendering.get() + 1);
        let desk = desk.clone();
        spawn_local(async move {
            renders_done().await;
            desk.person.edits_rendering.set(desk.person.edits_rendering.get() - 1);
            desk.mend(&name).await;
        });
    }
}

fn clicked(desk: &Rc<Desk>, event: &Event, target: Element) {
    desk.feedback.drop_bubble();
    let button = target.closest("button, [type=submit], [type=image], [type=reset]").ok().flatten();
    // A key makes a click of no count, and has been noted already.
    let count = member(event, "detail").as_f64().unwrap_or_default();
    if count > 0.0 {
        match button.and_then(|button| own_form(desk, &button)) {
            Some(_) => desk.person.press(Some(count > 1.0)),
            None => desk.person.end_gesture(),
        }
    } else if !event.is_trusted() {
        desk.person.end_gesture();
    }
}

fn pressed(desk: &Rc<Desk>, event: &Event, target: Element) {
    desk.feedback.drop_bubble();
    let key = member(event, "key");
    if key == "Enter" {
        desk.person.type_in(None);
    }
    let can_submit = key == "Enter" && target.local_name() != "textarea"
        || key == " " && target.matches("button, [type=submit], [type=reset]") == Ok(true);
    if can_submit && own_form(desk, &target).is_some() {
        desk.person.press(member(event, "repeat").is_truthy().then_some(true));
    } else {
        desk.person.end_gesture();
    }
}
