use std::assert_matches;

use futures_util::future::{Either, select};
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{
    CallError, Form, Tool, ToolError, register_interceptor, use_confirm, use_webmcp_form,
    use_webmcp_interceptor,
};

use crate::support::*;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Pay {
    #[serde(alias = "sum")]
    amount: u32,
}

fn pay(trace: &Trace) -> Tool {
    let trace = trace.clone();
    Tool::new("pay", "Pays.").consequential().execute(async move |input: Pay, _| {
        trace.note("handler");
        Ok(input.amount)
    })
}

#[derive(Properties, PartialEq)]
struct LayerProps {
    name: &'static str,
    trace: Trace,
    #[prop_or_default]
    children: Html,
}

#[component]
fn Layer(props: &LayerProps) -> Html {
    let (name, trace) = (props.name, props.trace.clone());
    use_webmcp_interceptor(async move |_, next| {
        trace.note(format!("{name} in"));
        let result = next.run().await;
        trace.note(format!("{name} out"));
        result
    });
    props.children.clone()
}

#[wasm_bindgen_test]
async fn a_parents_is_outside_its_childs_and_each_uses_its_newest_closure() {
    let trace = Trace::default();
    let view = |outer, inner: Option<_>| {
        html! {
            <Layer name={outer} trace={trace.clone()}>
                <Offers tool={pay(&trace)} />
                if let Some(name) = inner { <Layer {name} trace={trace.clone()} /> }
            </Layer>
        }
    };
    let page = mount(view("a", Some("b"))).await;
    page.call("pay", json!({"amount": 1})).await.unwrap();
    assert_eq!(trace.take(), ["a in", "b in", "handler", "b out", "a out"]);
    page.render(view("c", None)).await;
    page.call("pay", json!({"amount": 1})).await.unwrap();
    assert_eq!(trace.take(), ["c in", "handler", "c out"]);
}

#[wasm_bindgen_test]
async fn it_sees_what_the_handler_would_get_and_every_outcome() {
    let (trace, log) = (Trace::default(), Trace::default());
    let (page, audit) = (mount(html!(<Offers tool={pay(&trace)} />)).await, log.clone());
    let _guard = register_interceptor(async move |call, next| {
        assert!(call.annotations().consequential && call.tool_name() == "pay");
        if call.arguments()["amount"].as_u64() > Some(100) {
            return Err(ToolError::new("Too much."));
        }
        let result = next.run().await;
        audit.note(format!("{} {}", call.arguments(), result.is_ok()));
        result
    });
    for sent in [json!({"amount": 500}), json!({"Amount": "500"}), json!({"sum": 500})] {
        assert_eq!(page.call("pay", sent).await, Err(CallError::Tool(ToolError::new("Too much."))));
    }
    assert!(trace.take().is_empty());
    assert_matches!(
        page.call("pay", json!({"amount": "x"})).await,
        Err(CallError::InvalidArguments(_))
    );
    assert_eq!(page.call("pay", json!({"amount": "5"})).await.unwrap().to_value(), 5);
    assert_eq!(log.take(), [r#"{"amount":"x"} false"#, r#"{"amount":5} true"#]);
}

#[wasm_bindgen_test]
async fn it_can_ask_the_person_and_the_call_then_meets_the_page_as_it_is() {
    #[component]
    fn Policy() -> Html {
        let confirm = use_confirm::<()>();
        let prompt = confirm.prompt();
        use_webmcp_interceptor(async move |call, next| {
            if call.tool_name() == "delete" {
                confirm.ask(()).await?;
            }
            next.run().await
        });
        html!(if let Some(prompt) = prompt { <button onclick={move |_| prompt.approve()} /> })
    }
    let view =
        |tool| html!(<><Policy /><Offers {tool} /><Offers tool={answering("other", ())} /></>);
    let page = mount(view(answering("delete", 1))).await;
    let call = page.start("delete", ()).await;
    page.call("other", ()).await.unwrap();
    page.render(view(answering("delete", 2))).await;
    page.click("button").await;
    assert_eq!(call.outcome().await.unwrap().to_value(), 2);

    let call = page.start("delete", ()).await;
    page.render(view(answering("delete", 3).enabled(false))).await;
    page.click("button").await;
    assert_eq!(call.outcome().await, Err(CallError::Gone));
}

#[wasm_bindgen_test]
async fn one_that_stops_waiting_has_the_handler_rolled_back() {
    let (trace, timeout) = (Trace::default(), Gate::new());
    let (undone, timed_out) = (trace.clone(), timeout.clone());
    let tool = Tool::new("hang", "Hangs.").execute(async move |(), call| {
        let undone = undone.clone();
        call.on_cancel(move || undone.note("undone"));
        Gate::new().pass().await;
        Ok(())
    });
    let page = mount(html!(<Offers {tool} />)).await;
    let _guard = register_interceptor(async move |_, next| {
        match select(Box::pin(next.run()), Box::pin(timed_out.pass())).await {
            Either::Left((result, _)) => result,
            Either::Right(_) => Err(ToolError::new("Too slow.")),
        }
    });
    let call = page.start("hang", ()).await;
    timeout.open();
    assert_eq!(call.outcome().await, Err(CallError::Tool(ToolError::new("Too slow."))));
    assert_eq!((trace.take(), page.text(".running")), (vec!["undone".into()], "0".into()));
}

#[wasm_bindgen_test]
async fn it_stops_an_agent_before_a_form_is_filled_and_never_the_person() {
    #[component]
    fn Payment() -> Html {
        let form = use_webmcp_form(
            Form::new(Tool::new("pay", "Pays.")).submit(async |pay: Pay, _| Ok(pay.amount)),
        );
        let paid = form.outcome().and_then(Result::ok).map(|reply| reply.as_str().to_owned());
        html!(<form ref={form.node_ref()}><input name="amount" /><button /><output>{ paid }</output></form>)
    }
    let page = mount(html!(<Payment />)).await;
    let _guard = register_interceptor(async |_, _| Err(ToolError::new("Sign in first.")));
    assert!(page.call("pay", json!({"amount": 5})).await.is_err());
    assert_eq!(page.value("input"), "");
    page.fill("input", "7").await;
    page.click("button").await;
    assert_eq!(page.text("output"), "7");
}
