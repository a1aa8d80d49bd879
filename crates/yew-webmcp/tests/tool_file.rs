//! The testing kit's checks of a whole page. One of them panics, so they have a page to themselves.
#![cfg(target_arch = "wasm32")]

mod support;

use serde_json::Value;
use support::*;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp_testing::ToolFile;

#[wasm_bindgen_test]
async fn a_file_holds_each_visited_pages_tools_but_those_that_failed() {
    let (page, mut file) =
        (mount(html!(<Offers tool={answering("first", 1)} />)).await, ToolFile::new());
    file.add_page();
    page.render(html! {
        <>
            <Offers tool={answering("disabled", 2).enabled(false)} />
            <Offers tool={answering("wrong name", 3)} />
            <form toolname="form" tooldescription="Sends."><input name="text" /><button /></form>
        </>
    })
    .await;
    file.add_page();
    let file: Value = file.to_string().parse().unwrap();
    let names: Vec<_> =
        file["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    assert_eq!(names, ["disabled", "first", "form"]);
}

#[wasm_bindgen_test]
#[should_panic(expected = "The list has 31 tools, and Brave's limit is 30")]
async fn the_list_assertion_counts_the_tools_that_are_offered() {
    let tools = (0..32).map(|n| answering(format!("t{n}"), n).enabled(n > 0));
    mount(html!(for tool in tools { <Offers {tool} /> })).await.assert_list_lint_free();
}
