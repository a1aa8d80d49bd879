//! A page of its own, since one that has had an observer goes on listening.
#![cfg(target_arch = "wasm32")]

mod support;

use std::{cell::RefCell, rc::Rc};

use serde_json::json;
use support::*;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{Activity, Client};
use yew_webmcp_testing::Page;

#[wasm_bindgen_test]
async fn calls_are_listened_to_once_and_only_when_someone_watches() {
    js_now(
        "window.listened = [];
        document.modelContext.addEventListener = function (name, ...rest) {
            listened.push(name);
            EventTarget.prototype.addEventListener.call(this, name, ...rest);
        }",
    );
    let page = Page::mount(html!(<Offers tool={answering("t", 1)} />)).await;
    page.call("t", ()).await.unwrap();
    assert_eq!(js("return listened").await, json!(["toolchange"]));

    let activities = Rc::new(RefCell::new(Vec::new()));
    let _watches = [activities.clone(), activities.clone()]
        .map(|seen| Client::new().watch_activity(move |activity| seen.borrow_mut().push(activity)));
    assert_eq!(js("return listened").await, json!(["toolchange", "toolactivated", "toolcancel"]));
    page.call("t", ()).await.unwrap();
    assert_eq!(activities.take(), vec![Activity::Activated("t".into()); 2]);
}
