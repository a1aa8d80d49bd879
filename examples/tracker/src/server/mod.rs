//! The API, and the built app.

mod auth;
mod chat;
mod error;
mod tickets;

use std::{collections::HashMap, path::Path, sync::Arc};

use axum::{
    Router,
    middleware::{from_fn, from_fn_with_state},
    routing::{get, post},
};
use rusqlite::Connection;
use tokio::sync::Mutex;
use tower_http::services::{ServeDir, ServeFile};

pub use chat::Provider;

struct Server {
    database: Mutex<Connection>,
    /// Each signed-in handle, by its cookie.
    sessions: Mutex<HashMap<String, String>>,
    provider: Option<Provider>,
}

type State = axum::extract::State<Arc<Server>>;

/// Serves the app in `folder`, with a fresh database in memory.
pub fn router(folder: &Path, provider: Option<Provider>) -> anyhow::Result<Router> {
    let database = Connection::open_in_memory()?;
    database.execute_batch(include_str!("seed.sql"))?;
    let server =
        Arc::new(Server { database: database.into(), sessions: Mutex::default(), provider });
    Ok(Router::new()
        .route("/api/session", get(auth::session).delete(auth::sign_out))
        .route("/api/tickets", get(tickets::search))
        .route("/api/tickets/{id}", get(tickets::get).patch(tickets::patch))
        .route("/api/export", get(tickets::export))
        .route("/api/chat", post(chat::forward))
        .route_layer(from_fn_with_state(server.clone(), auth::require_session))
        .route("/api/sign-in", post(auth::sign_in))
        .fallback_service(ServeDir::new(folder).fallback(ServeFile::new(folder.join("index.html"))))
        .layer(from_fn(auth::require_loopback))
        .with_state(server))
}
