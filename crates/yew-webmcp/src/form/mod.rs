//! Forms as tools.

mod builder;
mod controls;
mod declarative;
mod fill;
mod hook;
mod schema;
mod secrets;
mod state;
mod values;

pub use builder::{Form, FormBuilder};
pub use declarative::use_declarative_form;
pub use hook::{UseFormHandle, use_webmcp_form};

use crate::{Issue, Outcome};

/// The issues that an outcome lists, if it is a refusal.
fn issues_of(outcome: &Outcome) -> Vec<Issue> {
    outcome.as_ref().err().map(|error| error.to_tool_error().issues()).unwrap_or_default()
}
