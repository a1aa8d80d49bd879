//! Carries a form's controls through a render that the app did not ask for.
//!
//! Such a render sets an input that has a `value` back to it, though the app may store the text
//! only on `change`, or never. And when a message appears between unkeyed controls, Yew gives
//! their elements to their neighbours.

use std::collections::{BTreeMap, VecDeque};

use wasm_bindgen::JsValue;
use web_sys::HtmlFormElement;

use super::{
    control::{Control, Kind, invoke, member},
    field::controls,
};

/// The controls by what tells them apart, and then in document order.
#[derive(Default)]
pub(super) struct Kept(BTreeMap<(String, String), VecDeque<State>>);

struct State {
    shown: Vec<String>,
    /// Only for the control that has the focus.
    caret: Option<[JsValue; 2]>,
}

fn inputs(form: &HtmlFormElement) -> impl Iterator<Item = ((String, String), Control)> {
    controls(form).into_iter().filter(Control::is_input).map(|control| {
        let value = if control.is_check() { control.value() } else { String::new() };
        ((control.name(), value), control)
    })
}

impl Kept {
    pub fn of(form: &HtmlFormElement) -> Self {
        let mut all = Self::default();
        for (key, control) in inputs(form) {
            let ends =
                || ["selectionStart", "selectionEnd"].map(|end| member(&control.element, end));
            let kept = State { shown: control.shown(), caret: control.has_focus().then(ends) };
            all.0.entry(key).or_default().push_back(kept);
        }
        all
    }

    pub fn put_back(mut self, form: &HtmlFormElement) {
        for (key, control) in inputs(form) {
            let Some(State { shown, caret }) = self.0.get_mut(&key).and_then(VecDeque::pop_front)
            else {
                continue;
            };
            let is_changed = control.shown() != shown;
            if is_changed {
                control.show(&shown);
            }
            if let Some([start, end]) = caret.filter(|_| is_changed || !control.has_focus()) {
                let _ = control.element.focus();
                if control.kind == Kind::Text {
                    invoke(&control.element, "setSelectionRange", &[&start, &end]);
                }
            }
        }
    }
}
