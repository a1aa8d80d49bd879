//! The part of `yew-webmcp` that knows the browser and nothing of Yew. Apps use it through
//! `yew-webmcp`.
//!
//! Each group of modules imports only the groups below it.

// Callers of the runtime.
mod client;
pub mod devtools;
mod direct;
mod interceptor;
mod registration;

// The page's one piece of global state, and the effects.
mod runtime;

// Plain state machines.
mod queue;
mod registry;

// Bindings, and every difference between hosts.
mod host;

mod tool;

mod late;
mod platform;
mod used;

pub use client::{Canceller, Client, PendingCall, Watch};
pub use interceptor::{InterceptedCall, Interception, Next};
pub use platform::{next_task, warn};
pub use registration::{Registration, ToolState};
pub use runtime::{
    Activity, Change, Framework, Loading, Owner, announce, is_supported, limit_listed_tools,
    out_of_turn, settled, to_response,
};
pub use tool::{
    Annotations, Call, DerivedInput, DerivedOutput, GivenInput, NoOutput, Progress,
    RegistrationError, Tool, ToolBuilder, ToolInfo, ToolInput, ToolOutput, ToolStatus,
};
pub use yew_webmcp_schema::{CallError, Outcome};
