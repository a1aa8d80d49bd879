//! Keeps what the person typed into private fields out of an agent's replies: an issue's message can
//! quote the value.

use super::{
    controls::Fields,
    values::{is_within, pointer},
};
use crate::{CallError, Issue, Outcome, ToolError};

pub(super) struct Secrets {
    private: Vec<&'static str>,
    /// Of the private controls, and of password controls.
    pointers: Vec<String>,
}

impl Secrets {
    pub fn of(fields: &Fields, private: &[&'static str]) -> Self {
        let secret = fields.values().filter(|field| {
            field.is_password() || field.name.split('.').any(|part| private.contains(&part))
        });
        Self {
            private: private.to_vec(),
            pointers: secret.map(|field| pointer(&field.name)).collect(),
        }
    }

    /// What to tell an agent in place of `issue`, if it must not see it.
    fn replacement(&self, issue: &Issue, error: &CallError) -> Option<&'static str> {
        let mut pointers = self.pointers.iter();
        if issue.path.split('/').any(|part| self.private.contains(&part)) {
            Some("Only the person can fill in this field. Ask them to.")
        } else if pointers.clone().any(|secret| is_within(&issue.path, secret)) {
            Some("This password was refused.")
        } else {
            // Inside a tagged or flattened value, serde blames the whole for a fault in one field.
            let holds_secret = pointers.any(|secret| is_within(secret, &issue.path));
            (holds_secret && matches!(error, CallError::InvalidArguments(_))).then_some("Something here was refused, perhaps a private field. Ask the person to check the form.")
        }
    }

    /// The issues that an agent may see.
    pub fn open_issues(&self, error: &Option<CallError>) -> Vec<Issue> {
        let Some(error) = error else { return Vec::new() };
        error
            .to_tool_error()
            .issues()
            .into_iter()
            .filter(|issue| self.replacement(issue, error).is_none())
            .collect()
    }

    pub fn conceal(&self, outcome: Outcome) -> Outcome {
        outcome.map_err(|error| {
            let (mut issues, mut concealed) = (error.to_tool_error().issues(), false);
            for issue in &mut issues {
                if let Some(message) = self.replacement(issue, &error) {
                    (issue.message, concealed) = (message.into(), true);
                }
            }
            if concealed { CallError::InvalidArguments(ToolError::invalid(issues)) } else { error }
        })
    }
}
