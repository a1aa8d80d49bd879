//! The catalogue that lasts a whole visit, as ChatGPT's agent meets it. The stand-in throws once a
//! page has passed a limit.
#![cfg(target_arch = "wasm32")]

mod support;

use serde_json::{Value, json};
use support::*;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{Tool, devtools::catalogue, limit_listed_tools, use_webmcp_tools};
use yew_webmcp_testing::Page;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Add {
    #[schemars(range(max = 10))]
    amount: u8,
}

#[component]
fn App() -> Html {
    let page = use_state(|| 0);
    let (state, number) = (page.clone(), *page);
    let tools = use_webmcp_tools(vec![
        Tool::new("add", "Turns pages.").execute(async move |input: Add, _| {
            state.set(*state + input.amount);
            Ok(*state)
        }),
        answering(format!("page_{number}"), number),
        Tool::new("delete", format!("Deletes page {number}."))
            .execute(async move |(), _| Ok(number)),
        answering("pay", ()).disabled_because((number % 2 == 1).then_some("The cart is empty.")),
    ]);
    html!(<p>for (_, tool) in tools.iter() { { format!("{:?} ", tool.status()) } }</p>)
}

async fn visit(content: Html) -> Page {
    let page = Page::mount(Html::default()).await;
    install_shim(true);
    js_now("shim.list()");
    page.render(content).await;
    page
}

async fn call(name: &str, input: Value) -> Value {
    js(&format!("return JSON.parse(await shim.call('{name}', {input}))")).await
}

fn listed() -> Vec<String> {
    serde_json::from_value(js_now("return shim.list().map(tool => tool.name).sort()")).unwrap()
}

async fn after_thirty_pages() -> Page {
    let page = visit(html!(<App />)).await;
    for number in 1..=30 {
        assert_eq!(call("add", json!({"amount": 1})).await, number);
        if number < 8 {
            assert!(listed().contains(&format!("page_{number}")) && listed().len() <= 4);
        }
    }
    page
}

#[wasm_bindgen_test]
async fn every_live_tool_can_be_found_and_called_with_its_checks() {
    let page = after_thirty_pages().await;
    assert!(catalogue().is_fixed && js_now("return shim.changes") == 9);
    let live = call("list_tools", json!({})).await;
    let names: Vec<_> =
        live["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    assert_eq!(names, ["add", "delete", "page_30", "pay"]);
    assert_eq!(live["tools"][0]["inputSchema"]["required"], json!(["amount"]));
    assert_eq!(page.tool_names().await, ["add", "delete", "page_30", "pay"]);
    assert_eq!(page.text("p"), "Registered ".repeat(4));

    assert_eq!(call("call_tool", json!({"name": "page_30"})).await, 30);
    assert_eq!(page.call("page_30", ()).await.unwrap().to_value(), 30);
    let add = |arguments| call("call_tool", json!({"name": "add", "arguments": arguments}));
    assert_eq!(add(json!({"amount": 11})).await["issues"][0]["path"], "/amount");
    assert_eq!(add(json!(r#"{"Amount": "2"}"#)).await, 32);
    for malformed in [json!({}), json!({"name": 1}), json!({"name": "add", "amount": 1}), json!([])]
    {
        assert_eq!(call("call_tool", malformed).await["errorKind"], "invalid_arguments");
    }
    let replies = js(
        "return Promise.all([1, 2, 3].map(amount => shim.call('call_tool', {name: 'add', arguments: {amount}})))",
    );
    assert_eq!(replies.await, json!(["33", "35", "38"]));
}

#[wasm_bindgen_test]
async fn an_entry_never_misleads() {
    let _page = after_thirty_pages().await;
    call("add", json!({"amount": 1})).await;
    for refusal in
        [call("page_3", json!({})).await, call("call_tool", json!({"name": "nothing"})).await]
    {
        assert_eq!(
            (&refusal["isError"], &refusal["live_tools"]),
            (&json!(true), &json!(["add", "delete", "page_31"]))
        );
    }
    assert_eq!(call("pay", json!({})).await["reason"], "The cart is empty.");
    assert_eq!(
        call("list_tools", json!({})).await["disabled"],
        json!([{"name": "pay", "reason": "The cart is empty."}])
    );
    assert_eq!(call("delete", json!({})).await["tool"]["description"], "Deletes page 31.");
    assert_eq!(
        js_now("return shim.list().find(tool => tool.name == 'call_tool').annotations"),
        json!({"readOnlyHint": false, "consequentialHint": true, "untrustedContentHint": true})
    );
}

#[wasm_bindgen_test]
async fn an_entry_that_other_origins_can_call_tells_them_nothing_else() {
    let exposed = |origins: &[&'static str], description: &'static str| {
        Tool::new("a", description).exposed_to(origins.to_vec()).execute(async |(), _| Ok(()))
    };
    let view = |tool| html!(<><Offers {tool} />for i in 0..101 { <Offers tool={answering(format!("t{i}"), ())} /> }</>);
    let page = Page::mount(Html::default()).await;
    install_shim(true);
    page.render(view(exposed(&["https://partner.example"], "Public."))).await;
    page.render(view(exposed(&[], "Private."))).await;
    let refusal = call("a", json!({})).await;
    assert_eq!((&refusal["live_tools"], &refusal["tool"]), (&json!([]), &Value::Null), "{refusal}");
}

#[wasm_bindgen_test]
async fn the_list_is_fixed_before_it_has_too_many_tools_or_bytes() {
    for (count, description, fixed) in
        [(100, 10, false), (101, 10, true), (8, 10_000, true), (1, 70_000, true)]
    {
        let tool = |i| {
            Tool::new(format!("t{i}"), "é".repeat(description / 2))
                .execute(async move |(), _| Ok(i))
        };
        let _page = visit(html!(for i in 0..count { <Offers tool={tool(i)} /> })).await;
        assert_eq!(listed().contains(&"call_tool".into()), fixed, "{count} tools");
        if fixed {
            assert_eq!(
                call("call_tool", json!({"name": format!("t{}", count - 1)})).await,
                count - 1
            );
        }
    }
}

#[wasm_bindgen_test]
async fn one_line_turns_it_on_for_any_host() {
    let page = Page::mount(Html::default()).await;
    js_now(&format!(
        "delete document.modelContext; const old = false; {}",
        include_str!("support/stand_in.js")
    ));
    limit_listed_tools(30);
    page.render(html!(for i in 0..31 { <Offers tool={answering(format!("t{i:02}"), i)} /> })).await;
    // The cap stays with this host's catalogue, and is lifted for the other tests.
    limit_listed_tools(usize::MAX);
    let through_host = "const tools = await document.modelContext.getTools();
        return [tools.length, await document.modelContext.executeTool({name: 'call_tool'}, {name: 't30'}, new AbortController())]";
    assert_eq!(js(through_host).await, json!([30, "30"]));
    assert_eq!(page.tools().await.len(), 31);
}
