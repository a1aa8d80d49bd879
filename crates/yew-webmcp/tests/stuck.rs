//! A panic in a reducer stops Yew for good, so this test has a page to itself.
#![cfg(target_arch = "wasm32")]

mod support;

use std::rc::Rc;

use support::*;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{CallError, Tool, use_webmcp_tool};

struct Fragile;

impl Reducible for Fragile {
    type Action = ();

    fn reduce(self: Rc<Self>, (): ()) -> Rc<Self> {
        panic!("deliberate")
    }
}

#[component]
fn App() -> Html {
    let state = use_reducer(|| Fragile).dispatcher();
    let tool = use_webmcp_tool(Tool::new("break", "Breaks.").execute(async move |(), _| {
        state.dispatch(());
        Ok(())
    }));
    html!(<>{ tool.running() }<Offers tool={answering("other", 1)} /></>)
}

#[wasm_bindgen_test]
async fn calls_still_end_in_error_replies() {
    let page = mount(html!(<App />)).await;
    // The render that follows panics too, on the reducer's broken state.
    std::panic::set_hook(Box::new(|panic| web_sys::console::log_1(&panic.to_string().into())));
    assert_eq!(page.call("break", ()).await, Err(CallError::Panicked));
    assert_eq!(
        parallel(&page, &[("other", ()); 200]).await,
        vec![Err(CallError::Stalled(None)); 200]
    );
}
