//! Three more typed tools, each with an input type of its own.

use bench::cart;
use schemars::JsonSchema;
use serde::Deserialize;
use yew::prelude::*;
use yew_webmcp::{Tool, use_webmcp_tool};

#[derive(Deserialize, JsonSchema)]
struct Remove {
    /// The product to remove.
    id: String,
    /// Whether to remove all of it.
    all: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Ship {
    /// Where to send it.
    address: String,
    /// How long it may take.
    days: u8,
}

#[derive(Deserialize, JsonSchema)]
struct Coupon {
    /// The code on the coupon.
    #[schemars(length(max = 8))]
    code: String,
    /// The line to apply it to.
    line: u32,
}

#[component]
fn App() -> Html {
    let cart = use_state(Vec::new);
    let [search, add, get] = cart::tools(&cart);
    use_webmcp_tool(search);
    use_webmcp_tool(add);
    use_webmcp_tool(get);
    use_webmcp_tool(
        Tool::new("remove", "Removes.")
            .execute(async |input: Remove, _| Ok(input.all.is_some() && input.id.is_empty())),
    );
    use_webmcp_tool(
        Tool::new("ship", "Ships.").execute(async |input: Ship, _| Ok((input.address, input.days))),
    );
    use_webmcp_tool(
        Tool::new("coupon", "Applies a coupon.")
            .execute(async |input: Coupon, _| Ok((input.code, input.line))),
    );
    cart::view(cart)
}

fn main() {
    yew::Renderer::<App>::new().render();
}
