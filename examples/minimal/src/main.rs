use schemars::JsonSchema;
use serde::Deserialize;
use yew::prelude::*;
use yew_webmcp::{Tool, use_webmcp_tool};

#[derive(Deserialize, JsonSchema)]
struct Add {
    /// How much to add.
    #[schemars(range(min = 1, max = 10))]
    amount: u32,
}

#[component]
fn Counter() -> Html {
    let count = use_state(|| 0);
    let state = count.clone();
    let add = Tool::new("add", "Adds to the counter.").execute(async move |input: Add, _call| {
        state.set(*state + input.amount);
        Ok(*state)
    });
    use_webmcp_tool(add);
    html!(<p>{ *count }</p>)
}

fn main() {
    yew::Renderer::<Counter>::new().render();
}
