//! The outer page: it lists the tools that it can see, and calls them.

use yew::{platform::spawn_local, prelude::*};
use yew_webmcp::{
    Canceller, Client, ToolInfo, use_webmcp_client, use_webmcp_support, use_webmcp_tool,
};

use crate::{other_origin, whereabouts};

#[component]
pub fn Assistant() -> Html {
    use_webmcp_tool(whereabouts("the page"));
    let asks_frame = use_state(|| true);
    let client = use_webmcp_client(Client::new().from_origins(asks_frame.then(other_origin)));
    let is_supported = use_webmcp_support();
    // Every call since the last Cancel. Cancelling one that has ended does nothing.
    let (answer, calls) = (use_state(String::new), use_mut_ref(Vec::<Canceller>::new));

    let call = |tool: &ToolInfo| {
        let (client, tool, answer, calls) =
            (client.clone(), tool.clone(), answer.setter(), calls.clone());
        move |_| {
            let (call, answer) = (client.call(&tool, ()), answer.clone());
            calls.borrow_mut().push(call.canceller());
            answer.set("…".into());
            spawn_local(async move {
                answer.set(
                    call.await
                        .map_or_else(|error| error.to_string(), |reply| reply.as_str().into()),
                );
            });
        }
    };
    let cancel = {
        let calls = calls.clone();
        // The newest first, so that a waiting call does not get the turn of a cancelled one.
        move |_| calls.take().iter().rev().for_each(Canceller::cancel)
    };
    let toggle = {
        let asks_frame = asks_frame.clone();
        move |_| asks_frame.set(!*asks_frame)
    };
    html! {
        <>
            <h1>{ "Tools across frames" }</h1>
            if !is_supported {
                <p id="support" role="status">
                    { "This example needs WebMCP to reach the frame's tools, and this browser has none. In Chrome, turn on " }
                    <code>{ "chrome://flags/#enable-webmcp-testing" }</code>{ "." }
                </p>
            }
            <label><input type="checkbox" checked={*asks_frame} onchange={toggle} />{ " Ask for the tools of " }{ other_origin() }</label>
            <ul id="tools">
                for tool in client.tools() {
                    <li data-frame={tool.is_in_other_frame().to_string()}>
                        <button name={&tool.name} onclick={call(tool)}>{ &tool.name }</button>{ " from " }{ &tool.origin }
                    </li>
                }
            </ul>
            <p><button id="cancel" onclick={cancel}>{ "Cancel" }</button>{ " " }<output>{ &*answer }</output></p>
            <iframe title="Timer" src={format!("{}/#timer", other_origin())} allow="tools" />
        </>
    }
}
