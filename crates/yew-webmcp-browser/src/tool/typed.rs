//! Which types a handler can take and return, and where their schemas come from.

use std::any::TypeId;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use yew_webmcp_schema::{InputType, OutputType};

use super::definition::{ByType, InputSource};
use crate::{late::shim, used};

/// The input schema comes from the handler's input type.
#[derive(Clone, Copy, Debug)]
pub struct DerivedInput;

/// The input schema was given.
#[derive(Clone, Copy, Debug)]
pub struct GivenInput;

/// No output schema is published.
#[derive(Clone, Copy, Debug)]
pub struct NoOutput;

/// The output schema comes from the handler's output type.
#[derive(Clone, Copy, Debug)]
pub struct DerivedOutput;

/// What a handler can take: any type with `Deserialize` and, unless a schema is given, `JsonSchema`.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a tool's input",
    label = "this handler takes `{Self}`",
    note = "add `#[derive(serde::Deserialize, schemars::JsonSchema)]` to `{Self}`",
    note = "with `.input_schema(…)`, `Deserialize` is enough"
)]
pub trait ToolInput<Schema = DerivedInput>: SealedInput<Schema> {}

/// What a handler can return: any type with `Serialize` and, for an output schema, `JsonSchema`.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a tool's output",
    label = "this handler returns `{Self}`",
    note = "add `#[derive(serde::Serialize)]` to `{Self}`",
    note = "with `.derive_output_schema()`, derive `schemars::JsonSchema` too"
)]
pub trait ToolOutput<Schema = NoOutput>: SealedOutput<Schema> {}

pub trait SealedInput<Schema>: DeserializeOwned + 'static {
    fn source() -> Option<InputSource> {
        None
    }
}

pub trait SealedOutput<Schema>: Serialize + 'static {
    fn source() -> Option<ByType<OutputType>> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned + JsonSchema + 'static> ToolInput<DerivedInput> for T {}
impl<T: DeserializeOwned + JsonSchema + 'static> SealedInput<DerivedInput> for T {
    fn source() -> Option<InputSource> {
        used::DERIVED_INPUT.mark();
        Some(InputSource::Derived(ByType(TypeId::of::<T>(), || shim(InputType::of::<T>))))
    }
}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned + 'static> ToolInput<GivenInput> for T {}
impl<T: DeserializeOwned + 'static> SealedInput<GivenInput> for T {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + 'static> ToolOutput<NoOutput> for T {}
impl<T: Serialize + 'static> SealedOutput<NoOutput> for T {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + JsonSchema + 'static> ToolOutput<DerivedOutput> for T {}
impl<T: Serialize + JsonSchema + 'static> SealedOutput<DerivedOutput> for T {
    fn source() -> Option<ByType<OutputType>> {
        used::DERIVED_OUTPUT.mark();
        Some(ByType(TypeId::of::<T>(), || shim(OutputType::of::<T>)))
    }
}
