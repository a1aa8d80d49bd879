//! Where a control's value lies in the input. A control named `address.city` is that nested field.

use serde_json::Value;

/// The JSON Pointer of the field with this name.
pub(super) fn pointer(name: &str) -> String {
    format!("/{}", name.replace('~', "~0").replace('/', "~1").replace('.', "/"))
}

/// Whether the pointer `inner` is `outer`, or leads into it.
pub(super) fn is_within(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether the pointer `path` leads to the field with this name, or into it.
pub(super) fn concerns(path: &str, name: &str) -> bool {
    is_within(path, &pointer(name))
}

/// What `values` has for this name. A `null` stands for every field inside it too.
pub(super) fn lookup<'a>(values: &'a Value, name: &str) -> Option<&'a Value> {
    name.split('.').try_fold(values, |value, key| match value {
        Value::Null => Some(value),
        _ => value.get(key),
    })
}
