//! Returns the focus to where the developer was, once a call or a fold has taken it elsewhere.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};
use yew::prelude::*;

use super::{
    area::Area,
    dom::{capture, document, focused, is, lineage, origin_of},
};

#[derive(Default)]
struct Home {
    /// What last had the focus in the unfolded panel.
    control: RefCell<Option<Element>>,
    /// Whether the developer has turned to the page since.
    has_left: Cell<bool>,
    was_folded: Cell<bool>,
}

/// `calls` is how many there have been, once all have ended.
#[hook]
pub fn use_homing(panel: &NodeRef, is_folded: bool, calls: Option<usize>) {
    let home = use_ref(Home::default);
    let listening = home.clone();
    use_effect_with(panel.clone(), move |panel| {
        let listeners = panel.cast::<Element>().zip(document()).map(|(panel, document)| {
            [(&**panel, "focusin"), (&**document, "pointerdown"), (&**document, "keydown")].map(
                |(target, kind)| {
                    let (home, panel) = (listening.clone(), panel.clone());
                    capture(target, kind, move |event| home.note(event, &panel))
                },
            )
        });
        move || drop(listeners)
    });
    use_effect_with((panel.clone(), is_folded, calls), move |(panel, is_folded, calls)| {
        let has_unfolded = home.was_folded.replace(*is_folded) && !is_folded;
        if let Some(panel) = panel.cast().filter(|_| has_unfolded || !is_folded && calls.is_some())
        {
            home.come_back(&panel, has_unfolded);
        }
    });
}

impl Home {
    fn note(&self, event: &Event, panel: &Element) {
        let origin = origin_of(event);
        let is_inside = lineage(origin.clone()).any(|element| element == *panel);
        // A Tab from inside may lead to the page.
        let is_tab = event.dyn_ref::<KeyboardEvent>().is_some_and(|key| key.key() == "Tab");
        self.has_left.set(!is_inside || is_tab);
        if event.type_() == "focusin" && origin.as_ref().is_some_and(|part| is(part, ".body *")) {
            self.control.replace(origin);
        }
    }

    fn come_back(&self, panel: &HtmlElement, has_unfolded: bool) {
        let now = focused();
        let is_needed = match lineage(now.clone()).position(|element| element == **panel) {
            Some(depth) => depth == 0 && has_unfolded,
            None if has_unfolded && self.has_left.get() => {
                now.is_none_or(|now| Area::of(&now).overlap(Area::of(panel)) > 0.0)
            }
            None => !self.has_left.get(),
        };
        if is_needed {
            let control = self.control.borrow().clone();
            let _ = panel.focus();
            control.map(|control| control.unchecked_into::<HtmlElement>().focus());
        }
    }
}
