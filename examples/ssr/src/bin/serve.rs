#[cfg(not(target_arch = "wasm32"))]
#[tokio::main]
async fn main() -> std::io::Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
    println!("Serving http://127.0.0.1:8080");
    axum::serve(listener, ssr::server::router("dist".as_ref())?).await
}

#[cfg(target_arch = "wasm32")]
fn main() {}
