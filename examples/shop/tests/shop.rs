//! The whole shop under wasm-bindgen-test, with or without WebMCP in the browser.
#![cfg(target_arch = "wasm32")]

use serde_json::json;
use shop::App;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use yew::prelude::*;
use yew_webmcp::CallError;
use yew_webmcp_testing::Page;

wasm_bindgen_test_configure!(run_in_browser);

async fn shop_with_a_mug() -> Page {
    let page = Page::mount(html!(<App />)).await;
    page.call("add_to_cart", json!({"product_id": "mug"})).await.unwrap();
    page
}

#[wasm_bindgen_test]
async fn person_and_agent_share_the_cart() {
    let page = shop_with_a_mug().await;
    page.click("[aria-label='Add Everyday mug to the cart']").await;
    assert_eq!(page.text("#cart-count"), "2");
    assert_eq!(page.call("get_cart", ()).await.unwrap().to_value()["total"], "$32.00");
}

#[wasm_bindgen_test]
async fn an_order_is_never_other_than_the_one_approved() {
    let page = shop_with_a_mug().await;
    let checkout = page.start("checkout", ()).await;
    page.call("add_to_cart", json!({"product_id": "teapot"})).await.unwrap();
    assert_eq!(page.text(".webmcp-confirm-approve"), "Order for $16.00");
    page.click(".webmcp-confirm-approve").await;
    assert!(
        matches!(checkout.outcome().await, Err(CallError::Tool(error)) if error.message().contains("changed"))
    );
    assert_eq!(page.text("#cart-count"), "2");
}

#[wasm_bindgen_test]
async fn a_cancelled_checkout_closes_its_dialog() {
    let page = shop_with_a_mug().await;
    let checkout = page.start("checkout", ()).await;
    assert!(page.query("dialog[open]").is_some());
    checkout.cancel().await;
    assert!(page.query("dialog").is_none());
}

#[wasm_bindgen_test]
async fn every_tool_is_lint_free() {
    let page = shop_with_a_mug().await;
    page.call("open_page", json!({"page": "product", "product_id": "mug"})).await.unwrap();
    assert!(page.tool_names().await.contains(&"write_review".into()));
    page.assert_lint_free();
}
