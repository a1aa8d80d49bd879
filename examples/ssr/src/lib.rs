//! One component, rendered on a server and hydrated in the browser, where its tool registers.
//!
//! ```sh
//! trunk build examples/ssr/index.html
//! cargo run --package ssr --bin serve
//! ```

#[cfg(not(target_arch = "wasm32"))]
pub mod server;

use schemars::JsonSchema;
use serde::Deserialize;
use yew::prelude::*;
use yew_webmcp::{Tool, use_webmcp_tool};

#[derive(Deserialize, JsonSchema)]
struct Note {
    /// What to remember.
    text: String,
}

#[component]
pub fn App() -> Html {
    let notes = use_state(|| vec!["Rendered on the server.".to_owned()]);
    let state = notes.clone();
    let tool = use_webmcp_tool(Tool::new("add_note", "Adds a note to the list.").execute(
        async move |note: Note, _call| {
            state.set(state.iter().cloned().chain([note.text]).collect());
            Ok(())
        },
    ));
    html! {
        <>
            <p id="status">{ format!("{:?}", tool.status()) }</p>
            <ul>for note in notes.iter() { <li>{ note }</li> }</ul>
        </>
    }
}
