//! What holds outside a browser: direct calls and servers.
#![cfg(not(target_arch = "wasm32"))]

use std::assert_matches;

use serde_json::json;
use yew::prelude::*;
use yew_webmcp::*;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Order {
    #[schemars(range(max = 10))]
    quantity: u32,
}

fn order() -> Tool {
    Tool::new("order", "Orders.").execute(async |order: Order, call| {
        let _passed_on = call.signal();
        call.commit();
        Ok(order.quantity)
    })
}

#[tokio::test]
async fn a_tool_can_be_called_directly() {
    assert_eq!(order().call(json!({"Quantity": "5"})).await.unwrap().to_value(), 5);
    assert_matches!(
        order().call(json!({"quantity": 99})).await,
        Err(CallError::InvalidArguments(_))
    );
    assert_eq!(order().enabled(false).call(json!({"quantity": 1})).await, Err(CallError::Gone));
}

#[tokio::test]
async fn every_hook_renders_on_a_server() {
    #[component]
    fn App() -> Html {
        let (tool, list) = (use_webmcp_tool(order()), use_webmcp_tools(vec![order()]));
        let (client, confirm) = (use_webmcp_client(Client::new()), use_confirm());
        let form =
            use_webmcp_form(Form::new(Tool::new("form", "F.")).submit(async |_: Order, _| Ok(())));
        let onsubmit = use_declarative_form(async |_: Order, _| Ok(()));
        use_webmcp_activity(drop);
        let statuses = [
            tool.status(),
            list.get("order").unwrap().status(),
            register_tool(order()).status(),
            form.tool().status(),
        ];
        html! {
            <form {onsubmit}>
                { format!("{statuses:?} {}", client.tools().len()) }
                <ConfirmDialog {confirm} /><WaitForTools /><yew_webmcp_inspector::Inspector />
            </form>
        }
    }
    let html = yew::LocalServerRenderer::<App>::new().hydratable(false).render();
    assert_eq!(
        tokio::task::LocalSet::new().run_until(html).await,
        "<form>[Unsupported, Unsupported, Unsupported, Unsupported] 0</form>"
    );
}
