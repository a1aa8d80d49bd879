//! The WebMCP host: a browser's own API, a polyfill or an agent's shim. Every difference between
//! hosts is here. All that a host must have is `registerTool`.

mod bindings;
mod consumer;
mod context;
mod exchange;

pub(crate) use consumer::Rejection;
pub(crate) use context::{Host, announce_ready, entry_overhead};
pub(crate) use exchange::{Execute, Incoming, respond};
