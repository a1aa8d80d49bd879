use std::{assert_matches, cell::RefCell, rc::Rc};

use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{
    CallError, Client, Outcome, Tool,
    devtools::{CallControl, CallId, Event, Observer, declared_tools, observe},
};

use crate::support::*;

struct Heard {
    events: Rc<RefCell<Vec<Event>>>,
    _observer: Observer,
}

impl Heard {
    fn new() -> Self {
        let events = Rc::new(RefCell::new(Vec::new()));
        let kept = events.clone();
        Self { events, _observer: observe(move |event| kept.borrow_mut().push(event.clone())) }
    }

    fn last_control(&self) -> Option<CallControl> {
        self.events.borrow().iter().rev().find_map(|event| match event {
            Event::CallArrived { control, .. } => Some(control.clone()),
            _ => None,
        })
    }

    fn outcome(&self, wanted: CallId) -> Option<Outcome> {
        self.events.borrow().iter().find_map(|event| match event {
            Event::CallEnded { id, outcome, .. } if *id == wanted => Some(outcome.clone()),
            _ => None,
        })
    }
}

#[wasm_bindgen_test]
async fn a_version_tells_a_new_description_from_a_new_owner() {
    let offers = |key: u8, description: &'static str| {
        let tool = Tool::new("read", description).execute(async |(), _| Ok(()));
        html!(for key in [key] { <Offers {key} tool={tool.clone()} /> })
    };
    let page = mount(offers(1, "One.")).await;
    let first = declared_tools().remove(0);
    page.render(offers(1, "Two.")).await;
    let described = declared_tools().remove(0).version;
    assert!(described.is_same_tool(&first.version) && described != first.version);
    page.render(offers(2, "One.")).await;
    assert!(!declared_tools()[0].version.is_same_tool(&first.version));
    assert_eq!(first.start("{}").unwrap_err(), CallError::Gone);
}

#[wasm_bindgen_test]
async fn a_declared_tool_gets_the_exact_text() {
    let (page, heard) = (mount(html!(<Offers tool={answering("ask", 1)} />)).await, Heard::new());
    let sent = r#"{"n": 12345678901234567890123}"#;
    let started = declared_tools()[0].start(sent).unwrap();
    page.until(|| heard.outcome(started).is_some()).await;
    assert!(heard.events.borrow().iter().any(|event| matches!(
        event,
        Event::CallArrived { id, arguments, .. } if *id == started && arguments == sent
    )));
}

#[wasm_bindgen_test]
async fn the_client_takes_json_text_and_refuses_other_text() {
    let tool = Tool::new("echo", "Echoes.")
        .input_schema(json!({"type": "object"}))
        .execute(async |input: Value, _| Ok(input));
    let page = mount(html!(<Offers {tool} />)).await;
    let (client, tool) = (Client::new(), page.tool("echo").await);
    assert_eq!(client.call_json(&tool, r#"{"a": 1}"#).await.unwrap().as_str(), r#"{"a":1}"#);
    assert_matches!(client.call_json(&tool, "{").await, Err(CallError::InvalidArguments(_)));
}

#[wasm_bindgen_test]
async fn an_observer_cancels_a_call_until_it_commits() {
    for commits in [false, true] {
        let gate = Gate::new();
        let waiting = gate.clone();
        let tool = Tool::new("slow", "Waits.").execute(async move |(), call| {
            if commits {
                call.commit();
            }
            waiting.pass().await;
            Ok(())
        });
        let (page, heard) = (mount(html!(<Offers {tool} />)).await, Heard::new());
        let call = page.start("slow", ()).await;
        assert_eq!(heard.last_control().unwrap().cancel(), !commits);
        gate.open();
        assert_eq!(call.outcome().await.err(), (!commits).then_some(CallError::Cancelled));
    }
}
