//! A tool that needs no component is tested in a plain `cargo test`.
#![cfg(not(target_arch = "wasm32"))]

use serde_json::json;
use shop::tools::search_products;
use yew_webmcp_testing::{assert_lint_free, call, snapshot};

#[test]
fn search_sorts_and_filters() {
    let found =
        call(&search_products(), json!({"query": "coffee", "sort": "Newest"})).unwrap().to_value();
    let ids: Vec<_> =
        found["products"].as_array().unwrap().iter().map(|product| &product["id"]).collect();
    assert_eq!(ids, ["mug", "espresso-beans"]);
}

#[test]
fn search_keeps_its_definition() {
    assert_lint_free(&search_products());
    assert_eq!(snapshot(&search_products()), include_str!("search_products.json").trim_end());
}
