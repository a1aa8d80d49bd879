//! The shop's addresses, and what a browser does by itself only for whole pages.

use gloo_events::EventListener;
use web_sys::{Element, FocusOptions, HtmlElement, wasm_bindgen::JsCast, window};
use yew::prelude::*;
use yew_router::{
    history::{BrowserHistory, History},
    prelude::*,
};

#[derive(Clone, Debug, PartialEq, Routable)]
pub enum Route {
    #[not_found]
    #[at("/")]
    Catalogue,
    #[at("/products/:id")]
    Product { id: String },
    #[at("/cart")]
    Cart,
}

/// Counts the navigations. A new page starts at its top, and Back and Forward are the browser's.
#[hook]
pub fn use_visit() -> u32 {
    let (count, component) = (use_mut_ref(|| 0), use_force_update());
    let counted = count.clone();
    use_effect_with((), move |()| {
        let listener = BrowserHistory::new().listen(move || {
            *counted.borrow_mut() += 1;
            component.force_update();
            let is_traversal = |event: Event| event.type_() == "popstate";
            if let Some(window) =
                window().filter(|window| !window.event().dyn_into().is_ok_and(is_traversal))
            {
                window.scroll_to_with_x_and_y(0.0, 0.0);
            }
        });
        move || drop(listener)
    });
    *count.borrow()
}

/// The `ref` of the element that takes the focus when a render has removed the one that had it.
#[hook]
pub fn use_focus_fallback() -> NodeRef {
    let (fallback, latest) = (use_node_ref(), use_mut_ref(|| None::<Element>));
    let noted = latest.clone();
    use_effect_with((), move |()| {
        let listener = window().map(|window| {
            EventListener::new(&window, "focusin", move |event| {
                drop(noted.replace(event.target_dyn_into()))
            })
        });
        move || drop(listener)
    });
    let node = fallback.clone();
    use_effect(move || {
        let is_lost = latest.borrow().as_ref().is_some_and(|element| !element.is_connected());
        if let Some(fallback) = node.cast::<HtmlElement>().filter(|_| is_lost) {
            let options = FocusOptions::new();
            options.set_prevent_scroll(true);
            let _ = fallback.focus_with_options(&options);
        }
    });
    fallback
}
