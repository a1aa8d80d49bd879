fn main() {
    yew::Renderer::<ssr::App>::new().hydrate();
}
