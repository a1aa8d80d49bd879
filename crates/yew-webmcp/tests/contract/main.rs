//! What holds with every host: Chromium's own WebMCP, each polyfill, ChatGPT's shim, and none.
#![cfg(target_arch = "wasm32")]

mod calls;
mod client;
mod confirm;
mod devtools;
mod forms;
mod freshness;
mod hosts;
mod inspector;
mod interceptors;
mod loading;
mod names;
mod registration;
mod scopes;
#[path = "../support/mod.rs"]
mod support;
mod turns;
