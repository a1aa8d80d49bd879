//! Narrows a field to values that are known only at run time.

use std::any::Any;

use serde_json::Value;

use crate::{Refinement, SchemaError};

/// The values that one field may take.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    /// The field's name, with dots between the names of nested fields.
    pub field: String,
    /// What it may be. For a list, what each item may be.
    pub values: Vec<Value>,
}

impl Refinement for Choices {
    fn apply(&self, mut schema: &mut Value) -> Result<(), SchemaError> {
        for name in self.field.split('.') {
            let field = schema.get_mut("properties").and_then(|fields| fields.get_mut(name));
            schema = field.ok_or_else(|| SchemaError::NoSuchField(self.field.clone()))?;
            while schema.get("items").is_some() {
                schema = &mut schema["items"];
            }
        }
        if let Value::Object(keywords) = schema {
            keywords.insert("enum".into(), Value::Array(self.values.clone()));
        }
        Ok(())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}
