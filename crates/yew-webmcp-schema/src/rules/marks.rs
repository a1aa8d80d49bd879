//! Keywords of our own, by which a derived schema says what JSON Schema cannot. None is published.

pub(crate) const PREFIX: &str = "x-yew-";

/// The field takes `null`. `true` if agents are told, since it differs from leaving the field out.
pub const NULL: &str = "x-yew-null";
/// The default is ours to fill. A pointer into the raw schema says where to confirm it first.
pub(crate) const FILL: &str = "x-yew-fill";
/// The fields that must come with this one, or serde drops their flattened `Option`.
pub(crate) const NEEDS: &str = "x-yew-needs";
/// A schema of the blank texts that the field's type refuses.
pub(crate) const NOT: &str = "x-yew-not";
/// The map's keys go to serde as numbers or booleans, since its buffer will not parse them.
pub(crate) const SCALAR_KEYS: &str = "x-yew-scalar-keys";
/// The constraints that only the schema has, and serde knows nothing of.
pub(crate) const LOOSE: &str = "x-yew-loose";
/// The type parses this URL itself.
pub(crate) const OWN_URI: &str = "x-yew-own-uri";
/// The field's place in the raw schema.
pub(crate) const SOURCE: &str = "x-yew-source";
/// The default may be another at the next call.
pub const COMPUTED: &str = "x-yew-computed";
/// Leaving the field out gives no value, unless it has a default.
pub const OPTION: &str = "x-yew-option";
/// Schemars has put the enum's documented values last.
pub(crate) const UNORDERED: &str = "x-yew-unordered";
/// Serde also reads this struct from a list.
pub(crate) const FROM_LIST: &str = "x-yew-from-list";
