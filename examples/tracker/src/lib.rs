//! A ticket tracker with a router, a store and a server. Start reading at [`app`].

pub mod app;
#[cfg(not(target_arch = "wasm32"))]
pub mod server;
mod types;
