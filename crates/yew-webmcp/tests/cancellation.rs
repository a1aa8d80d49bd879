//! Cancellation, on the hosts that pass it on: Chromium's own WebMCP, and the library's registry.
#![cfg(target_arch = "wasm32")]

mod support;

use std::{cell::RefCell, mem::DropGuard, rc::Rc};

use serde_json::{Value, json};
use support::{booking::Booking, *};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{Activity, CallError, Client, Form, Tool, builder::ToolBuilder, use_webmcp_form};

fn traced(tool: ToolBuilder, trace: &Trace, gate: &Gate) -> Tool {
    let (trace, gate) = (trace.clone(), gate.clone());
    tool.input_schema(json!({"type": "object"})).execute(async move |input: Value, call| {
        let id = &input["id"];
        trace.note(format!("start {id}"));
        let _guard = DropGuard::new(format!("drop {id}"), |line| trace.note(line));
        for step in ["first", "second"] {
            let (trace, signal) = (trace.clone(), call.signal());
            call.on_cancel(move || {
                trace.note(format!("undo {step}, aborted: {}", signal.aborted()))
            });
        }
        if input["commit"] == true {
            call.commit();
        }
        gate.pass().await;
        trace.note(format!("end {id}, aborted: {}", call.signal().aborted()));
        Ok(())
    })
}

#[wasm_bindgen_test]
async fn a_running_call_is_dropped_and_rolled_back_and_a_queued_one_never_starts() {
    let (trace, gate) = (Trace::default(), Gate::new());
    let page = mount(html!(<Offers tool={traced(Tool::new("t", "T."), &trace, &gate)} />)).await;
    let mut calls = Vec::new();
    for id in 1..=3 {
        calls.push(page.start("t", json!({"id": id})).await);
    }
    calls.remove(1).cancel().await;
    assert_eq!((trace.take(), page.text(".running")), (vec!["start 1".into()], "1".into()));
    calls.remove(0).cancel().await;
    assert_eq!(
        trace.take(),
        ["drop 1", "undo second, aborted: true", "undo first, aborted: true", "start 3"]
    );
    assert_eq!(
        (page.text(".running"), page.text(".outcome")),
        ("1".into(), "Err(Cancelled)".into())
    );
    gate.open();
    calls.remove(0).outcome().await.unwrap();
    assert_eq!(trace.take(), ["end 3, aborted: false", "drop 3"]);
    assert_eq!((page.text(".running"), js_now("return seen.rejections")), ("0".into(), json!([])));
}

#[wasm_bindgen_test]
async fn a_call_dropped_at_once_leaves_nothing_behind() {
    let (trace, gate) = (Trace::default(), Gate::new());
    let page = mount(html!(<Offers tool={traced(Tool::new("t", "T."), &trace, &gate)} />)).await;
    drop(Client::new().call(&page.tool("t").await, json!({"id": 1})));
    page.until(|| page.text(".outcome") == "Err(Cancelled)").await;
    // Chromium starts the call before it passes on the cancellation.
    let trace = trace.take();
    assert!(
        trace.is_empty() || has_host() && trace.last().unwrap().starts_with("undo first"),
        "{trace:?}"
    );
    assert_eq!(page.text(".running"), "0");
}

#[wasm_bindgen_test]
async fn past_its_point_of_no_return_a_call_runs_to_its_end() {
    let (trace, gate) = (Trace::default(), Gate::new());
    let page = mount(html!(<Offers tool={traced(Tool::new("t", "T."), &trace, &gate)} />)).await;
    page.start("t", json!({"id": 1, "commit": true})).await.cancel().await;
    assert_eq!(page.text(".running"), "1");
    gate.open();
    page.until(|| page.text(".running") == "0").await;
    assert_eq!(trace.take(), ["start 1", "end 1, aborted: false", "drop 1"]);
}

#[wasm_bindgen_test]
async fn a_tool_can_be_cancelled_with_its_component() {
    let (trace, gate) = (Trace::default(), Gate::new());
    let page = mount(
        html!(<Offers tool={traced(Tool::new("t", "T.").cancel_on_unmount(), &trace, &gate)} />),
    )
    .await;
    let call = page.start("t", json!({"id": 1})).await;
    page.unmount().await;
    assert_eq!(call.outcome().await, Err(CallError::Cancelled));
    assert_eq!(trace.take().last().unwrap(), "undo first, aborted: true");
}

#[wasm_bindgen_test]
async fn interceptors_see_a_cancellation_and_keep_the_rollbacks() {
    let (trace, gate) = (Trace::default(), Gate::new());
    let page = mount(html!(<Offers tool={traced(Tool::new("t", "T."), &trace, &gate)} />)).await;
    let audit = trace.clone();
    let _outer = yew_webmcp::register_interceptor(async move |_, next| {
        let result = next.run().await;
        audit.note(format!("{:?}", result.clone().map_err(CallError::from_tool_error)));
        result
    });
    let _inner = yew_webmcp::register_interceptor(async move |call, next| {
        if call.arguments()["id"] == 2 {
            Gate::new().pass().await;
        }
        next.run().await
    });
    page.start("t", json!({"id": 1})).await.cancel().await;
    assert_eq!(trace.take()[3..], ["undo first, aborted: true", "Err(Cancelled)"]);
    page.start("t", json!({"id": 2})).await.cancel().await;
    assert_eq!(trace.take(), ["Err(Cancelled)"]);
}

#[wasm_bindgen_test]
async fn activity_is_reported() {
    let (trace, gate, activities) =
        (Trace::default(), Gate::new(), Rc::new(RefCell::new(Vec::new())));
    let page = mount(html!(<Offers tool={traced(Tool::new("t", "T."), &trace, &gate)} />)).await;
    let seen = activities.clone();
    let _watch = Client::new().watch_activity(move |activity| seen.borrow_mut().push(activity));
    page.start("t", ()).await.cancel().await;
    assert_eq!(
        activities.take(),
        [Activity::Activated("t".into()), Activity::Cancelled("t".into())]
    );
}

#[wasm_bindgen_test]
async fn a_cancelled_form_takes_the_agents_values_out() {
    let page = mount(html!(<Booking waits=true />)).await;
    page.fill("[name=guests]", "5").await;
    let call = page.start("book", json!({"guests": 2, "contact": {"name": "A"}})).await;
    page.fill("[name='contact.name']", "B").await;
    call.cancel().await;
    assert_eq!([page.value("[name=guests]"), page.value("[name='contact.name']")], ["5", "B"]);
    assert!(page.query("form.waiting").is_none());
}

#[wasm_bindgen_test]
async fn a_forms_handler_has_a_point_of_no_return_too() {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Order {
        commit: bool,
    }
    thread_local!(static GATE: Gate = Gate::new());
    #[component]
    fn Ordering() -> Html {
        let form = use_webmcp_form(Form::new(Tool::new("order", "Orders.")).submit(
            async |order: Order, call| {
                if order.commit {
                    call.commit();
                }
                GATE.with(Gate::clone).pass().await;
                Ok(())
            },
        ));
        let state = (form.is_submitting(), form.outcome().map(|outcome| outcome.is_ok()));
        html!(<form ref={form.node_ref()}><input name="commit" /><p>{ format!("{state:?}") }</p></form>)
    }
    let page = mount(html!(<Ordering />)).await;
    page.start("order", json!({"commit": false})).await.cancel().await;
    assert_eq!([page.value("input"), page.text("p")], ["", "(false, None)"]);
    page.start("order", json!({"commit": true})).await.cancel().await;
    assert_eq!([page.value("input"), page.text("p")], ["true", "(true, None)"]);
    GATE.with(Gate::open);
    page.until(|| page.text("p") == "(false, Some(true))").await;
}
