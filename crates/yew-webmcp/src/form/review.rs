//! Everything that is wrong with what a form holds.

use serde_json::Value;

use super::{
    control::{Control, Kind},
    field::Fields,
    handler::Handler,
    names::{concerns, lookup, pointer},
    shape::Shape,
    wording::explain,
};
use crate::{CallError, Issue, ToolError};

/// Who objects.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Markup,
    Type,
    Rule,
    Handler,
}

#[derive(Clone, PartialEq)]
pub(super) struct Fault {
    pub source: Source,
    pub issue: Issue,
}

pub(super) fn faults(source: Source, issues: Vec<Issue>) -> impl Iterator<Item = Fault> {
    issues.into_iter().map(move |issue| Fault { source, issue })
}

pub(super) fn refusal(issues: impl IntoIterator<Item = Issue>) -> CallError {
    CallError::InvalidArguments(ToolError::invalid(issues.into_iter().collect()))
}

/// A form's values, and their faults in the words that an agent gets.
pub(super) struct Review {
    pub fields: Fields,
    pub shape: Shape,
    pub values: Value,
    pub faults: Vec<Fault>,
}

impl Review {
    /// `sent` is what an agent has filled in. It fails if the form's own rules panic.
    pub async fn of(
        fields: Fields,
        shape: Shape,
        handler: &Handler,
        sent: Option<&Value>,
    ) -> Result<Self, CallError> {
        let (values, mut found) = (shape.values(&fields, &|_| true), Vec::new());
        for field in fields.iter().filter(|_| fields.validates) {
            let was_sent = sent.is_some_and(|sent| lookup(sent, &field.name).is_some());
            let typed = field
                .controls
                .iter()
                .filter(|c| was_sent && c.kind == Kind::Text && c.is_editable());
            let objections = [
                field.controls.iter().find_map(Control::objection),
                typed.filter_map(Control::length_objection).next(),
            ];
            let issues =
                objections.into_iter().flatten().map(|m| Issue::new(pointer(&field.name), m));
            found.extend(faults(Source::Markup, issues.collect()));
        }
        match handler.validate(&shape, &values).await {
            Ok(issues) => found.extend(faults(Source::Rule, issues)),
            Err(CallError::InvalidArguments(error)) => {
                found.extend(faults(Source::Type, error.issues()))
            }
            Err(error) => return Err(error),
        }
        Ok(Self { fields, shape, values, faults: found })
    }

    pub fn refusal(&self) -> Option<CallError> {
        (!self.faults.is_empty())
            .then(|| refusal(self.faults.iter().map(|fault| fault.issue.clone())))
    }

    /// The form's own rules run only on values that the type takes.
    pub fn has_run_rules(&self) -> bool {
        self.faults.iter().all(|fault| fault.source != Source::Type)
    }

    /// The same faults in words for people.
    pub fn for_people(&self) -> Vec<Fault> {
        let mut all = Vec::new();
        for fault in &self.faults {
            let worded = match fault.source {
                Source::Type => faults(Source::Type, self.reword(&fault.issue)).collect(),
                _ => vec![fault.clone()],
            };
            for fault in worded {
                if !all.contains(&fault) {
                    all.push(fault);
                }
            }
        }
        all
    }

    fn reword(&self, issue: &Issue) -> Vec<Issue> {
        let Some(field) = self.fields.iter().find(|field| concerns(&issue.path, &field.name))
        else {
            return self.reword_whole(issue);
        };
        let path = pointer(&field.name);
        // The browser has said it, in the person's language.
        if self
            .faults
            .iter()
            .any(|other| other.source == Source::Markup && other.issue.path == path)
        {
            return Vec::new();
        }
        let schema = self.shape.at(&field.name).unwrap_or(&Value::Null);
        let value = lookup(&self.values, &field.name);
        let sentences = explain(schema, value, !field.has(Kind::Text), &issue.message);
        sentences.into_iter().map(|sentence| Issue::new(&path, sentence)).collect()
    }

    /// A struct that is missing is a matter of the fields that it requires.
    fn reword_whole(&self, issue: &Issue) -> Vec<Issue> {
        let name = issue.path.trim_start_matches('/').replace('/', ".");
        if self.values.pointer(&issue.path).is_some() {
            let schema = self.shape.at(&name).unwrap_or(&Value::Null);
            let sentences =
                explain(schema, self.values.pointer(&issue.path), false, &issue.message);
            return sentences
                .into_iter()
                .map(|sentence| Issue::new(&issue.path, sentence))
                .collect();
        }
        let required = self.shape.at(&name).and_then(|schema| schema["required"].as_array());
        let inner = required.into_iter().flatten().filter_map(Value::as_str);
        let issues: Vec<_> = inner
            .flat_map(|key| self.reword(&Issue::new(pointer(&format!("{name}.{key}")), "")))
            .collect();
        match required {
            Some(_) => issues,
            None => vec![Issue::new(&issue.path, format!("A value for {name} is missing."))],
        }
    }
}
