//! What each feature keeps after it has gone. A page of its own, since a panic frees nothing.
#![cfg(target_arch = "wasm32")]

mod support;

use peak_alloc::PeakAlloc;
use serde_json::json;
use support::{booking::Booking, *};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{
    Client, Form, Tool, use_declarative_form, use_webmcp_client, use_webmcp_form,
    use_webmcp_interceptor, use_webmcp_tools,
};
use yew_webmcp_testing::Page;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const CYCLES: usize = 100;
/// Room for the clock's next tick, and less than the smallest allocation in each cycle.
const SLACK_BYTES: usize = 6 * CYCLES;

/// `visit` renders something and uses it. It is given the number of the cycle.
async fn assert_flat(visit: impl AsyncFn(&Page, usize)) {
    let page = mount(Html::default()).await;
    let allocated_after = async |cycles| {
        for cycle in cycles {
            visit(&page, cycle).await;
            page.render(Html::default()).await;
        }
        HEAP.current_usage()
    };
    let (before, after) = (allocated_after(0..10).await, allocated_after(10..10 + CYCLES).await);
    assert!(after < before + SLACK_BYTES, "{before} bytes became {after}");
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Note {
    title: String,
}

#[wasm_bindgen_test]
async fn a_form_that_is_refused_and_then_submitted() {
    assert_flat(async |page, _| {
        page.render(html!(<Booking />)).await;
        page.fill("[name=pin]", "1234").await;
        page.call("book", json!({"guests": 8})).await.unwrap_err();
        page.call("book", json!({"guests": 2})).await.unwrap();
    })
    .await;
}

#[wasm_bindgen_test]
async fn a_form_that_is_left_while_a_call_waits() {
    assert_flat(async |page, _| {
        page.render(html!(<Booking waits=true />)).await;
        let call = page.start("book", json!({"guests": 2})).await;
        page.click("button").await;
        page.render(Html::default()).await;
        call.outcome().await.unwrap_err();
    })
    .await;
}

#[wasm_bindgen_test]
async fn a_draft_that_is_left() {
    #[component]
    fn Drafted() -> Html {
        let form = Form::new(Tool::new("save", "Saves.")).draft();
        let form = use_webmcp_form(form.submit(async |note: Note, _| Ok(note.title)));
        html!(<form ref={form.node_ref()}><input name="title" /></form>)
    }
    assert_flat(async |page, _| {
        page.render(html!(<Drafted />)).await;
        page.call("save", json!({"title": "One"})).await.unwrap();
    })
    .await;
}

#[wasm_bindgen_test]
async fn a_declarative_form() {
    #[component]
    fn Declared() -> Html {
        let onsubmit = use_declarative_form(async |note: Note, _| Ok([note.title]));
        html! {
            <form {onsubmit} toolname="send" tooldescription="Sends." toolautosubmit="">
                <input name="title" /><button />
            </form>
        }
    }
    assert_flat(async |page, _| {
        page.render(html!(<Declared />)).await;
        page.call("send", json!({"title": "One"})).await.unwrap();
        page.click("button").await;
    })
    .await;
}

#[wasm_bindgen_test]
async fn a_page_with_a_policy_and_a_client() {
    #[component]
    fn Route(props: &OffersProps) -> Html {
        use_webmcp_interceptor(async |_, next| next.run().await);
        use_webmcp_tools(vec![props.tool.clone()]);
        let client = use_webmcp_client(Client::new());
        html!({ client.tools().len() })
    }
    assert_flat(async |page, _| {
        page.render(html!(<Route tool={answering("open", 1)} />)).await;
        page.call("open", ()).await.unwrap();
    })
    .await;
}

#[wasm_bindgen_test]
async fn tools_whose_names_and_schemas_never_repeat() {
    assert_flat(async |page, cycle| {
        let name = format!("record_{cycle}");
        let schema = json!({"type": "object", "properties": {"id": {"const": cycle}}});
        let tool = Tool::new(name.clone(), "Reads.").input_schema(schema);
        let tool = tool.execute(async |input: serde_json::Value, _| Ok(input));
        page.render(html!(<Offers {tool} />)).await;
        page.call(&name, json!({"id": cycle})).await.unwrap();
    })
    .await;
}
