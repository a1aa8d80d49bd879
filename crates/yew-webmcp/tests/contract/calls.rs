use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{CallError, Client, Tool, ToolError};

use crate::support::*;

#[derive(Deserialize, JsonSchema)]
struct Order {
    #[schemars(range(max = 10))]
    quantity: u32,
    #[schemars(regex(pattern = r"^[\w-.]+$"))]
    code: Option<String>,
}

#[wasm_bindgen_test]
async fn bad_arguments_are_refused_before_the_handler() {
    let (runs, errors) = (Trace::default(), Trace::default());
    let (ran, failed) = (runs.clone(), errors.clone());
    let tool = Tool::new("order", "Orders.").on_error(move |error| failed.note(error)).execute(
        async move |order: Order, _| {
            ran.note(order.quantity);
            order.code.ok_or_else(|| ToolError::new("No code.").with("hint", 1))
        },
    );
    let page = mount(html!(<Offers {tool} />)).await;
    let Err(CallError::InvalidArguments(refusal)) =
        page.call("order", json!({"quantity": 99, "code": "a b"})).await
    else {
        panic!()
    };
    assert_eq!(
        refusal.issues().iter().map(|issue| &issue.path).collect::<Vec<_>>(),
        ["/code", "/quantity"]
    );
    assert!(page.text(".outcome").starts_with("Err(InvalidArguments("));
    assert_eq!(
        page.call("order", json!({"Quantity": "2", "code": "a-b"})).await.unwrap().as_str(),
        "a-b"
    );
    assert_eq!(page.text(".outcome"), r#"Ok(String("a-b"))"#);
    assert_eq!(
        page.call("order", json!({"quantity": 3})).await,
        Err(CallError::Tool(ToolError::new("No code.").with("hint", 1)))
    );
    assert_eq!((runs.take(), errors.take().len()), (vec!["2".into(), "3".into()], 2));
}

#[wasm_bindgen_test]
async fn results_arrive_exactly() {
    let page = mount(Html::default()).await;
    for (tool, text) in [
        (answering("a", ()), r#"{"ok":true}"#),
        (answering("a", ""), r#""""#),
        (answering("a", "é \"🍕\"\n"), "é \"🍕\"\n"),
        (answering("a", [u64::MAX]), "[18446744073709551615]"),
    ] {
        page.render(html!(<Offers {tool} />)).await;
        assert_eq!(page.call("a", ()).await.unwrap().as_str(), text);
    }
}

#[wasm_bindgen_test]
async fn long_text_arrives_whole() {
    let echo = Tool::new("echo", "Echoes.")
        .input_schema(json!({}))
        .execute(async |input: Value, _| Ok(input));
    let page = mount(html!(<Offers tool={echo} />)).await;
    for part in ["a", "é", "a🍕", "aa🍕茶"] {
        let sent = json!({"text": part.repeat(1_001)});
        assert_eq!(page.call("echo", &sent).await.unwrap().to_value(), sent);
    }
}

/// The native tests hold the same verdicts, from another regex engine.
#[wasm_bindgen_test]
async fn the_browsers_engine_serves_patterns_formats_and_floats() {
    for (schema, sent, read) in [
        (json!({"pattern": "^.$"}), json!("🍕"), Some(json!("🍕"))),
        (json!({"pattern": r"^\p{Letter}+$"}), json!("é"), Some(json!("é"))),
        (json!({"pattern": r"^\d$"}), json!("٣"), None),
        (json!({"format": "date"}), json!("1900-02-29"), None),
        (
            json!({"format": "uri"}),
            json!("https://[::1]/?q=%20#x"),
            Some(json!("https://[::1]/?q=%20#x")),
        ),
        (json!({"format": "email"}), json!("a".repeat(1 << 20)), None),
        (json!({"enum": ["été"]}), json!("ÉTÉ"), Some(json!("été"))),
        (json!({"type": "number"}), json!(0.1 + 0.2), Some(json!(0.1 + 0.2))),
    ] {
        let tool = Tool::new("echo", "Echoes.").input_schema(json!({"properties": {"v": schema}}));
        let outcome = tool
            .execute(async |mut input: Value, _| Ok(input["v"].take()))
            .call(json!({"v": sent}))
            .await;
        assert_eq!(outcome.ok().map(|reply| reply.to_value()), read, "{schema}");
    }
}

#[wasm_bindgen_test]
async fn a_running_call_outlives_its_component_and_a_waiting_one_is_refused() {
    let gate = Gate::new();
    let waiting = gate.clone();
    let tool = Tool::new("slow", "Waits.").execute(async move |(), _| {
        waiting.pass().await;
        Ok("done")
    });
    let page = mount(html!(<Offers {tool} />)).await;
    let (running, queued) = (page.start("slow", ()).await, page.start("slow", ()).await);
    assert_eq!(page.text(".running"), "1");
    page.unmount().await;
    assert_eq!(queued.outcome().await, Err(CallError::Gone));
    gate.open();
    assert_eq!(running.outcome().await.unwrap().as_str(), "done");
    assert!(page.tools().await.is_empty());
}

#[wasm_bindgen_test]
async fn a_tool_can_call_another_and_does_not_hang_on_itself() {
    let calling = |name: &'static str, other: &'static str| {
        Tool::new(name, "Calls a tool.").execute(async move |(), _| {
            let tools = Client::new().tools().await?;
            Ok(Client::new()
                .call(tools.iter().find(|tool| tool.name == other).unwrap(), ())
                .await?)
        })
    };
    let tools = [answering("inner", [7]), calling("outer", "inner"), calling("itself", "itself")];
    let page = mount(html!(for tool in tools { <Offers {tool} /> })).await;
    assert_eq!(page.call("outer", ()).await.unwrap().as_str(), "[7]");
    assert_eq!(
        page.call("itself", ()).await.unwrap_err().to_string(),
        CallError::Busy("itself".into()).to_string()
    );
}
