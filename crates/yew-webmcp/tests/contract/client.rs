use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{CallError, Client, Tool, ToolError, register_tool, settled, use_webmcp_client};

use crate::support::*;

#[wasm_bindgen_test]
async fn the_hook_follows_the_list_with_one_fetch_for_a_burst() {
    #[component]
    fn Count(props: &OffersProps) -> Html {
        let client = use_webmcp_client(Client::new());
        props.statuses.note(client.tools().len());
        html!(<p>{ client.tools().len() }</p>)
    }
    let (counts, first) = (Trace::default(), answering("first", ()));
    let page = mount(
        html!(<><Count tool={first.clone()} statuses={counts.clone()} /><Offers tool={first} /></>),
    )
    .await;
    page.until(|| page.text("p") == "1").await;
    js_now("seen.listings = 0");
    let guards: Vec<_> = (0..100).map(|i| register_tool(answering(format!("t{i}"), ()))).collect();
    page.until(|| page.text("p") == "101").await;
    assert!(js_now("return seen.listings").as_u64().unwrap() <= 2);
    assert!(counts.take().iter().map(|count| count.parse::<u8>().unwrap()).is_sorted());
    drop(guards);
    page.until(|| page.text("p") == "1").await;
}

#[wasm_bindgen_test]
async fn calls_are_typed_and_their_failures_told_apart() {
    #[derive(Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
    struct Point {
        x: i32,
    }
    let gate = Gate::new();
    let waiting = gate.clone();
    let tool = Tool::new("flip", "Flips.").title("Flip").read_only().execute(
        async move |point: Point, _| match point.x {
            0 => Err(ToolError::new("Zero.")),
            1 => {
                waiting.pass().await;
                Ok(point)
            }
            x => Ok(Point { x: -x }),
        },
    );
    let (page, client) = (mount(html!(<Offers {tool} />)).await, Client::new());
    let flip = page.tool("flip").await;
    assert_eq!(
        (flip.title.as_deref(), flip.origin.as_str()),
        (Some("Flip"), js_now("return origin").as_str().unwrap())
    );
    assert_eq!(flip.input_schema["required"], json!(["x"]));
    assert_eq!(client.call(&flip, Point { x: 2 }).await.unwrap().parse(), Ok(Point { x: -2 }));
    assert_eq!(
        client.call(&flip, json!({"x": 0})).await,
        Err(CallError::Tool(ToolError::new("Zero.")))
    );
    let call = client.call(&flip, Point { x: 1 });
    call.canceller().cancel();
    assert_eq!(call.await, Err(CallError::Cancelled));
    gate.open();
    page.call("flip", Point { x: 1 }).await.unwrap();
    page.unmount().await;
    settled().await;
    assert_eq!(client.call(&flip, Point { x: 2 }).await, Err(CallError::Gone));
    assert_eq!(js_now("return seen.rejections"), json!([]));
}
