//! No tools.

use bench::cart;
use yew::prelude::*;

#[component]
fn App() -> Html {
    let cart = use_state(Vec::new);

    cart::view(cart)
}

fn main() {
    yew::Renderer::<App>::new().render();
}
