//! A modal dialog makes all else inert, so the inspector moves into the topmost one while it lasts.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ShadowRoot};
use yew::platform::spawn_local;

use super::{
    dom::{Mutations, capture, document, focused, is, lineage, origin_of, select_all},
    focus::FocusKeeper,
};

const MODAL: &str = "dialog:modal";

/// Keeps the inspector's element in the document, until it is dropped.
pub struct Lodging {
    host: HtmlElement,
    /// The topmost is last.
    modals: RefCell<Vec<Element>>,
    /// Moving an element forgets how far its parts were scrolled.
    scrolled: RefCell<Vec<(Element, i32)>>,
    focus: Rc<FocusKeeper>,
    mutations: Option<Mutations>,
    _listeners: [EventListener; 2],
}

impl Lodging {
    pub fn new(root: &ShadowRoot) -> Option<Rc<Self>> {
        let (document, focus) = (document()?, FocusKeeper::new(root)?);
        let lodging = Rc::new_cyclic(|lodging: &Weak<Self>| {
            let (settler, scroller) = (lodging.clone(), lodging.clone());
            let settle = move || {
                settler.upgrade().and_then(|lodging| lodging.settle());
            };
            let mutations = Mutations::new(settle.clone());
            // This is the only sign of a dialog in a shadow root. `showModal` is still running.
            let on_focus = capture(&document, "focusin", move |_| {
                let settle = settle.clone();
                spawn_local(async move { settle() });
            });
            let on_scroll = capture(root, "scroll", move |event| {
                if let Some((lodging, part)) = scroller.upgrade().zip(origin_of(event)) {
                    let mut scrolled = lodging.scrolled.borrow_mut();
                    scrolled.retain(|(other, _)| other.is_connected() && *other != part);
                    scrolled.push((part.clone(), part.scroll_top()));
                }
            });
            Self {
                host: root.host().unchecked_into(),
                modals: RefCell::default(),
                scrolled: RefCell::default(),
                focus,
                mutations,
                _listeners: [on_focus, on_scroll],
            }
        });
        lodging.settle()?;
        Some(lodging)
    }

    fn topmost_modal(&self) -> Option<Element> {
        let mut modals = self.modals.borrow_mut();
        modals.retain(|dialog| is(dialog, MODAL));
        for dialog in select_all(MODAL) {
            if !modals.contains(&dialog) {
                modals.push(dialog);
            }
        }
        // The document does not say which is on top, but only that one can have the focus.
        if let Some(dialog) = lineage(focused()).find(|element| is(element, MODAL)) {
            modals.retain(|other| *other != dialog);
            modals.push(dialog);
        }
        modals.last().cloned()
    }

    fn settle(&self) -> Option<()> {
        let (document, mutations, modal) =
            (document()?, self.mutations.as_ref()?, self.topmost_modal());
        let home = modal.clone().or(document.body().map(Into::into))?;
        if self.host.parent_element().as_ref() == Some(&home) {
            return Some(());
        }
        home.append_child(&self.host).ok()?;
        // As a popover, it is neither clipped by the dialog nor moved with it.
        let _ = match modal {
            Some(_) => {
                self.host.set_attribute("popover", "manual").and_then(|()| self.host.show_popover())
            }
            None => self.host.remove_attribute("popover"),
        };
        // Nodes are followed only while a dialog could be removed with the inspector inside.
        mutations.stop();
        mutations.follow(&document, "open", modal.is_some());
        for element in lineage(modal.clone()) {
            mutations.follow(&element.get_root_node(), "open", true);
        }
        match modal {
            Some(_) => self.focus.restore(),
            None => self.focus.reclaim(),
        }
        self.scrolled.borrow().iter().for_each(|(part, top)| part.set_scroll_top(*top));
        Some(())
    }
}

impl Drop for Lodging {
    fn drop(&mut self) {
        self.host.remove();
    }
}
