//! Changes to a schema that its type cannot express.

use std::any::Any;

use serde_json::Value;

use crate::SchemaError;

/// An edit of the exact schema, made before it is compiled and published.
pub trait Refinement: Any {
    /// Makes the edit, or says why it does not fit this schema.
    fn apply(&self, schema: &mut Value) -> Result<(), SchemaError>;

    /// Edits the published schema alone, for a rule that the handler enforces by itself.
    fn advertise(&self, _published: &mut Value) {}

    /// Whether `other` is the same edit, so that the tool need not register again.
    fn equals(&self, other: &dyn Any) -> bool;
}

impl PartialEq for dyn Refinement {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}
