//! Pages that load, and pages that never stop rendering.

use std::{cell::RefCell, rc::Rc};

use gloo_timers::{callback::Interval, future::TimeoutFuture};
use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::{platform::spawn_local, prelude::*, suspense::use_future_with};
use yew_webmcp::{Tool, WaitForTools, use_webmcp_tool};

use crate::support::*;

thread_local!(static SERVER: RefCell<Gate> = RefCell::new(Gate::new()));

/// Holds up each fetch from now on, until the result is opened.
fn slow_server() -> Gate {
    SERVER.set(Gate::new());
    SERVER.with_borrow(Gate::clone)
}

#[derive(Properties, PartialEq)]
struct TicketProps {
    id: u8,
}

#[component]
fn Ticket(&TicketProps { id }: &TicketProps) -> HtmlResult {
    let loaded = *use_future_with(id, async |id| {
        SERVER.with_borrow(Gate::clone).pass().await;
        *id
    })?;
    use_webmcp_tool(answering("patch", loaded));
    use_webmcp_tool(Tool::new("read", "Reads.").read_only().execute(async move |(), _| Ok(loaded)));
    use_webmcp_tool(answering(format!("only_{loaded}"), ()));
    Ok(html!(<h1>{ loaded }</h1>))
}

/// Its tool is in a child, which Yew does not suspend.
#[component]
fn Parent(&TicketProps { id }: &TicketProps) -> HtmlResult {
    let loaded = *use_future_with(id, async |id| {
        SERVER.with_borrow(Gate::clone).pass().await;
        *id
    })?;
    Ok(html!(<Offers tool={answering("child", loaded)} />))
}

#[derive(Properties, PartialEq)]
struct AppProps {
    announces: bool,
}

#[component]
fn App(props: &AppProps) -> Html {
    let id = use_state(|| 1);
    let state = id.clone();
    use_webmcp_tool(Tool::new("next", "Opens the next.").execute(async move |(), _| {
        state.set(*state + 1);
        Ok(())
    }));
    match props.announces {
        true => {
            html!(<yew_webmcp::Suspense><Ticket id={*id} /><Parent id={*id} /></yew_webmcp::Suspense>)
        }
        false => html!(<Suspense><Ticket id={*id} /></Suspense>),
    }
}

async fn first_ticket(announces: bool) -> yew_webmcp_testing::Page {
    slow_server().open();
    let page = mount(html!(<App {announces} />)).await;
    page.until(|| page.query("h1").is_some()).await;
    page
}

#[wasm_bindgen_test]
async fn a_suspended_component_never_runs_its_old_handler() {
    let page = first_ticket(false).await;
    let server = slow_server();
    page.call("next", ()).await.unwrap();
    let calls = [page.start("patch", ()).await, page.start("read", ()).await];
    let outdated = page.start("only_1", ()).await;
    server.open();
    for call in calls {
        assert_eq!(call.outcome().await.unwrap().to_value(), 2);
    }
    assert_eq!(outdated.outcome().await, Err(yew_webmcp::CallError::Gone));
}

#[wasm_bindgen_test]
async fn the_call_that_causes_loading_returns_with_the_page_and_its_tools() {
    let page = first_ticket(true).await;
    let server = slow_server();
    let (next, child) = (page.start("next", ()).await, page.start("child", ()).await);
    assert!(page.query("h1").is_none());
    server.open();
    next.outcome().await.unwrap();
    assert_eq!(page.text("h1"), "2");
    assert!(page.tool_names().await.contains(&"only_2".into()));
    assert_eq!(child.outcome().await.unwrap().to_value(), 2);
}

#[wasm_bindgen_test]
async fn a_loading_flag_holds_calls_too() {
    #[component]
    fn List() -> Html {
        let (rows, loading) = (use_state(|| 0), use_state(|| false));
        let (set_rows, set_loading, shown) = (rows.setter(), loading.setter(), *rows);
        use_webmcp_tool(Tool::new("more", "Loads more.").execute(async move |(), _| {
            set_loading.set(true);
            let (set_rows, set_loading) = (set_rows.clone(), set_loading.clone());
            spawn_local(async move {
                TimeoutFuture::new(20).await;
                set_rows.set(shown + 1);
                set_loading.set(false);
            });
            Ok(shown)
        }));
        html!(if *loading { <WaitForTools /> } else { <p>{ shown }</p> })
    }
    let page = mount(html!(<List />)).await;
    let outcomes = parallel(&page, &[("more", ()); 3]).await;
    let replies: Value = outcomes.into_iter().map(|outcome| outcome.unwrap().to_value()).collect();
    assert_eq!((replies, page.text("p")), (json!([0, 1, 2]), "3".into()));
}

#[derive(Properties, PartialEq)]
struct RestlessProps {
    by_timer: bool,
}

/// Redraws slowly on each frame, or on a timer, which keeps Yew from running any effect.
#[component]
fn Restless(&RestlessProps { by_timer }: &RestlessProps) -> Html {
    let redraw = use_force_update();
    use_effect_with((), move |()| {
        let (alive, on_tick) = (Rc::new(()), redraw.clone());
        let timer = by_timer.then(|| Interval::new(16, move || on_tick.force_update()));
        let weak = Rc::downgrade(&alive);
        spawn_local(async move {
            while !by_timer && weak.strong_count() > 0 {
                js("await new Promise(requestAnimationFrame)").await;
                redraw.force_update();
            }
        });
        move || drop((alive, timer))
    });
    render_slowly();
    Html::default()
}

#[wasm_bindgen_test]
async fn a_page_that_keeps_rendering_is_not_stuck() {
    #[component]
    fn Counter() -> Html {
        let count = use_state(|| 0);
        let (snapshot, setter) = (*count, count.setter());
        use_webmcp_tool(Tool::new("add", "Adds one.").execute(async move |(), _| {
            setter.set(snapshot + 1);
            Ok(())
        }));
        html!(<p>{ snapshot }</p>)
    }
    for by_timer in [false, true] {
        let page = mount(html!(<><Counter /><Restless {by_timer} /></>)).await;
        assert!(parallel(&page, &[("add", ()); 3]).await.iter().all(Result::is_ok));
        for count in ["4", "5"] {
            page.call("add", ()).await.unwrap();
            assert_eq!(page.text("p"), count);
        }
    }
}

#[wasm_bindgen_test]
async fn a_long_chain_of_slow_effects_is_waited_for() {
    #[component]
    fn Chain() -> Html {
        let step = use_state(|| 0);
        let (start, next) = (step.setter(), step.setter());
        use_effect_with(*step, move |&step| {
            if (1..40).contains(&step) {
                next.set(step + 1);
            }
        });
        use_webmcp_tool(Tool::new("start", "Starts.").execute(async move |(), _| {
            start.set(1);
            Ok(())
        }));
        render_slowly();
        html!(<p>{ *step }</p>)
    }
    let page = mount(html!(<Chain />)).await;
    page.call("start", ()).await.unwrap();
    assert_eq!(page.text("p"), "40");
}

#[wasm_bindgen_test]
async fn a_tool_that_changes_with_its_own_status_does_not_hang_the_page() {
    #[component]
    fn Fickle() -> Html {
        let renders = use_mut_ref(|| 0);
        *renders.borrow_mut() += 1;
        let tool = Tool::new("fickle", format!("Render {}.", renders.borrow()));
        let status = use_webmcp_tool(tool.execute(async |(), _| Ok(()))).status();
        html!({ format!("{status:?}") })
    }
    let page = mount(html!(<Offers tool={answering("steady", 1)} />)).await;
    page.render(html!(<><Offers tool={answering("steady", 1)} /><Fickle /></>)).await;
    assert_eq!(page.call("steady", ()).await.unwrap().to_value(), 1);
}
