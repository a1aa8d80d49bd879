//! A tool: its definition, its handler, and what the handler knows of a call.

mod builder;
mod call;
mod definition;
mod handler;
mod info;
mod status;
mod typed;

pub use builder::ToolBuilder;
pub use call::{Call, Progress};
pub use definition::Annotations;
pub(crate) use definition::{Definition, Descriptor, InputSource, Overlap};
pub use handler::Tool;
pub(crate) use info::Entry;
pub use info::ToolInfo;
pub use status::{RegistrationError, ToolStatus};
pub use typed::{DerivedInput, DerivedOutput, GivenInput, NoOutput, ToolInput, ToolOutput};
