//! Keeps the inspector's styles and events apart from the page's.

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ShadowRootInit, ShadowRootMode};
use yew::{html::ChildrenProps, prelude::*};

use super::{dom::document, modal::Lodging};

/// A page could take these for its shortcuts, or for a click outside its dialog.
const KEPT_INSIDE: [&str; 10] = [
    "click",
    "dblclick",
    "input",
    "keydown",
    "keypress",
    "keyup",
    "mousedown",
    "mouseup",
    "pointerdown",
    "pointerup",
];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = CSSStyleSheet)]
    type StyleSheet;

    #[wasm_bindgen(constructor, js_class = "CSSStyleSheet")]
    fn new() -> StyleSheet;

    #[wasm_bindgen(method, js_class = "CSSStyleSheet", js_name = replaceSync)]
    fn replace_sync(this: &StyleSheet, css: &str);
}

#[component]
pub fn Shadow(props: &ChildrenProps) -> Html {
    let inside = use_state(|| None);
    let setter = inside.setter();
    use_effect_with((), move |()| {
        let (inside, guards) = attach().unzip();
        setter.set(inside);
        move || drop(guards)
    });
    let portal = |inside: &Element| create_portal(props.children.clone(), inside.clone());
    inside.as_ref().map_or_default(portal)
}

/// The element is not Yew's, since Yew expects its elements to stay where it put them.
fn attach() -> Option<(Element, impl Sized)> {
    let document = document()?;
    let host = document.create_element("webmcp-inspector").ok()?;
    let root = host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open)).ok()?;
    // Unlike a `<style>` element, this passes a strict content security policy.
    let sheet = StyleSheet::new();
    sheet.replace_sync(include_str!("../style.css"));
    js_sys::Reflect::set(&root, &"adoptedStyleSheets".into(), &js_sys::Array::of1(&sheet)).ok()?;
    let inside = document.create_element("div").ok()?;
    root.append_child(&inside).ok()?;
    let stoppers = KEPT_INSIDE.map(|kind| EventListener::new(&root, kind, Event::stop_propagation));
    Some((inside, (stoppers, Lodging::new(&root)?)))
}
