//! Serves Trunk's output, with the app already rendered into its page.

use std::{fs, io, path::Path};

use axum::{Router, response::Html, routing::get};
use tower_http::services::ServeDir;

pub fn router(dist: &Path) -> io::Result<Router> {
    let template = fs::read_to_string(dist.join("index.html"))?;
    let page = async move || {
        let app = yew::ServerRenderer::<crate::App>::new().render().await;
        Html(template.replacen("<body>", &format!("<body>{app}"), 1))
    };
    Ok(Router::new().route("/", get(page)).fallback_service(ServeDir::new(dist)))
}
