//! Every tool of the shop, as `tools.json` keeps them for review and for evals.

use serde_json::json;
use shop::App;
use yew::prelude::*;
use yew_webmcp_testing::{Page, ToolFile, tool_file_test};

tool_file_test!(visit, "tests/tools.json");

async fn visit() -> ToolFile {
    let (page, mut tools) = (Page::mount(html!(<App />)).await, ToolFile::new());
    for (tool, arguments) in [
        ("open_page", json!({"page": "catalogue"})),
        ("add_to_cart", json!({"product_id": "mug"})),
        ("open_page", json!({"page": "cart"})),
        ("open_page", json!({"page": "product", "product_id": "mug"})),
        // A draft brings the tool that tells what became of it.
        ("write_review", json!({"rating": 5, "text": "It keeps tea warm for an hour."})),
    ] {
        page.call(tool, arguments).await.unwrap();
        page.assert_list_lint_free();
        tools.add_page();
    }
    tools
}
