//! Describing a form tool.

use std::rc::Rc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use yew_webmcp_browser::{ToolBuilder, ToolInput, ToolOutput};
use yew_webmcp_schema::InputType;

use crate::{Call, Issue, Tool, ToolError};

type Validate<T> = Rc<dyn Fn(&T) -> Vec<Issue>>;

/// A form that people and agents both fill in, for [`use_webmcp_form`](crate::use_webmcp_form).
#[derive(Clone)]
#[must_use]
pub struct Form {
    pub(super) offer: ToolBuilder,
    pub(super) input_type: InputType,
    pub(super) private: Vec<&'static str>,
    pub(super) waits_for_person: bool,
    /// Runs the checks and the handler.
    pub(super) submit: Tool,
    /// Runs only the checks.
    pub(super) check: Tool,
}

/// A [`Form`] that still needs [`submit`](Self::submit). `T` is the type of its values.
#[must_use = "call `.submit(…)` to complete the form"]
pub struct FormBuilder<T> {
    offer: ToolBuilder,
    private: Vec<&'static str>,
    waits_for_person: bool,
    validate: Validate<T>,
}

impl Form {
    /// Starts a form that is offered as `tool`: a [`Tool::new`] without its `execute`.
    #[expect(clippy::new_ret_no_self, reason = "`submit` completes the form")]
    pub fn new<T>(tool: ToolBuilder) -> FormBuilder<T> {
        FormBuilder {
            offer: tool,
            private: Vec::new(),
            waits_for_person: false,
            validate: Rc::new(|_| Vec::new()),
        }
    }
}

impl<T: DeserializeOwned + JsonSchema + 'static> FormBuilder<T> {
    /// Keeps the fields with these names from agents, who then cannot see, fill or read them back.
    pub fn private(mut self, fields: impl IntoIterator<Item = &'static str>) -> Self {
        self.private.extend(fields);
        self
    }

    /// Adds the form's own rules. Their issues show in the form, and go back to the agent.
    /// They run once all the values, private ones too, make a valid `T`.
    pub fn validate(self, validate: impl Fn(&T) -> Vec<Issue> + 'static) -> Self {
        Self { validate: Rc::new(validate), ..self }
    }

    /// Lets an agent only fill the form in. Its call then waits until the person submits.
    pub fn wait_for_person(self) -> Self {
        Self { waits_for_person: true, ..self }
    }

    /// Completes the form with what happens to valid values, whoever submits them.
    pub fn submit<O, F>(self, handler: F) -> Form
    where
        F: AsyncFn(T, Call) -> Result<O, ToolError> + 'static,
        T: ToolInput,
        O: ToolOutput,
    {
        let Self { offer, private, waits_for_person, validate } = self;
        let check = move |values: &T| match validate(values) {
            issues if issues.is_empty() => Ok(()),
            issues => Err(ToolError::invalid(issues)),
        };
        // The person can submit also while agents cannot, and the offered tool reports the errors.
        let inner = offer.clone().enabled(true).on_error(drop);
        let check_first = check.clone();
        Form {
            submit: inner.clone().execute(async move |values: T, call| {
                check_first(&values)?;
                handler(values, call).await
            }),
            check: inner.execute(async move |values: T, _| check(&values)),
            input_type: InputType::of::<T>(),
            offer,
            private,
            waits_for_person,
        }
    }
}
