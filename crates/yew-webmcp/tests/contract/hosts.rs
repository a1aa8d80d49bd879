//! What an agent gets from the host itself, with none of this library on its side.

use std::{assert_matches, cell::Cell, rc::Rc};

use gloo_timers::future::TimeoutFuture;
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::{platform::spawn_local, prelude::*};
use yew_webmcp::{
    CallError, Client, Tool, ToolError, register_tool, use_webmcp_support, use_webmcp_tool,
};

use crate::support::*;

#[wasm_bindgen_test]
async fn a_reply_is_encoded_once() {
    let failing =
        Tool::new("a", "Answers.").execute(async |(), _| Err::<(), _>(ToolError::new("No.")));
    let page = mount(Html::default()).await;
    for (tool, texts) in [
        (answering("a", json!({"n": 1.5})), &[r#"{"n":1.5}"#][..]),
        (failing, &[r#"{"error":"No.","isError":true}"#]),
        (answering("a", "plain"), &["plain", r#""plain""#]),
        (answering("a", "42"), &[r#""42""#]),
        (answering("a", r#"{"error":"x"}"#), &[r#""{\"error\":\"x\"}""#]),
        (answering("a", ""), &[r#""""#]),
        (answering("a", None::<u8>), &["null"]),
        (answering("a", u64::MAX), &["18446744073709551615"]),
        (
            answering(
                "a",
                (
                    i64::MIN,
                    "#0",
                    "\"9007199254740993",
                    9_007_199_254_740_993_u64,
                    0.123_456_789_012_345_68,
                ),
            ),
            &[
                r##"[-9223372036854775808,"#0","\"9007199254740993",9007199254740993,0.12345678901234568]"##,
            ],
        ),
    ] {
        page.render(html!(<Offers {tool} />)).await;
        let reply = page
            .call("a", ())
            .await
            .map_or_else(|error| error.to_tool_error().to_json(), |reply| reply.as_str().into());
        assert_eq!(reply, texts[0]);
        if has_host() {
            let text = js(&with_agent("return agent('a')")).await;
            assert!(texts.iter().any(|expected| text == *expected), "{text} is none of {texts:?}");
        }
    }
}

#[wasm_bindgen_test]
async fn a_tool_that_goes_as_its_call_ends_still_delivers() {
    if !has_host() {
        return;
    }
    // From the same step as the handler's end, to a task after it.
    for hops in 0..24 {
        let page = mount(Html::default()).await;
        let guard = Rc::new(Cell::new(None));
        let own = guard.clone();
        guard.set(Some(register_tool(Tool::new("leave", "Leaves.").execute(
            async move |(), _| {
                let own = own.clone();
                spawn_local(async move {
                    for _ in 0..hops % 12 {
                        js("").await;
                    }
                    if hops >= 12 {
                        TimeoutFuture::new(0).await;
                    }
                    own.take();
                });
                Ok([hops])
            },
        ))));
        page.tool("leave").await;
        assert_eq!(js(&with_agent("return agent('leave')")).await, format!("[{hops}]"));
        js(&with_agent(
            "while ((await listed()).length) await new Promise(done => setTimeout(done))",
        ))
        .await;
    }
}

#[wasm_bindgen_test]
async fn an_apps_error_is_never_taken_for_one_of_ours() {
    let mimic = Tool::new("mimic", "Fails.").execute(async |(), _| {
        Err::<(), _>(ToolError::new(CallError::Gone.to_string()).with("errorKind", "gone"))
    });
    let passes_on = Tool::new("passes_on", "Fails.")
        .execute(async |(), _| Err::<(), _>(CallError::Busy("other".into()).to_tool_error()));
    let page = mount(html!(<><Offers tool={mimic} /><Offers tool={passes_on} /></>)).await;
    for name in ["mimic", "passes_on"] {
        assert_matches!(page.call(name, ()).await, Err(CallError::Tool(_)), "{name}");
    }
}

#[wasm_bindgen_test]
async fn a_disabled_tool_gives_its_reason() {
    let tool = answering("pay", ());
    let page = mount(html!(<Offers tool={tool.clone()} />)).await;
    let entry = page.tool("pay").await;
    page.render(html!(<Offers tool={tool.disabled_because(Some("The cart is empty."))} />)).await;
    assert_eq!((page.tool_names().await, page.text(".status")), (vec![], shown("Disabled").into()));
    let refusal = Client::new().call(&entry, ()).await.unwrap_err();
    assert_eq!(refusal, CallError::Disabled("The cart is empty.".into()));
    assert!(refusal.to_tool_error().message().ends_with("The cart is empty."));
}

#[wasm_bindgen_test]
async fn the_client_waits_for_registrations_in_a_mount_effect() {
    #[component]
    fn Lister() -> Html {
        let (names, supported) = (use_state(|| None), use_webmcp_support());
        let setter = names.setter();
        use_effect_with((), |()| {
            spawn_local(async move {
                let tools = Client::new().tools().await.unwrap();
                setter.set(Some(tools.iter().map(|tool| tool.name.as_str()).collect::<String>()));
            });
        });
        html!(<><output>{ (*names).clone() }</output><i>{ supported.to_string() }</i></>)
    }
    #[component]
    fn Parent() -> Html {
        use_webmcp_tool(answering("a", ()));
        html!(<><Lister /><Offers tool={answering("b", ())} /></>)
    }
    let page = mount(html!(<Parent />)).await;
    page.until(|| !page.text("output").is_empty()).await;
    assert_eq!([page.text("output"), page.text("i")], ["ab".into(), has_host().to_string()]);
}

#[wasm_bindgen_test]
async fn choices_follow_the_data_and_keep_the_types_checks() {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Assign {
        assignee: String,
    }
    let assign = |field, names: &[&str]| {
        Tool::new("assign", "Assigns.")
            .choices(field, names)
            .execute(async |input: Assign, _| Ok(input.assignee))
    };
    let page = mount(html!(<Offers tool={assign("assignee", &["red", "blue"])} />)).await;
    page.render(html!(<Offers tool={assign("assignee", &["red", "blue"])} />)).await;
    assert_eq!(registrations(), if has_host() { json!(["assign"]) } else { json!([]) });
    assert_eq!(page.call("assign", json!({"Assignee": "Red"})).await.unwrap().as_str(), "red");
    page.render(html!(<Offers tool={assign("assignee", &["green"])} />)).await;
    assert_eq!(
        page.tool("assign").await.input_schema["properties"]["assignee"]["enum"],
        json!(["green"])
    );
    for sent in
        [json!({"assignee": "red"}), json!({"assignee": "green", "asignee": "green"}), Value::Null]
    {
        assert_matches!(page.call("assign", sent).await, Err(CallError::InvalidArguments(_)));
    }
    page.render(html!(<Offers tool={assign("owner", &["green"])} />)).await;
    assert_eq!(page.text(".status"), shown(r#"Failed(Schema(NoSuchField("owner")))"#));
}
