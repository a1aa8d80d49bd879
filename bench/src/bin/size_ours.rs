//! Three typed tools.

use bench::cart;
use yew::prelude::*;
use yew_webmcp::use_webmcp_tool;

#[component]
fn App() -> Html {
    let cart = use_state(Vec::new);
    let [search, add, get] = cart::tools(&cart);
    use_webmcp_tool(search);
    use_webmcp_tool(add);
    use_webmcp_tool(get);
    cart::view(cart)
}

fn main() {
    yew::Renderer::<App>::new().render();
}
