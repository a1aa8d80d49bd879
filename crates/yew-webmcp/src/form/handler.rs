//! The app's rules and handler, as tools that owe nothing to the one that agents are offered.

use std::{any::TypeId, rc::Rc};

use serde_json::Value;
use yew_webmcp_browser::{ToolInput, ToolOutput};

use super::shape::Shape;
use crate::{Call, CallError, Issue, Outcome, Tool, ToolError};

pub(super) type Validate<T> = Rc<dyn Fn(&T) -> Vec<Issue>>;
/// Makes a tool that checks the type's schema, or one that does not.
type Complete = Rc<dyn Fn(bool) -> Tool>;

#[derive(Clone)]
pub(super) struct Handler {
    pub input: TypeId,
    validate: Complete,
    submit: Complete,
}

/// A type whose schema cannot be offered is still read for the person, by serde alone.
fn tool<T, O, F>(has_schema: bool, handler: F) -> Tool
where
    F: AsyncFn(T, Call) -> Result<O, ToolError> + 'static,
    T: ToolInput,
    O: ToolOutput,
{
    let tool = Tool::new("form", "Submits a form.");
    if has_schema { tool.execute(handler) } else { tool.input_schema(Value::Null).execute(handler) }
}

impl Handler {
    pub fn new<T, O, F>(validate: Validate<T>, submit: F) -> Self
    where
        F: AsyncFn(T, Call) -> Result<O, ToolError> + 'static,
        T: ToolInput,
        O: ToolOutput,
    {
        let submit = Rc::new(submit);
        Self {
            input: TypeId::of::<T>(),
            validate: Rc::new(move |has_schema| {
                let validate = validate.clone();
                tool(has_schema, async move |values: T, _| Ok(pairs(validate(&values))))
            }),
            submit: Rc::new(move |has_schema| {
                let submit = submit.clone();
                tool(has_schema, async move |values: T, call| submit(values, call).await)
            }),
        }
    }

    pub fn shape(&self) -> Shape {
        Shape((self.validate)(true).info().map_or_default(|info| info.input_schema))
    }

    /// What the form's own rules have against `values`, or else why the type does not take them.
    pub async fn validate(&self, shape: &Shape, values: &Value) -> Result<Vec<Issue>, CallError> {
        let reply = (self.validate)(!shape.0.is_null()).call(values).await?;
        let pairs: Vec<(String, String)> = reply.parse().map_err(CallError::Tool)?;
        Ok(pairs.into_iter().map(|(path, message)| Issue::new(path, message)).collect())
    }

    /// `agent` is the call that submits, unless the person does.
    pub async fn submit(&self, shape: &Shape, values: &Value, agent: Option<&Call>) -> Outcome {
        let tool = (self.submit)(!shape.0.is_null());
        match agent {
            Some(call) => tool.call_within(call, values).await,
            None => tool.call(values).await,
        }
    }
}

fn pairs(issues: Vec<Issue>) -> Vec<(String, String)> {
    issues.into_iter().map(|issue| (issue.path, issue.message)).collect()
}
