//! The chat renders on a server.
#![cfg(not(target_arch = "wasm32"))]

use yew::{LocalServerRenderer, prelude::*};
use yew_webmcp_assistant::{Assistant, STYLESHEET};

#[component]
fn App() -> Html {
    html!(<><style>{ STYLESHEET }</style><Assistant endpoint="/api/chat" model="default" /></>)
}

#[tokio::test]
async fn a_server_renders_the_form_and_the_styles() {
    let html = LocalServerRenderer::<App>::new().render().await;
    assert!(html.contains("<form") && html.contains("<textarea") && html.contains(STYLESHEET));
}
