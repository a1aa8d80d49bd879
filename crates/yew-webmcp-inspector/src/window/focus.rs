//! Takes the focus back when it falls from the inspector to nowhere.

use std::{cell::RefCell, rc::Rc};

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, ShadowRoot};

use super::dom::{Mutations, capture, document, focused, is, lineage, origin_of};

pub struct FocusKeeper {
    /// The inspector's focused element and its ancestors. Empty once the person has turned to the page.
    held: RefCell<Vec<Element>>,
    host: Element,
    _listeners: [EventListener; 3],
    mutations: Option<Mutations>,
}

impl FocusKeeper {
    pub fn new(root: &ShadowRoot) -> Option<Rc<Self>> {
        let document = document()?;
        let keeper = Rc::<Self>::new_cyclic(|keeper| {
            let listen = |target, kind| {
                let keeper = keeper.clone();
                capture(target, kind, move |event| {
                    keeper.upgrade().iter().for_each(|keeper| keeper.note(event))
                })
            };
            let restorer = keeper.clone();
            Self {
                held: RefCell::default(),
                host: root.host(),
                _listeners: [
                    listen(&document, "focusin"),
                    listen(&document, "pointerdown"),
                    listen(root, "focusin"),
                ],
                mutations: Mutations::new(move || {
                    restorer.upgrade().iter().for_each(|keeper| keeper.restore())
                }),
            }
        });
        keeper.mutations.as_ref()?.follow(root, "inert", true);
        Some(keeper)
    }

    fn note(&self, event: &Event) {
        let path: Vec<_> = lineage(origin_of(event)).collect();
        match path.iter().position(|element| *element == self.host) {
            Some(inside) if event.type_() == "focusin" => {
                drop(self.held.replace(path[..inside].into()))
            }
            // The dialog that held the inspector has just gone, so the focus could not come back.
            None if !self.host.is_connected() || is(&self.host, "dialog:not([open]) > *") => {}
            // A modal dialog only borrows the focus.
            None if !path.iter().any(|element| is(element, "dialog:modal")) => {
                drop(self.held.take())
            }
            _ => {}
        }
    }

    /// If the focus was ours and is now lost, gives it to the nearest element that is left.
    pub fn restore(&self) {
        self.refocus(&is_lost);
    }

    /// The same from wherever the page has put it, as the browser does when a dialog closes.
    pub fn reclaim(&self) {
        self.refocus(&|| !lineage(focused()).any(|element| element == self.host) || is_lost());
    }

    fn refocus(&self, is_needed: &dyn Fn() -> bool) {
        let held = self.held.borrow().clone();
        for element in held.into_iter().take_while(|_| is_needed()) {
            let _ = element.unchecked_into::<HtmlElement>().focus();
        }
    }
}

/// Browsers move the focus off a hidden element only with the next frame.
fn is_lost() -> bool {
    focused().is_none_or(|element| {
        is(&element, "body, [inert] *, dialog:not([open]), dialog:not([open]) *")
    })
}
