//! Which fields agents may not fill or hear of. An issue's message can quote a field's value.

use std::collections::BTreeSet;

use super::{
    field::Fields,
    names::{concerns, is_within, pointer},
    review::{self, Fault, Source},
};
use crate::{CallError, Issue, Outcome, ToolError};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Privacy {
    pub private: Vec<&'static str>,
    /// The passwords that agents may fill.
    pub public: Vec<&'static str>,
    pub are_passwords_public: bool,
    /// Each name that a password control has ever had here, since a password can be shown as text.
    pub passwords: BTreeSet<String>,
}

/// Whether `listed` is the field at `path`, or around it, at any depth.
fn covers(listed: &str, path: &str) -> bool {
    format!("{path}/").contains(&(pointer(listed) + "/"))
}

impl Privacy {
    pub fn learn(&mut self, fields: &Fields) {
        let passwords = fields.iter().filter(|field| field.is_password());
        self.passwords.extend(passwords.map(|field| field.name.clone()));
    }

    pub fn private_passwords(&self) -> impl Iterator<Item = &String> {
        let is_public =
            |name: &str| self.public.iter().any(|listed| covers(listed, &pointer(name)));
        self.passwords.iter().filter(move |name| !self.are_passwords_public && !is_public(name))
    }

    /// Whether only the person may fill the field at `path`.
    pub fn is_private(&self, path: &str) -> bool {
        self.private.iter().any(|listed| covers(listed, path))
            || self.private_passwords().any(|name| concerns(path, name))
    }

    /// Whether the value at `path` is never repeated to an agent.
    pub fn is_secret(&self, path: &str) -> bool {
        self.is_private(path) || self.passwords.iter().any(|name| concerns(path, name))
    }

    /// What to tell an agent in place of this fault's message, if it must not see that.
    pub fn replacement(
        &self,
        Fault { source, issue }: &Fault,
        fields: &Fields,
    ) -> Option<&'static str> {
        let mut paths = fields.iter().map(|field| pointer(&field.name));
        if self.is_private(&issue.path) {
            Some("Only the person can fill in this field. Ask them to.")
        } else if self.is_secret(&issue.path) {
            Some("This password was refused.")
        } else {
            // Inside a tagged or flattened value, serde blames the whole for a fault in one field.
            (*source == Source::Type && paths.any(|path| is_within(&path, &issue.path) && self.is_secret(&path)))
                .then_some("Something here was refused, perhaps a private field. Ask the person to check the form.")
        }
    }

    /// The issues of `faults` as an agent may see them.
    pub fn issues(&self, faults: &[Fault], fields: &Fields) -> Vec<Issue> {
        let mut issues = Vec::new();
        for fault in faults {
            let message = self.replacement(fault, fields).unwrap_or(&fault.issue.message);
            let issue = Issue::new(&fault.issue.path, message);
            if !issues.contains(&issue) {
                issues.push(issue);
            }
        }
        issues
    }

    /// The handler's outcome as an agent may see it.
    pub fn conceal(&self, outcome: Outcome, fields: &Fields) -> Outcome {
        outcome.map_err(|error| {
            let issues = error.to_tool_error().issues();
            let faults: Vec<_> = review::faults(Source::Handler, issues.clone()).collect();
            match self.issues(&faults, fields) {
                open if open == issues => error,
                open => CallError::InvalidArguments(ToolError::invalid(open)),
            }
        })
    }
}
