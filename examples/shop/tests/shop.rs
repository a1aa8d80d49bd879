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
    assert!(page.text("#order-notice").contains("nothing was ordered"));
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

#[wasm_bindgen_test]
async fn a_quantity_can_be_set_and_only_what_is_there_can_be_removed() {
    let page = shop_with_a_mug().await;
    let cart = page.call("set_quantity", json!({"product_id": "mug", "quantity": 25})).await;
    assert_eq!(cart.unwrap().to_value()["total"], "$400.00");
    for (tool, quantity) in [("remove_from_cart", 1), ("set_quantity", 0)] {
        let outcome = page.call(tool, json!({"product_id": "honey", "quantity": quantity})).await;
        assert_eq!(outcome.unwrap_err().to_string(), "Heather honey is not in the cart.");
    }
}

#[wasm_bindgen_test]
async fn no_dialog_asks_about_an_empty_cart() {
    let page = shop_with_a_mug().await;
    let checkout = page.start("checkout", ()).await;
    page.call("remove_from_cart", json!({"product_id": "mug"})).await.unwrap();
    assert!(page.query("dialog").is_none());
    assert!(checkout.outcome().await.unwrap_err().to_string().contains("changed"));

    // The person's checkout and an agent's are both waiting, and the first takes the cart.
    page.call("add_to_cart", json!({"product_id": "mug"})).await.unwrap();
    page.click(".cart-link").await;
    page.click("#checkout").await;
    let checkout = page.start("checkout", ()).await;
    page.click(".webmcp-confirm-approve").await;
    assert_eq!(
        checkout.outcome().await.unwrap_err().to_tool_error().field("order_number"),
        Some(&json!(1))
    );
    assert!(page.query("dialog").is_none());
    assert_eq!(page.text("#order-notice"), "Order 1 is placed, for $16.00.");
}

#[wasm_bindgen_test]
async fn open_page_names_exactly_the_tools_that_came_with_the_page() {
    let page = shop_with_a_mug().await;
    let everywhere = page.tool_names().await;
    for destination in [
        json!({"page": "product", "product_id": "mug"}),
        json!({"page": "cart"}),
        json!({"page": "catalogue"}),
    ] {
        let reply = page.call("open_page", destination).await.unwrap().to_value();
        let mut added = page.tool_names().await;
        added.retain(|name| !everywhere.contains(name));
        assert_eq!(reply["page_tools"], json!(added));
        assert!(reply.to_string().contains("$16.00"), "{reply}");
    }
}

#[wasm_bindgen_test]
async fn a_draft_that_is_left_behind_does_not_replace_the_persons_text() {
    let page = shop_with_a_mug().await;
    let product = json!({"page": "product", "product_id": "mug"});
    page.call("open_page", &product).await.unwrap();
    page.fill("textarea", "My own words").await;
    page.call("write_review", json!({"rating": 1, "text": "The agent's words"})).await.unwrap();
    page.click(".cart-link").await;
    page.call("open_page", &product).await.unwrap();
    assert_eq!(page.value("textarea"), "My own words");
    assert!(page.query("input:checked").is_none());
}
