//! What an agent sees of a tool, and what happens to what it sends: schemas, the checking and
//! repairing of arguments, replies and lints.
//!
//! Apps use this crate through `yew-webmcp`. It behaves alike in the browser and natively.

mod derive;
mod engine;
mod error;
mod input;
mod json;
pub mod lint;
mod reply;
mod rules;
mod text;

pub use derive::output_schema;
pub use error::{Issue, SchemaError, ToolError};
pub use input::{InputSchema, Repair, is_valid};
pub use reply::Reply;
