use shop::{App, AppProps};

fn main() {
    yew::Renderer::<App>::with_props(AppProps { is_saved: true }).render();
}
