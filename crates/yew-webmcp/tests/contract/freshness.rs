//! Calls see the newest render, and return with the page rendered.

use gloo_timers::future::TimeoutFuture;
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_router::prelude::*;
use yew_webmcp::{CallError, Tool, use_webmcp_tool, use_webmcp_tools};

use crate::support::*;

#[derive(Properties, PartialEq)]
struct CounterProps {
    #[prop_or_default]
    slow: bool,
}

#[component]
fn Counter(props: &CounterProps) -> Html {
    let (count, doubled) = (use_state(|| 0), use_state(|| 0));
    let (snapshot, set_doubled) = (*count, doubled.setter());
    use_effect_with(snapshot, move |count| set_doubled.set(count * 2));
    if props.slow {
        render_slowly();
    }
    let (setter, described, state) = (count.setter(), count.setter(), count.clone());
    use_webmcp_tools(vec![
        Tool::new("snapshot", "Adds one.").execute(async move |(), _| {
            setter.set(snapshot + 1);
            Ok(snapshot + 1)
        }),
        Tool::new("described", format!("Makes it {}.", snapshot + 1)).execute(
            async move |(), _| {
                described.set(snapshot + 1);
                Ok(snapshot + 1)
            },
        ),
        Tool::new("awaiting", "Adds one.").execute(async move |(), _| {
            let read = *state;
            TimeoutFuture::new(1).await;
            state.set(read + 1);
            Ok(read + 1)
        }),
        Tool::new("read", "Reads.").read_only().execute(async move |(), _| Ok(snapshot)),
        answering("even", ()).enabled(*doubled % 4 == 0),
    ]);
    html!(<p>{ format!("{} {}", *count, *doubled) }</p>)
}

#[wasm_bindgen_test]
async fn fifty_parallel_calls_keep_fifty_updates() {
    for (tool, slow) in
        [("snapshot", true), ("snapshot", false), ("awaiting", false), ("described", false)]
    {
        let page = mount(html!(<Counter {slow} />)).await;
        let outcomes = parallel(&page, &[(tool, ()); 50]).await;
        let replies: Value =
            outcomes.into_iter().map(|outcome| outcome.unwrap().to_value()).collect();
        assert_eq!(replies, (1..=50).collect::<Value>(), "{tool}");
        assert_eq!(page.text("p"), "50 100");
    }
}

#[wasm_bindgen_test]
async fn calls_of_different_tools_start_in_arrival_order() {
    let page = mount(html!(<Counter slow=true />)).await;
    let outcomes = parallel(
        &page,
        &["read", "snapshot", "snapshot", "read", "snapshot"].map(|name| (name, ())),
    )
    .await;
    let replies: Value = outcomes.into_iter().map(|outcome| outcome.unwrap().to_value()).collect();
    assert_eq!(replies, json!([0, 1, 2, 2, 3]));
}

#[wasm_bindgen_test]
async fn on_return_the_dom_the_effects_and_the_list_are_current() {
    let page = mount(html!(<Counter slow=true />)).await;
    for count in 1..=4 {
        page.call("snapshot", ()).await.unwrap();
        assert_eq!(page.text("p"), format!("{count} {}", count * 2));
        assert_eq!(page.tool_names().await.contains(&"even".into()), count % 2 == 0);
    }
}

#[wasm_bindgen_test]
async fn only_calls_that_change_things_wait_for_each_other() {
    let gate = Gate::new();
    let waiting = |builder: yew_webmcp::builder::ToolBuilder| {
        let gate = gate.clone();
        builder.execute(async move |(), _| {
            gate.pass().await;
            Ok(())
        })
    };
    let page = mount(html! {
        <>
            <Offers id="write" tool={waiting(Tool::new("write", "W."))} />
            <Offers id="read" tool={waiting(Tool::new("read", "R.").read_only())} />
            <Offers id="free" tool={waiting(Tool::new("free", "F.").concurrent())} />
        </>
    })
    .await;
    let mut calls = Vec::new();
    for name in ["write", "write", "read", "read", "free", "free"] {
        calls.push(page.start(name, ()).await);
    }
    let running = || ["write", "read", "free"].map(|id| page.text(&format!("#{id} .running")));
    assert_eq!(running(), ["1", "2", "2"]);
    gate.open();
    for call in calls {
        call.outcome().await.unwrap();
    }
    assert_eq!(running(), ["0"; 3]);
}

#[wasm_bindgen_test]
async fn three_parallel_checkouts_place_one_order() {
    #[component]
    fn Cart() -> Html {
        let orders = use_state(|| 0);
        let state = orders.clone();
        use_webmcp_tool(Tool::new("checkout", "Orders.").enabled(*orders == 0).execute(
            async move |(), _| {
                TimeoutFuture::new(1).await;
                state.set(*state + 1);
                Ok(())
            },
        ));
        render_slowly();
        html!(<p>{ *orders }</p>)
    }
    let page = mount(html!(<Cart />)).await;
    let outcomes = parallel(&page, &[("checkout", ()); 3]).await;
    assert!(outcomes[0].is_ok());
    assert_eq!(outcomes[1..], [Err(CallError::Gone), Err(CallError::Gone)]);
    assert_eq!(page.text("p"), "1");
}

#[derive(Clone, PartialEq, Routable)]
enum Route {
    #[not_found]
    #[at("/")]
    A,
    #[at("/b")]
    B,
}

#[component]
fn Leaves(props: &OffersProps) -> Html {
    let (navigator, here) = (use_navigator().unwrap(), props.id.clone().unwrap());
    let there = if here == "a" { Route::B } else { Route::A };
    use_webmcp_tool(Tool::new("leave", "Leaves.").execute(async move |(), _| {
        navigator.push(&there);
        Ok(here.to_string())
    }));
    render_slowly();
    html!(<><h1>{ props.id.clone() }</h1><Offers tool={props.tool.clone()} /></>)
}

#[wasm_bindgen_test]
async fn a_tool_can_navigate_away_from_itself() {
    let render = |route| {
        let id = if route == Route::A { "a" } else { "b" };
        html!(for id in [id] { <Leaves key={id} {id} tool={answering(format!("only_{id}"), ())} /> })
    };
    let page = mount(html!(<BrowserRouter><Switch<Route> {render} /></BrowserRouter>)).await;
    for (from, to) in [("a", "b"), ("b", "a"), ("a", "b")] {
        assert_eq!(page.call("leave", ()).await.unwrap().as_str(), from);
        assert_eq!(page.text("h1"), to);
        assert_eq!(page.tool_names().await, ["leave".into(), format!("only_{to}")]);
    }
    assert_eq!(js_now("return seen.warnings"), json!([]));
}

#[wasm_bindgen_test]
async fn a_crowd_that_waits_for_the_page_does_not_take_itself_for_a_render() {
    let (page, done) = (mount(html!(<Counter />)).await, std::rc::Rc::new(std::cell::Cell::new(0)));
    for done in vec![done.clone(); 20_000] {
        yew::platform::spawn_local(async move {
            yew_webmcp::settled().await;
            done.set(done.get() + 1);
        });
    }
    page.until(|| done.get() == 20_000).await;
}
