use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{CallError, Tool, settled};
use yew_webmcp_inspector::Inspector;
use yew_webmcp_testing::Page;

use crate::support::*;

/// Runs JavaScript with `all` and `one`, which search the inspector.
fn inside(body: &str) -> Value {
    js_now(&format!(
        "const root = document.querySelector('webmcp-inspector').shadowRoot;
         const all = selector => [...root.querySelectorAll(selector)], one = selector => all(selector)[0];
         {body}"
    ))
}

fn texts(selector: &str) -> Vec<String> {
    serde_json::from_value(inside(&format!(
        "return all({selector:?}).map(element => element.textContent)"
    )))
    .unwrap()
}

async fn click(selector: &str) {
    inside(&format!("one({selector:?}).click()"));
    settled().await;
}

async fn enter(selector: &str, text: &str) {
    inside(&format!(
        "const control = one({selector:?}); control.value = {text:?}; control.dispatchEvent(new InputEvent('input', {{bubbles: true, composed: true}}))"
    ));
    settled().await;
}

async fn open(tools: Vec<Tool>) -> Page {
    let page = mount(html!(<><Inspector />for tool in tools { <Offers {tool} /> }</>)).await;
    click(".opener").await;
    page.until(|| !texts("form").is_empty()).await;
    page
}

fn echo() -> Tool {
    let schema = json!({"type": "object", "properties": {
        "n": {"type": "integer", "description": "<u>n</u>"},
        "size": {"type": "string", "enum": ["s", "m"]},
        "text": {"type": "string", "description": "Text."},
    }});
    Tool::new("echo", "<u>Echoes</u>.")
        .read_only()
        .input_schema(schema)
        .execute(async |input: Value, _| Ok(input))
}

#[wasm_bindgen_test]
async fn it_lists_every_tool_with_its_state_and_lints() {
    let _page =
        open(vec![echo(), answering("off", ()).enabled(false), answering("wrong name", ())]).await;
    assert_eq!(texts("nav li"), ["echo1 lint", "offdisabled", "wrong namefailed"]);
    assert_eq!(texts("article .badge, .description"), ["read-only", "<u>Echoes</u>."]);
    assert!(texts(".lint")[0].contains("`size` has no description"));
    click("nav li:last-child button").await;
    assert!(texts(".problem")[0].contains("the name is not valid"));
    inside("navigator.clipboard.writeText = async text => window.copied = text");
    click(".copy").await;
    assert_eq!(
        js_now("return JSON.parse(copied)"),
        json!({"tools": ([echo(), answering("off", ())].map(|tool| tool.info().unwrap().to_json()))})
    );
}

#[wasm_bindgen_test]
async fn it_runs_a_tool_from_the_form_and_from_raw_json() {
    let page = open(vec![echo()]).await;
    let result = || texts(".result").first().and_then(|text| text.parse::<Value>().ok());
    for (name, text) in [("n", "4"), ("size", "\"m\""), ("text", "<u>5</u>")] {
        enter(&format!("[name={name}]"), text).await;
    }
    click(".run").await;
    page.until(|| result() == Some(json!({"n": 4, "size": "m", "text": "<u>5</u>"}))).await;
    assert!(texts("u").is_empty());
    click("[type=checkbox]").await;
    enter("textarea", "{").await;
    assert!(texts(".problem")[0].starts_with("This is not JSON"));
    enter("textarea", r#"{"n": "x"}"#).await;
    click(".run").await;
    page.until(|| result().is_some_and(|reply| reply["issues"][0]["path"] == "/n")).await;
}

#[wasm_bindgen_test]
async fn it_logs_outside_calls_and_replays_them() {
    let page = open(vec![echo()]).await;
    page.call("echo", json!({"n": "7"})).await.unwrap();
    click(".tab:nth-child(2)").await;
    click(".summary").await;
    assert_eq!(texts(".calls .badge, .calls .lint"), ["ok", "repaired", r#"/n: read "7" as 7"#]);
    assert_eq!(texts(".calls pre"), ["{\n  \"n\": \"7\"\n}", "{\n  \"n\": 7\n}"]);
    click(".replay").await;
    page.until(|| texts(".calls .good").len() == 2).await;
    parallel(&page, &[("echo", ()); 120]).await;
    assert_eq!(texts(".calls li").len(), 100);
}

#[wasm_bindgen_test]
async fn it_cancels_a_running_call() {
    let waiting = Gate::new();
    let page = open(vec![Tool::new("slow", "Waits.").execute(async move |(), _| {
        waiting.pass().await;
        Ok(())
    })])
    .await;
    click(".run").await;
    page.until(|| page.text(".running") == "1").await;
    click(".cancel").await;
    page.until(|| texts(".result").concat().contains("cancelled")).await;
    page.until(|| page.text(".running") == "0").await;

    let outside = page.start("slow", ()).await;
    click(".tab:nth-child(2)").await;
    click(".calls .cancel").await;
    assert_eq!(outside.outcome().await, Err(CallError::Cancelled));
    page.until(|| texts(".calls .badge") == ["cancelled", "cancelled"]).await;
}

#[wasm_bindgen_test]
async fn it_moves_into_a_modal_dialog_and_out_again() {
    let page = open(vec![echo()]).await;
    let parent =
        || js_now("return document.querySelector('webmcp-inspector')?.parentNode.localName");
    js_now("document.body.appendChild(document.createElement('dialog')).showModal()");
    page.until(|| parent() == "dialog").await;
    assert_eq!(inside("one('.run').focus(); return root.activeElement?.className"), "run");
    js_now("document.querySelector('dialog').remove()");
    page.until(|| parent() == "body").await;
    page.unmount().await;
    assert_eq!(parent(), Value::Null);
}

#[wasm_bindgen_test]
async fn it_shows_a_fixed_catalogue_and_the_calls_that_it_answers() {
    if !host().ends_with("Shim") {
        return;
    }
    let page = open(vec![echo()]).await;
    for round in 0..12 {
        let tool = answering(format!("page{round}"), round);
        page.render(html!(<><Inspector />for tool in [tool] { <Offers {tool} /> }</>)).await;
    }
    page.until(|| texts("nav code") == ["page11"] && texts("footer .badge") == ["fixed"]).await;
    js(&with_agent("await agent('call_tool', {name: 'page11'}); await agent('page0')")).await;
    click(".tab:nth-child(2)").await;
    assert_eq!(texts(".summary > :is(code, .badge)"), ["page11", "ok", "page0", "error"]);
    click(".show-limits").await;
    assert!(texts(".catalogue")[0].starts_with("The list is now a fixed catalogue"));
}

#[wasm_bindgen_test]
async fn it_draws_only_a_part_of_long_lists_and_results() {
    let page = open(
        (0..1_000)
            .map(|i| answering(format!("t{i:03}"), "x".repeat(if i == 999 { 1 << 20 } else { 1 })))
            .collect(),
    )
    .await;
    page.until(|| texts(".more") == ["Show more of 1000"]).await;
    assert_eq!(texts("nav li").len(), 101);
    enter("[type=search]", "T999").await;
    click(".run").await;
    page.until(|| texts(".result").concat().ends_with("(1048576 bytes in all)")).await;
    assert!(texts(".result")[0].len() < 11_000);
}
