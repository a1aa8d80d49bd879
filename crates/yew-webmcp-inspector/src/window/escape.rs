//! The Escape key.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::EventTarget;
use yew::prelude::*;

use super::dom::{document, is, origin_of};

/// Escape closes the panel from anywhere in the inspector, and when nothing has the focus.
#[hook]
pub fn use_escape(panel: &NodeRef, close: Callback<()>) {
    use_effect_with(panel.clone(), move |panel| {
        let listen = |target: &EventTarget, needs_body: bool| {
            let (close, options) = (close.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(target, "keydown", options, move |event| {
                let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
                let is_ours = !needs_body
                    || origin_of(key).is_some_and(|target| is(&target, "body:not(:has(:modal))"));
                if is_ours
                    && key.key() == "Escape"
                    && !key.is_composing()
                    && !key.default_prevented()
                {
                    // Or it would also close the modal dialog that the inspector is in.
                    key.prevent_default();
                    close.emit(());
                }
            })
        };
        let inside = panel.get().map(|panel| listen(&panel.get_root_node(), false));
        let outside = document().map(|document| listen(&document, true));
        move || drop((inside, outside))
    });
}
