//! A tool before it has its handler.

use std::{marker::PhantomData, rc::Rc};

use implicit_clone::unsync::IString;
use serde_json::Value;
use yew_webmcp_schema::ToolError;

use super::{
    Annotations, Compiled, Conduct, Definition, DerivedInput, DerivedOutput, GivenInput,
    InputSource, NoOutput, Parts, Tool, ToolInput, ToolOutput, handler::Typed,
};
use crate::{Call, CallError};

/// A tool that still needs [`execute`](Self::execute). [`Tool::new`] makes one.
///
/// The type parameters record where the input and output schemas come from.
#[derive(Clone)]
#[must_use = "call `.execute(…)` to complete the tool"]
pub struct ToolBuilder<In = DerivedInput, Out = NoOutput> {
    settings: Settings,
    input: In,
    output: PhantomData<Out>,
}

#[derive(Clone)]
struct Settings {
    name: IString,
    description: IString,
    title: Option<IString>,
    annotations: Annotations,
    exposed_to: Vec<IString>,
    conduct: Conduct,
    enabled: bool,
}

impl ToolBuilder {
    pub(super) fn new(name: IString, description: IString) -> Self {
        let settings = Settings {
            name,
            description,
            title: None,
            annotations: Annotations::default(),
            exposed_to: Vec::new(),
            conduct: Conduct::default(),
            enabled: true,
        };
        Self { settings, input: DerivedInput, output: PhantomData }
    }
}

impl<In, Out> ToolBuilder<In, Out> {
    /// A name for people to read.
    pub fn title(mut self, title: impl Into<IString>) -> Self {
        self.settings.title = Some(title.into());
        self
    }

    /// Says that the tool changes nothing. Its calls then never wait for each other.
    pub fn read_only(mut self) -> Self {
        self.settings.annotations.read_only = true;
        self
    }

    /// Says that the tool's effect is costly or cannot be undone. Agents take it only as a hint, so
    /// ask the person too.
    pub fn consequential(mut self) -> Self {
        self.settings.annotations.consequential = true;
        self
    }

    /// Says that results hold text by third parties, which an agent must not obey.
    pub fn untrusted_content(mut self) -> Self {
        self.settings.annotations.untrusted_content = true;
        self
    }

    /// Says that the tool is meant for developers.
    pub fn debugging(mut self) -> Self {
        self.settings.annotations.debugging = true;
        self
    }

    /// Lets frames of these origins see and call the tool. Each must be HTTPS or localhost.
    pub fn exposed_to(mut self, origins: impl IntoIterator<Item: Into<IString>>) -> Self {
        self.settings.exposed_to = origins.into_iter().map(Into::into).collect();
        self
    }

    /// Offers the tool only while `enabled` is true.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.settings.enabled = enabled;
        self
    }

    /// Lets calls overlap although the tool changes things. They still start in order, but a
    /// handler that reads, awaits and then writes can lose an update.
    pub fn concurrent(mut self) -> Self {
        self.settings.conduct.overlap = Some(true);
        self
    }

    /// Cancels running calls when the tool's owner goes away, instead of letting them finish.
    pub fn cancel_on_unmount(mut self) -> Self {
        self.settings.conduct.cancel_on_unmount = true;
        self
    }

    /// Is told of each call that fails. A cancelled call is not a failure.
    pub fn on_error(mut self, callback: impl Fn(CallError) + 'static) -> Self {
        self.settings.conduct.on_error = Some(Rc::new(callback));
        self
    }

    /// Publishes and enforces this JSON Schema instead of a derived one. The handler's input then
    /// needs no `JsonSchema`, and may be a [`Value`].
    ///
    /// Pass a shared `Rc<Value>` to save building and comparing the schema on every render.
    pub fn input_schema(self, schema: impl Into<Rc<Value>>) -> ToolBuilder<GivenInput, Out> {
        self.with_input(InputSource::Given(schema.into()))
    }

    /// A form's schema lacks its private fields, and its calls take turns with its one set of controls.
    #[doc(hidden)]
    pub fn for_form(mut self, schema: Compiled) -> ToolBuilder<GivenInput, Out> {
        self.settings.conduct.overlap = Some(false);
        self.with_input(InputSource::Compiled(schema))
    }

    fn with_input(self, source: InputSource) -> ToolBuilder<GivenInput, Out> {
        ToolBuilder { settings: self.settings, input: GivenInput(source), output: PhantomData }
    }

    /// Also publishes an `outputSchema`, derived from the handler's output. It admits error replies.
    pub fn derive_output_schema(self) -> ToolBuilder<In, DerivedOutput> {
        ToolBuilder { settings: self.settings, input: self.input, output: PhantomData }
    }

    /// Completes the tool with its handler, which only ever sees valid input. Use `()` for none.
    pub fn execute<I, O, F>(self, handler: F) -> Tool
    where
        F: AsyncFn(I, Call) -> Result<O, ToolError> + 'static,
        I: ToolInput<In>,
        O: ToolOutput<Out>,
    {
        let enabled = self.settings.enabled;
        let (definition, conduct) = self.settings.finish(I::source(self.input), O::source());
        let handler = Typed { handler, input: I::read, output: O::reply };
        Tool { parts: Rc::new(Parts { definition, conduct, handler }), enabled }
    }
}

impl Settings {
    fn finish(
        self,
        input: InputSource,
        output: Option<super::ByType<Value>>,
    ) -> (Definition, Conduct) {
        let Self { name, description, title, annotations, exposed_to, conduct, .. } = self;
        (Definition { name, description, title, annotations, exposed_to, input, output }, conduct)
    }
}
