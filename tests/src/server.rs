//! Serves the apps that Trunk has built.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::Result;
use axum::{Router, http::HeaderValue, middleware::map_response, response::Response};
use tokio::net::TcpListener;
use tower_http::services::{ServeDir, ServeFile};

/// The shop's tests run a second time, on its split release build.
pub fn shop_is_split() -> bool {
    env::var_os("SPLIT_SHOP").is_some()
}

pub fn app_folder(name: &str) -> PathBuf {
    let name = if name == "shop" && shop_is_split() { "shop-split" } else { name };
    Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default())
        .join("../target/apps")
        .join(name)
}

/// A single-page app: unknown paths get its `index.html`.
pub fn app(name: &str) -> Router {
    let folder = app_folder(name);
    Router::new().fallback_service(
        ServeDir::new(&folder).fallback(ServeFile::new(folder.join("index.html"))),
    )
}

pub fn with_header(router: Router, name: &'static str, value: &str) -> Result<Router> {
    let value = HeaderValue::from_str(value)?;
    Ok(router.layer(map_response(move |mut response: Response| {
        response.headers_mut().insert(name, value.clone());
        async { response }
    })))
}

/// Serves until the test ends, and gives the origin.
pub async fn serve(router: Router) -> Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let origin = format!("http://{}", listener.local_addr()?);
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok(origin)
}
