//! What an agent sees of a tool, and what happens to what it sends: schemas, the checking and
//! repairing of arguments, replies and lints.
//!
//! Apps use this crate through `yew-webmcp`. It behaves alike in the browser and natively.

mod cause;
mod choices;
mod derive;
mod engine;
mod error;
mod input;
mod json;
pub mod lint;
mod outcome;
mod refinement;
mod reply;
mod rules;
mod text;
mod types;

pub use cause::TellAgent;
pub use choices::Choices;
pub use derive::{output_schema, walk as each_subschema};
pub use error::{Issue, SchemaError, ToolError};
pub use input::{InputSchema, Read, Repair, is_valid};
pub use json::{ReadError, Reader};
pub use outcome::{CallError, Declined, Outcome};
pub use refinement::Refinement;
pub use reply::Reply;
#[doc(hidden)]
pub use rules::marks;
pub use types::{InputType, OutputType};
