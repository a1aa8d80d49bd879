//! Keeps the inspector's styles and the page's apart.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ShadowRootInit, ShadowRootMode};
use yew::{html::ChildrenProps, prelude::*};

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
    let (host, inside) = (use_node_ref(), use_state(|| None));
    let setter = inside.setter();
    use_effect_with(host.clone(), move |host| setter.set(host.cast().and_then(attach)));
    html! {
        <webmcp-inspector ref={host}>
            { inside.as_ref().map(|inside| create_portal(props.children.clone(), inside.clone())) }
        </webmcp-inspector>
    }
}

fn attach(host: Element) -> Option<Element> {
    let root = host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open)).ok()?;
    // Unlike a `<style>` element, this passes a strict content security policy.
    let sheet = StyleSheet::new();
    sheet.replace_sync(include_str!("style.css"));
    js_sys::Reflect::set(&root, &"adoptedStyleSheets".into(), &js_sys::Array::of1(&sheet)).ok()?;
    let inside = host.owner_document()?.create_element("div").ok()?;
    root.append_child(&inside).ok()?;
    Some(inside)
}
