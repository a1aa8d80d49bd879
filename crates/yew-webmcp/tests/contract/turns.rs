//! Calls that change things take turns across the page.

use std::{cell::Cell, rc::Rc};

use gloo_timers::future::TimeoutFuture;
use serde_json::Value;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{Client, Progress, Tool, builder::ToolBuilder, out_of_turn, use_webmcp_tool};

use crate::support::*;

#[wasm_bindgen_test]
async fn a_hundred_increments_over_two_tools_keep_their_order() {
    let count = Rc::new(Cell::new(0));
    let adding = |name: &'static str| {
        let count = count.clone();
        Tool::new(name, "Adds one.").execute(async move |(), _| {
            let read = count.get();
            TimeoutFuture::new(0).await;
            Ok(count.replace(read + 1))
        })
    };
    let page = mount(html!(<><Offers tool={adding("a")} /><Offers tool={adding("b")} /></>)).await;
    let outcomes = parallel(&page, &[[("a", ()), ("b", ())]; 50].concat()).await;
    let replies: Value = outcomes.into_iter().map(|outcome| outcome.unwrap().to_value()).collect();
    assert_eq!(replies, (0..100).collect::<Value>());
}

/// Notes its start and its end, and waits at `gate` between them, in or out of turn.
fn waiting(tool: ToolBuilder, name: &'static str, trace: &Trace, gate: &Gate, aside: bool) -> Tool {
    let (trace, gate) = (trace.clone(), gate.clone());
    tool.execute(async move |(), _| {
        trace.note(format!("{name} starts"));
        if aside {
            out_of_turn(gate.pass()).await
        } else {
            gate.pass().await
        }
        trace.note(format!("{name} ends"));
        Ok(())
    })
}

#[wasm_bindgen_test]
async fn a_remounted_tool_does_not_overlap_itself() {
    let (trace, gate) = (Trace::default(), Gate::new());
    let view = |key: &'static str| html!(for key in [key] { <Offers {key} tool={waiting(Tool::new("t", "T."), key, &trace, &gate, true)} /> });
    let page = mount(view("old")).await;
    let first = page.start("t", ()).await;
    page.render(view("new")).await;
    let second = page.start("t", ()).await;
    gate.open();
    assert!(first.outcome().await.is_ok() && second.outcome().await.is_ok());
    assert_eq!(trace.take(), ["old starts", "old ends", "new starts", "new ends"]);
}

#[wasm_bindgen_test]
async fn a_call_that_stepped_aside_goes_on_only_with_the_turn() {
    let (trace, person, server) = (Trace::default(), Gate::new(), Gate::new());
    let tools = [
        waiting(Tool::new("ask", "Asks."), "ask", &trace, &person, true),
        waiting(Tool::new("save", "Saves."), "save", &trace, &server, false),
        waiting(Tool::new("later", "Saves."), "later", &trace, &server, false),
        Tool::new("read", "Reads.").read_only().execute(async |(), _| Ok(())),
    ];
    let page = mount(html!(for tool in tools { <Offers {tool} /> })).await;
    let calls =
        [page.start("ask", ()).await, page.start("save", ()).await, page.start("later", ()).await];
    person.open();
    page.call("read", ()).await.unwrap();
    assert_eq!(trace.take(), ["ask starts", "save starts"]);
    server.open();
    for call in calls {
        call.outcome().await.unwrap();
    }
    assert_eq!(trace.take(), ["save ends", "ask ends", "later starts", "later ends"]);
}

#[wasm_bindgen_test]
async fn a_long_job_shows_its_progress_and_another_tool_can_stop_it() {
    #[component]
    fn Export(props: &OffersProps) -> Html {
        let progress = use_webmcp_tool(props.tool.clone()).progress();
        html!(<output>{ progress.map(Progress::fraction) }</output>)
    }
    let (half, stop) = (Gate::new(), Gate::new());
    let (halfway, stopped) = (half.clone(), stop.clone());
    let export = Tool::new("export", "Exports.").concurrent().execute(async move |(), call| {
        call.report(Progress::new(1, 4));
        halfway.pass().await;
        call.report(Progress::new(2, 4));
        stopped.pass().await;
        Ok(())
    });
    let stopper = Tool::new("stop", "Stops.").execute(async move |(), _| {
        stop.open();
        Ok(())
    });
    let page = mount(html!(<><Export tool={export} /><Offers tool={stopper} /></>)).await;
    let job = page.start("export", ()).await;
    assert_eq!(page.text("output"), "0.25");
    half.open();
    page.until(|| page.text("output") == "0.5").await;
    page.call("stop", ()).await.unwrap();
    job.outcome().await.unwrap();
    assert_eq!(page.text("output"), "");
}

#[wasm_bindgen_test]
async fn a_tool_can_await_several_changing_tools_at_once() {
    let outer = Tool::new("outer", "Calls two.").execute(async |(), _| {
        let tools = Client::new().tools().await?;
        let calls = tools[..2].iter().map(|tool| Client::new().call(tool, ()));
        Ok(futures_util::future::try_join_all(calls).await?)
    });
    let tools = [answering("a", 1), answering("b", 2), outer];
    let page = mount(html!(for tool in tools { <Offers {tool} /> })).await;
    assert_eq!(page.call("outer", ()).await.unwrap().as_str(), "[1,2]");
}
