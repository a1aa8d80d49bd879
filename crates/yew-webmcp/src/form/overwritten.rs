//! What a declarative form held before the browser filled it.
//!
//! The browser gives no warning, and the hook learns which form is its own only from a submission.
//! So the page's declarative forms are noted whenever the app or the person may have changed them.

use std::cell::{Cell, RefCell};

use js_sys::Array;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlFormElement, InputEvent};

use super::{
    control::{Control, is_own_event, member},
    field::{Fields, Snapshot},
};

/// The declarative form in which `event` happened.
pub(super) fn form_of(event: &Event) -> Option<HtmlFormElement> {
    let form = member(&event.target()?.into(), "form").dyn_into::<HtmlFormElement>().ok()?;
    form.has_attribute("toolname").then_some(form)
}

/// A person's `input` is an `InputEvent` where they type, and elsewhere has at least the focus.
pub(super) fn is_browsers_fill(input: &Event) -> bool {
    let control = input.target().and_then(|target| Control::of(target.dyn_into().ok()?));
    let is_picked = |control: Control| {
        let typed = ["text", "textarea", "email", "password", "search", "tel", "url", "number"];
        control.has_focus() && !typed.contains(&control.input_type.as_str())
    };
    !is_own_event() && !input.has_type::<InputEvent>() && !control.is_some_and(is_picked)
}

#[derive(Default)]
pub(super) struct Overwritten {
    noted: RefCell<Vec<(HtmlFormElement, Snapshot)>>,
    /// From the browser's first edit to its submit.
    pub is_filling: Cell<bool>,
}

impl Overwritten {
    pub fn note(&self) {
        if self.is_filling.get() {
            return;
        }
        let forms = Array::from(&member(&member(&js_sys::global(), "document"), "forms"));
        let forms = forms.iter().map(HtmlFormElement::unchecked_from_js);
        let declarative = forms.filter(|form| form.has_attribute("toolautosubmit"));
        let noted = declarative.map(|form| (form.clone(), Fields::read(&form, None).snapshot()));
        self.noted.replace(noted.collect());
    }

    /// What `form` held before the fill that has just ended.
    pub fn take(&self, form: &HtmlFormElement) -> Option<Snapshot> {
        let before = self.noted.take().into_iter().find(|(other, _)| other == form);
        let was_filled = self.is_filling.take();
        self.note();
        before.map(|(_, snapshot)| snapshot).filter(|_| was_filled)
    }
}
