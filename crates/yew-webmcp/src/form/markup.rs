//! The options of a form's controls, as far as they are worth publishing.

use std::collections::BTreeMap;

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{HtmlFormElement, MutationObserver, MutationObserverInit};

use super::{control::Choice, field::Fields};

/// A longer list would crowd out the other tools. A refusal still names some options.
const MAX_OPTIONS: usize = 300;

/// Each field's options. It is `None` for a field whose options follow other fields: a list of
/// them would be wrong for the next call, and each new list costs a registration.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Options(pub BTreeMap<String, Option<Vec<Choice>>>);

impl Options {
    /// `is_answer` says that the page has just rendered in answer to an edit.
    pub fn learn(&mut self, fields: &Fields, is_answer: bool) {
        for field in fields.iter() {
            // A form that disables itself while it submits has lost nothing.
            let Some(choices) = field.choices().filter(|_| field.is_enabled()) else { continue };
            let choices = if choices.len() > MAX_OPTIONS { Vec::new() } else { choices };
            let known = self.0.entry(field.name.clone()).or_insert(Some(Vec::new()));
            if known.as_ref().is_some_and(|known| *known != choices) {
                *known = (!is_answer).then_some(choices);
            }
        }
    }
}

/// Calls back when a form's controls or options may have changed, whichever component draws them.
pub(super) struct Observer {
    observer: MutationObserver,
    _callback: Closure<dyn Fn()>,
}

impl Observer {
    pub fn new(form: &HtmlFormElement, changed: impl Fn() + 'static) -> Option<Self> {
        let callback = Closure::<dyn Fn()>::new(changed);
        let observer = MutationObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        let init = MutationObserverInit::new();
        init.set_subtree(true);
        init.set_child_list(true);
        init.set_attribute_filter(&Array::from_iter(
            ["name", "type", "value", "disabled"].map(JsValue::from),
        ));
        observer.observe_with_options(form, &init).ok()?;
        Some(Self { observer, _callback: callback })
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
