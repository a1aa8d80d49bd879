//! What holds with every host: Chromium's own WebMCP, the polyfill, early or late, and none.
#![cfg(target_arch = "wasm32")]

mod calls;
mod client;
mod confirm;
mod forms;
mod freshness;
mod inspector;
mod names;
mod registration;
mod scopes;
#[path = "../support/mod.rs"]
mod support;
