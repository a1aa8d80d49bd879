fn main() {
    yew::Renderer::<shop::App>::new().render();
}
