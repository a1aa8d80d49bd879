//! The part of `yew-webmcp` that knows the browser and nothing of Yew.
//!
//! A call enters in `host`, finds its tool in `registry`, and goes through `run` to the handler in
//! `tool`. Apps use this crate through `yew-webmcp`.

mod client;
pub mod devtools;
mod host;
mod registry;
mod run;
mod tool;

pub use client::{Activity, Canceller, Client, PendingCall, Watch};
pub use host::respond_to_form;
pub use registry::{
    Change, LoadingTools, Registration, RegistrationError, Renderer, ToolState, ToolStatus, settled,
};
pub use run::{Call, CallError, Outcome};
pub use tool::{
    Annotations, DerivedInput, DerivedOutput, GivenInput, NoOutput, Tool, ToolBuilder, ToolInfo,
    ToolInput, ToolOutput,
};

type LocalFuture<T> = std::pin::Pin<Box<dyn Future<Output = T>>>;

/// One copy of the executor's generic code serves every task.
fn spawn(task: LocalFuture<()>) {
    wasm_bindgen_futures::spawn_local(task);
}
