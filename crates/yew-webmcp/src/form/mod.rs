//! Forms as tools.

mod builder;
mod controls;
mod declarative;
mod fill;
mod hook;
mod state;

pub use builder::{Form, FormBuilder};
pub use declarative::use_declarative_form;
pub use hook::{UseFormHandle, use_webmcp_form};

use crate::{CallError, Issue, Outcome, ToolError};

/// The issues that an outcome lists, if it is a refusal.
fn issues_of(outcome: &Outcome) -> Vec<Issue> {
    outcome.as_ref().err().map(|error| error.to_tool_error().issues()).unwrap_or_default()
}

/// Rewords the issues of secret fields for an agent, since a message can quote the value.
fn conceal(outcome: Outcome, is_secret: impl Fn(&Issue) -> bool) -> Outcome {
    let mut issues = issues_of(&outcome);
    if !issues.iter().any(&is_secret) {
        return outcome;
    }
    for issue in issues.iter_mut().filter(|issue| is_secret(issue)) {
        issue.message = "Only the person can fill in this field. Ask them to.".into();
    }
    Err(CallError::InvalidArguments(ToolError::invalid(issues)))
}
