//! The only generic code on a call's way: reading its input and writing its output.

use std::any::{Any, TypeId};

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use yew_webmcp_schema::{InputSchema, Repair, Reply, ToolError, output_schema};

use super::{ByType, InputSource, Tool};
use crate::{Call, CallError, LocalFuture};

/// The input schema comes from the handler's input type.
#[derive(Clone, Debug)]
pub struct DerivedInput;

/// The input schema was given.
#[derive(Clone)]
pub struct GivenInput(pub(super) InputSource);

/// No output schema is published.
#[derive(Clone, Debug)]
pub struct NoOutput;

/// The output schema comes from the handler's output type.
#[derive(Clone, Debug)]
pub struct DerivedOutput;

/// What a handler can take: any type with `Deserialize` and, unless a schema is given, `JsonSchema`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a tool's input",
    label = "this handler takes `{Self}`",
    note = "add `#[derive(serde::Deserialize, schemars::JsonSchema)]` to `{Self}`",
    note = "with `.input_schema(…)`, `Deserialize` is enough"
)]
pub trait ToolInput<Schema = DerivedInput>: Sized + 'static {
    #[doc(hidden)]
    fn source(schema: Schema) -> InputSource;

    #[doc(hidden)]
    fn read(schema: &InputSchema, json: &str, repairs: &mut Vec<Repair>)
    -> Result<Self, ToolError>;
}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned + JsonSchema + 'static> ToolInput<DerivedInput> for T {
    fn source(_: DerivedInput) -> InputSource {
        InputSource::Derived(ByType { id: TypeId::of::<T>(), make: InputSchema::derive::<T> })
    }

    fn read(schema: &InputSchema, json: &str, repairs: &mut Vec<Repair>) -> Result<T, ToolError> {
        schema.read(json, repairs)
    }
}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned + 'static> ToolInput<GivenInput> for T {
    fn source(schema: GivenInput) -> InputSource {
        schema.0
    }

    fn read(schema: &InputSchema, json: &str, repairs: &mut Vec<Repair>) -> Result<T, ToolError> {
        schema.read(json, repairs)
    }
}

/// What a handler can return: any type with `Serialize` and, for an output schema, `JsonSchema`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a tool's output",
    label = "this handler returns `{Self}`",
    note = "add `#[derive(serde::Serialize)]` to `{Self}`",
    note = "with `.derive_output_schema()`, derive `schemars::JsonSchema` too"
)]
pub trait ToolOutput<Schema = NoOutput>: 'static {
    #[doc(hidden)]
    fn source() -> Option<ByType<Value>>;

    #[doc(hidden)]
    fn reply(&self) -> Result<Reply, ToolError>;
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + 'static> ToolOutput<NoOutput> for T {
    fn source() -> Option<ByType<Value>> {
        None
    }

    fn reply(&self) -> Result<Reply, ToolError> {
        Reply::new(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + JsonSchema + 'static> ToolOutput<DerivedOutput> for T {
    fn source() -> Option<ByType<Value>> {
        Some(ByType { id: TypeId::of::<T>(), make: output_schema::<T> })
    }

    fn reply(&self) -> Result<Reply, ToolError> {
        Reply::new(self)
    }
}

pub(crate) type Running = LocalFuture<Result<Reply, ToolError>>;

pub(crate) trait Handler: Any {
    /// `tool` owns this handler, and keeps it alive for as long as the call runs.
    fn start(
        &self,
        tool: Tool,
        schema: &InputSchema,
        json: &str,
        repairs: &mut Vec<Repair>,
        call: Call,
    ) -> Result<Running, ToolError>;
}

pub(super) struct Typed<F, I, O> {
    pub handler: F,
    pub input: fn(&InputSchema, &str, &mut Vec<Repair>) -> Result<I, ToolError>,
    pub output: fn(&O) -> Result<Reply, ToolError>,
}

impl<F, I: 'static, O: 'static> Handler for Typed<F, I, O>
where
    F: AsyncFn(I, Call) -> Result<O, ToolError> + 'static,
{
    fn start(
        &self,
        tool: Tool,
        schema: &InputSchema,
        json: &str,
        repairs: &mut Vec<Repair>,
        call: Call,
    ) -> Result<Running, ToolError> {
        let input = (self.input)(schema, json, repairs)?;
        Ok(Box::pin(async move {
            let handler: &dyn Any = &tool.parts.handler;
            let this: &Self = handler.downcast_ref().expect("a tool is started by its own handler");
            (this.output)(&(this.handler)(input, call).await?)
        }))
    }
}

impl Tool {
    /// Checks the arguments. The handler runs when the result is first polled.
    pub(crate) fn start(
        &self,
        schema: &InputSchema,
        json: &str,
        repairs: &mut Vec<Repair>,
        call: Call,
    ) -> Result<Running, CallError> {
        self.parts
            .handler
            .start(self.clone(), schema, json, repairs, call)
            .map_err(CallError::InvalidArguments)
    }
}
