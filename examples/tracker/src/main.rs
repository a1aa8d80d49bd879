//! The app in a browser, and its server anywhere else.

#[cfg(target_arch = "wasm32")]
fn main() {
    yew::Renderer::<tracker::app::App>::new().render();
}

#[cfg(not(target_arch = "wasm32"))]
#[tokio::main]
async fn main() -> anyhow::Result<()> {
    use anyhow::Context;
    use tracker::server::{Provider, router};

    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().context("start the tracker with `cargo xtask tracker`")?;
    let port = arguments.next().map_or(Ok(8081), |port| port.parse()).context("not a port")?;
    let router = router(folder.as_ref(), Provider::from_env()?)?;
    let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await?;
    println!("The tracker is at http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, router).await?)
}
