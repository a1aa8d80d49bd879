//! All that is compiled for each of an app's input and output types.
//!
//! A tool holds these pointers from its first render, so nothing here may lead to tidying,
//! compiling, checking or repairing: that code can then be loaded later.

use std::any::TypeId;

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{ReadError, Reader};

/// Gives schemars' own schema: for serializing if asked, and otherwise for deserializing.
pub(crate) type RawSchema = fn(bool) -> Value;

/// A tool's input type. Two are equal when they stand for the same Rust type.
#[derive(Clone, Copy, Debug)]
pub struct InputType {
    id: TypeId,
    pub(crate) raw_schema: RawSchema,
    pub(crate) read: fn(Reader) -> Result<(), ReadError>,
}

/// A tool's output type. Two are equal when they stand for the same Rust type.
#[derive(Clone, Copy, Debug)]
pub struct OutputType {
    id: TypeId,
    pub(crate) raw_schema: fn() -> Value,
}

impl InputType {
    /// The one for `T`.
    pub fn of<T: JsonSchema + DeserializeOwned + 'static>() -> Self {
        let raw_schema = |serializing| generate(subschema::<T>, serializing);
        Self { id: TypeId::of::<T>(), raw_schema, read: |reader| T::deserialize(reader).map(drop) }
    }
}

impl OutputType {
    /// The one for `T`.
    pub fn of<T: JsonSchema + 'static>() -> Self {
        let raw_schema = || generate(subschema::<T>, true);
        Self { id: TypeId::of::<T>(), raw_schema }
    }
}

impl PartialEq for InputType {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl PartialEq for OutputType {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

fn subschema<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    generator.subschema_for::<T>()
}

fn generate(subschema: fn(&mut SchemaGenerator) -> Schema, serializing: bool) -> Value {
    let mut settings = SchemaSettings::draft2020_12();
    if serializing {
        settings = settings.for_serialize();
    }
    settings.inline_subschemas = true;
    let mut generator = settings.into_generator();
    let mut schema = subschema(&mut generator);
    let definitions = std::mem::take(generator.definitions_mut());
    if !definitions.is_empty() {
        schema.insert("$defs".into(), Value::Object(definitions));
    }
    schema.to_value()
}
