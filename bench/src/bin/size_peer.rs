//! The same three tools, on webmcp-rs.

use std::future::ready;

use bench::cart::{self, Nothing};
use webmcp::{Tool, ToolResult};
use yew::prelude::*;

#[component]
fn App() -> Html {
    let cart = use_state(Vec::new);
    use_effect_with((), {
        let (adding, reading) = (cart.clone(), cart.clone());
        move |()| {
            let ok = |result| ready(Ok::<_, !>(result));
            let handles = [
                Tool::new("search")
                    .description("Searches.")
                    .register_typed(move |input| ok(ToolResult::json(&cart::search(&input)))),
                Tool::new("add")
                    .description("Adds.")
                    .register_typed(move |line| ok(ToolResult::json(&cart::add(&adding, line)))),
                Tool::new("get")
                    .description("Reads.")
                    .register_typed(move |_: Nothing| ok(ToolResult::json(&*reading))),
            ];
            move || drop(handles)
        }
    });
    cart::view(cart)
}

fn main() {
    yew::Renderer::<App>::new().render();
}
