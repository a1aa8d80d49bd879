//! Describing a form tool.

use std::{fmt, rc::Rc};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use yew::html::ImplicitClone;
use yew_webmcp_browser::{ToolBuilder, ToolInput, ToolOutput};
use yew_webmcp_schema::InputType;

use super::{
    call::Mode,
    handler::{Handler, Validate},
};
use crate::{Call, Issue, ToolError};

/// A form that people and agents both fill in, for [`use_webmcp_form`](crate::use_webmcp_form).
#[derive(Clone)]
#[must_use]
pub struct Form {
    pub(super) offer: Rc<Offer>,
    pub(super) input: InputType,
    pub(super) handler: Handler,
}

/// All that concerns agents alone.
#[derive(Debug)]
pub(super) struct Offer {
    pub tool: ToolBuilder,
    pub private: Vec<&'static str>,
    pub public: Vec<&'static str>,
    pub mode: Mode,
    pub is_partial: bool,
}

/// A [`Form`] that still needs [`submit`](Self::submit). `T` is the type of its values.
#[must_use = "call `.submit(…)` to complete the form"]
pub struct FormBuilder<T> {
    offer: Offer,
    validate: Validate<T>,
}

impl Form {
    /// Starts a form that is offered as `tool`: a [`Tool::new`](crate::Tool::new) without its `execute`.
    #[expect(clippy::new_ret_no_self, reason = "`submit` completes the form")]
    pub fn new<T>(tool: ToolBuilder) -> FormBuilder<T> {
        let offer = Offer {
            tool,
            private: Vec::new(),
            public: Vec::new(),
            mode: Mode::Submit,
            is_partial: false,
        };
        FormBuilder { offer, validate: Rc::new(|_| Vec::new()) }
    }
}

impl<T: DeserializeOwned + JsonSchema + 'static> FormBuilder<T> {
    /// Keeps the fields with these names from agents, who then cannot see, fill or read them back.
    /// Password controls are private already.
    pub fn private(mut self, fields: impl IntoIterator<Item = &'static str>) -> Self {
        self.offer.private.extend(fields);
        self
    }

    /// Lets agents fill the password controls with these names. They still cannot read them back.
    pub fn public(mut self, passwords: impl IntoIterator<Item = &'static str>) -> Self {
        self.offer.public.extend(passwords);
        self
    }

    /// Adds the form's own rules, which run once all the values, private ones too, make a valid `T`.
    /// Both people and agents read their messages.
    pub fn validate(self, validate: impl Fn(&T) -> Vec<Issue> + 'static) -> Self {
        Self { validate: Rc::new(validate), ..self }
    }

    /// Lets an agent send only the fields that it changes, as suits an edit form. The handler still
    /// gets a whole `T`, with the rest as the form shows it.
    pub fn partial(mut self) -> Self {
        self.offer.is_partial = true;
        self
    }

    /// Lets an agent only fill the form in. Its call scrolls the form into view and returns at once,
    /// and the tool `get_draft_outcomes` tells it later what the person did.
    pub fn draft(mut self) -> Self {
        self.offer.mode = Mode::Draft;
        self
    }

    /// Like [`draft`](Self::draft), but the call waits until the person submits, discards or leaves.
    /// Many agents give up after about 30 seconds.
    pub fn wait_for_person(mut self) -> Self {
        self.offer.mode = Mode::Wait;
        self
    }

    /// Completes the form with what happens to valid values, whoever submits them.
    pub fn submit<O, F>(self, handler: F) -> Form
    where
        F: AsyncFn(T, Call) -> Result<O, ToolError> + 'static,
        T: ToolInput,
        O: ToolOutput,
    {
        let handler = Handler::new(self.validate, handler);
        Form { offer: Rc::new(self.offer), input: InputType::of::<T>(), handler }
    }
}

impl ImplicitClone for Form {}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Form").field("tool", &self.offer.tool).finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for FormBuilder<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("FormBuilder").field("tool", &self.offer.tool).finish_non_exhaustive()
    }
}
