//! Small questions to the document.

use std::iter::successors;

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{
    Document, Element, Event, EventTarget, MutationObserver, MutationObserverInit, Node, NodeList,
    ShadowRoot,
};

pub fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// In milliseconds.
pub fn now() -> f64 {
    web_sys::window().and_then(|window| window.performance()).map_or(0.0, |clock| clock.now())
}

pub fn select_all(selector: &str) -> Vec<Element> {
    document().map_or_default(|document| elements(document.query_selector_all(selector)))
}

pub fn elements(found: Result<NodeList, JsValue>) -> Vec<Element> {
    found.iter().flat_map(|list| Array::from(list)).map(JsCast::unchecked_into).collect()
}

pub fn is(element: &Element, selector: &str) -> bool {
    element.matches(selector).unwrap_or(false)
}

/// The element that has the focus, also inside a shadow root.
pub fn focused() -> Option<Element> {
    successors(document()?.active_element(), |outer| outer.shadow_root()?.active_element()).last()
}

/// `element` and all that it is drawn inside, from the nearest.
pub fn lineage(element: Option<Element>) -> impl Iterator<Item = Element> {
    successors(element, |inner| {
        let host = || Some(inner.parent_node()?.dyn_into::<ShadowRoot>().ok()?.host());
        inner.assigned_slot().map(Into::into).or_else(|| inner.parent_element()).or_else(host)
    })
}

/// Where an event happened, also inside a shadow root.
pub fn origin_of(event: &Event) -> Option<Element> {
    event.composed_path().get(0).dyn_into().ok()
}

/// Hears an event before the page can stop it.
pub fn capture(
    target: &EventTarget,
    kind: &'static str,
    hear: impl Fn(&Event) + 'static,
) -> EventListener {
    EventListener::new_with_options(
        target,
        kind,
        EventListenerOptions::run_in_capture_phase(),
        hear,
    )
}

/// A few words that tell a frame's window from the others.
pub fn frame_label(frame: &JsValue) -> String {
    let holds = |element: &Element| {
        Reflect::get(element, &"contentWindow".into()).is_ok_and(|own| own == *frame)
    };
    let is_parent =
        || Reflect::get(&js_sys::global(), &"parent".into()).is_ok_and(|own| own == *frame);
    match select_all("iframe").iter().position(holds) {
        Some(index) => format!("frame {}", index + 1),
        None if is_parent() => "parent frame".into(),
        None => "other frame".into(),
    }
}

/// A `MutationObserver` that ends when it is dropped.
pub struct Mutations {
    observer: MutationObserver,
    _callback: Closure<dyn Fn()>,
}

impl Mutations {
    pub fn new(on_change: impl Fn() + 'static) -> Option<Self> {
        let callback = Closure::<dyn Fn()>::new(on_change);
        let observer = MutationObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        Some(Self { observer, _callback: callback })
    }

    /// Follows one attribute in all of `root`, and perhaps the nodes that come and go there.
    pub fn follow(&self, root: &Node, attribute: &str, children: bool) {
        let options = MutationObserverInit::new();
        options.set_subtree(true);
        options.set_child_list(children);
        options.set_attribute_filter(&Array::of1(&attribute.into()));
        let _ = self.observer.observe_with_options(root, &options);
    }

    pub fn stop(&self) {
        self.observer.disconnect();
    }
}

impl Drop for Mutations {
    fn drop(&mut self) {
        self.stop();
    }
}
