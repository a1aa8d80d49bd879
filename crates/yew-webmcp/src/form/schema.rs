//! The schema that a form offers.

use std::{any::Any, cell::Cell};

use serde_json::Value;
use yew_webmcp_schema::{Refinement, SchemaError, each_subschema};

/// Takes out the private fields, at any depth, and the defaults, which would overwrite what the
/// form holds.
#[derive(PartialEq)]
pub(super) struct ForAgents(pub Vec<&'static str>);

impl Refinement for ForAgents {
    fn apply(&self, schema: &mut Value) -> Result<(), SchemaError> {
        each_subschema(schema, &|keywords| drop(keywords.remove("default")));
        for &field in &self.0 {
            let found = Cell::new(false);
            each_subschema(schema, &|keywords| {
                if let Some(Value::Object(properties)) = keywords.get_mut("properties") {
                    found.set(properties.remove(field).is_some() || found.get());
                }
                if let Some(Value::Array(required)) = keywords.get_mut("required") {
                    required.retain(|name| name != field);
                }
            });
            if !found.get() {
                return Err(SchemaError::NoSuchField(field.into()));
            }
        }
        Ok(())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}
