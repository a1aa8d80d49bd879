use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{
    CallError, ConfirmDialog, Declined, Question, Tool, use_confirm, use_webmcp_tool,
};

use crate::support::*;

#[component]
fn Asks() -> Html {
    let confirm = use_confirm();
    let asker = confirm.clone();
    let tool = Tool::new("ask", "Asks.").concurrent().input_schema(json!({"type": "object"}));
    use_webmcp_tool(tool.execute(async move |input: Value, _| {
        Ok(asker
            .ask(Question::new(input["q"].as_str().unwrap().to_owned()).details("<b>text</b>"))
            .await?)
    }));
    html!(<ConfirmDialog {confirm} />)
}

#[wasm_bindgen_test]
async fn requests_queue_and_an_answer_counts_only_for_the_one_on_screen() {
    let page = mount(html!(<><input id="before" /><Asks /></>)).await;
    js_now("document.querySelector('#before').focus()");
    let (first, second) = (
        page.start("ask", json!({"q": "One?"})).await,
        page.start("ask", json!({"q": "Two?"})).await,
    );
    assert_eq!(
        (page.text("dialog[open] h2"), page.text(".webmcp-confirm-details")),
        ("One?".into(), "<b>text</b>".into())
    );
    assert_eq!(js_now("return document.activeElement.className"), "webmcp-confirm-decline");
    js_now(
        "const button = document.querySelector('.webmcp-confirm-approve'); button.click(); button.click()",
    );
    first.outcome().await.unwrap();
    js_now(
        "document.querySelector('.webmcp-confirm-approve').dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 2}))",
    );
    page.click("dialog h2").await;
    assert_eq!(page.text("dialog[open] h2"), "Two?");
    page.click(".webmcp-confirm-decline").await;
    assert_eq!(second.outcome().await, Err(CallError::Tool(Declined.into())));
    assert!(page.query("dialog").is_none());
    assert_eq!(js_now("return document.activeElement.id"), "before");
}

#[wasm_bindgen_test]
async fn unmounting_declines_and_a_late_approval_does_nothing() {
    #[component]
    fn Headless(props: &OffersProps) -> Html {
        let (confirm, trace) = (use_confirm::<u8>(), props.statuses.clone());
        LATE.set(confirm.prompt());
        use_webmcp_tool(Tool::new("ask", "Asks.").execute(async move |(), _| {
            confirm.ask(7).await?;
            trace.note("approved");
            Ok(())
        }));
        Html::default()
    }
    thread_local!(static LATE: std::cell::RefCell<Option<yew_webmcp::Prompt<u8>>> = const { std::cell::RefCell::new(None) });

    let trace = Trace::default();
    let page =
        mount(html!(<Headless tool={answering("unused", ())} statuses={trace.clone()} />)).await;
    let call = page.start("ask", ()).await;
    let prompt = LATE.take().unwrap();
    assert_eq!(*prompt.request(), 7);
    page.unmount().await;
    prompt.approve();
    assert_eq!(call.outcome().await, Err(CallError::Tool(Declined.into())));
    assert!(trace.take().is_empty());
}
