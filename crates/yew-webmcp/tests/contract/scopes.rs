use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{Tool, register_tool, settled, use_webmcp_tools};

use crate::support::*;

#[derive(Properties, PartialEq)]
struct ListProps {
    tools: Vec<Tool>,
}

#[component]
fn List(props: &ListProps) -> Html {
    let tools = use_webmcp_tools(props.tools.clone());
    html!(<p>{ tools.iter().map(|(name, tool)| format!("{name}={:?} ", tool.status())).collect::<String>() }</p>)
}

#[wasm_bindgen_test]
async fn only_changed_entries_of_a_list_touch_the_browser() {
    let page = mount(
        html!(<List tools={vec![answering("a", 1), answering("b", 1), answering("c", 1)]} />),
    )
    .await;
    js_now("seen.registered = []");
    let tools = vec![
        answering("d", 2),
        answering("c", 2),
        answering("a", 2).enabled(false),
        answering("c", 3),
    ];
    page.render(html!(<List {tools} />)).await;
    assert_eq!(page.tool_names().await, ["c", "d"]);
    assert_eq!(page.call("c", ()).await.unwrap().to_value(), 2);
    assert_eq!(registrations(), if has_host() { json!(["d"]) } else { json!([]) });
    let [on, off, taken] = ["Registered", "Disabled", "Failed(DuplicateName)"].map(shown);
    assert_eq!(page.text("p"), format!("d={on} c={on} a={off} c={taken} "));
}

#[wasm_bindgen_test]
async fn a_guard_registers_until_it_is_dropped() {
    let (page, changes) = (mount(Html::default()).await, Trace::default());
    let (guard, changed) = (register_tool(answering("a", 1)), changes.clone());
    guard.on_change(Callback::from(move |()| changed.note("change")));
    settled().await;
    assert_eq!(format!("{:?}", guard.status()), shown("Registered"));
    guard.set(answering("a", 2));
    assert_eq!(Some(page.call("a", ()).await), guard.last_outcome());
    assert_eq!((guard.last_outcome().unwrap().unwrap().to_value(), guard.running()), (json!(2), 0));
    assert!(!changes.take().is_empty());
    drop(guard);
    settled().await;
    assert!(page.tools().await.is_empty());
}
