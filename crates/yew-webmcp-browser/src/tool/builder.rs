//! A tool before it has its handler.

use std::{fmt, marker::PhantomData, rc::Rc};

use implicit_clone::unsync::IString;
use serde::Serialize;
use serde_json::Value;
use yew_webmcp_schema::{CallError, Choices, InputType, Refinement, ToolError};

use super::{
    call::Call,
    definition::{Conduct, Definition, InputSource, Overlap},
    handler::{Switch, Tool},
    typed::{DerivedInput, DerivedOutput, GivenInput, NoOutput, ToolInput, ToolOutput},
};
use crate::used;

/// A tool that still needs [`execute`](Self::execute). [`Tool::new`] makes one.
///
/// The type parameters record where the input and output schemas come from.
#[derive(Clone)]
#[must_use = "call `.execute(…)` to complete the tool"]
pub struct ToolBuilder<In = DerivedInput, Out = NoOutput> {
    definition: Definition,
    conduct: Conduct,
    switch: Switch,
    schemas: PhantomData<(In, Out)>,
}

impl Tool {
    /// Starts a tool. The description says what it does and when to use it.
    #[expect(clippy::new_ret_no_self, reason = "`execute` completes the tool")]
    pub fn new(name: impl Into<IString>, description: impl Into<IString>) -> ToolBuilder {
        ToolBuilder::new(name.into(), description.into())
    }
}

impl ToolBuilder {
    fn new(name: IString, description: IString) -> Self {
        Self {
            definition: Definition { name, description, ..Definition::default() },
            conduct: Conduct::default(),
            switch: Switch::default(),
            schemas: PhantomData,
        }
    }
}

impl<In, Out> ToolBuilder<In, Out> {
    /// A name for people to read.
    pub fn title(mut self, title: impl Into<IString>) -> Self {
        self.definition.title = Some(title.into());
        self
    }

    /// Says that the tool changes nothing. Its calls then never wait for a running call.
    pub fn read_only(mut self) -> Self {
        self.definition.annotations.read_only = true;
        self
    }

    /// Says that the tool's effect is costly or cannot be undone. Agents take it only as a hint, so
    /// ask the person too.
    pub fn consequential(mut self) -> Self {
        self.definition.annotations.consequential = true;
        self
    }

    /// Says that results hold text by third parties, which an agent must not obey.
    pub fn untrusted_content(mut self) -> Self {
        self.definition.annotations.untrusted_content = true;
        self
    }

    /// Says that the tool is meant for developers.
    pub fn debugging(mut self) -> Self {
        self.definition.annotations.debugging = true;
        self
    }

    /// Lets frames of these origins see and call the tool. Each must be HTTPS or localhost.
    pub fn exposed_to(mut self, origins: impl IntoIterator<Item: Into<IString>>) -> Self {
        self.definition.exposed_to = origins.into_iter().map(Into::into).collect();
        self
    }

    /// Offers the tool only while `enabled` is true.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.switch.off = !enabled;
        self
    }

    /// Withholds the tool while there is a reason, which refusals and the inspector then show.
    pub fn disabled_because(mut self, reason: Option<impl Into<IString>>) -> Self {
        self.switch.reason = reason.map(Into::into);
        self
    }

    /// Narrows one field to values that are known only at run time. The field keeps its type's
    /// checks and repairs. Name it as serde does, with dots for nesting; for a list, the values are
    /// those of its items.
    pub fn choices(self, field: &str, values: impl IntoIterator<Item: Serialize>) -> Self {
        let values = values.into_iter().filter_map(|value| serde_json::to_value(value).ok());
        self.refine(Choices { field: field.into(), values: values.collect() })
    }

    /// Edits the input schema before it is enforced and published.
    #[doc(hidden)]
    pub fn refine(mut self, refinement: impl Refinement) -> Self {
        used::REFINEMENTS.mark();
        self.definition.refinements.push(Rc::new(refinement));
        self
    }

    /// Makes calls take turns whatever the hints say, and lets one start while another call of
    /// this tool is out of turn.
    #[doc(hidden)]
    pub fn reentrant(mut self) -> Self {
        self.conduct.overlap = Some(Overlap::OutOfTurn);
        self
    }

    /// Lets calls run beside all others although the tool changes things, as for a long job that
    /// another tool must stop. They still start in order, but a handler that reads, awaits and then
    /// writes can lose an update.
    pub fn concurrent(mut self) -> Self {
        self.conduct.overlap = Some(Overlap::Free);
        self
    }

    /// Cancels running calls when the tool's owner goes away, instead of letting them finish.
    pub fn cancel_on_unmount(mut self) -> Self {
        self.conduct.cancel_on_unmount = true;
        self
    }

    /// Is told of each call that fails. A cancelled call is not a failure.
    pub fn on_error(mut self, callback: impl Fn(CallError) + 'static) -> Self {
        self.conduct.on_error = Some(Rc::new(callback));
        self
    }

    /// Publishes and enforces this JSON Schema instead of a derived one. The handler's input then
    /// needs no `JsonSchema`, and may be a [`Value`].
    ///
    /// Pass a shared `Rc<Value>` to save building and comparing the schema on every render.
    pub fn input_schema(self, schema: impl Into<Rc<Value>>) -> ToolBuilder<GivenInput, Out> {
        self.with_input(InputSource::Given(schema.into()))
    }

    /// Takes the schema from another type than the one that the handler reads.
    #[doc(hidden)]
    pub fn input_type(self, input: InputType) -> ToolBuilder<GivenInput, Out> {
        used::DERIVED_INPUT.mark();
        self.with_input(InputSource::Described(input))
    }

    fn with_input(mut self, source: InputSource) -> ToolBuilder<GivenInput, Out> {
        self.definition.input = source;
        self.retyped()
    }

    /// Also publishes an `outputSchema`, derived from the handler's output. It admits error replies.
    pub fn derive_output_schema(self) -> ToolBuilder<In, DerivedOutput> {
        self.retyped()
    }

    fn retyped<I, O>(self) -> ToolBuilder<I, O> {
        let Self { definition, conduct, switch, .. } = self;
        ToolBuilder { definition, conduct, switch, schemas: PhantomData }
    }

    /// Completes the tool with its handler, which only ever sees valid input. Use `()` for none.
    pub fn execute<I, O, F>(mut self, handler: F) -> Tool
    where
        F: AsyncFn(I, Call) -> Result<O, ToolError> + 'static,
        I: ToolInput<In>,
        O: ToolOutput<Out>,
    {
        if let Some(input) = I::source() {
            self.definition.input = input;
        }
        self.definition.output = O::source();
        Tool::assemble((self.definition, self.conduct), self.switch, handler)
    }
}

impl<In, Out> fmt::Debug for ToolBuilder<In, Out> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ToolBuilder").field("name", &self.definition.name).finish_non_exhaustive()
    }
}
