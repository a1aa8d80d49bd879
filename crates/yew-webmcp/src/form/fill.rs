//! Putting an agent's values into a form, and taking them out again.

use serde_json::Value;
use web_sys::HtmlFormElement;

use super::{controls::fields, values::pointer};
use crate::{Issue, settled};

/// A field that an agent has filled.
pub(super) struct Edit {
    name: String,
    before: Option<Value>,
    after: Option<Value>,
}

/// Fills the form, and gives an issue for each value that it cannot show.
pub(super) async fn fill(
    form: &HtmlFormElement,
    values: Value,
    private: &[&str],
    record: impl Fn(Edit),
) -> Vec<Issue> {
    let mut pending = vec![(String::new(), values)];
    // One value can make the control for another appear, so go round while there is progress.
    loop {
        let (fields, mut left, mut progress) = (fields(form), Vec::new(), false);
        while let Some((name, value)) = pending.pop() {
            let allowed = !name.split('.').any(|part| private.contains(&part));
            match (fields.get(&name).filter(|field| allowed && field.is_editable()), value) {
                (Some(field), value) => {
                    let before = field.value();
                    if field.fill(Some(&value)) {
                        record(Edit { name, before, after: field.value() });
                        progress = true;
                    } else {
                        field.fill(before.as_ref());
                        left.push((name, value));
                    }
                }
                (None, Value::Object(inner)) => {
                    let dot = if name.is_empty() { "" } else { "." };
                    pending.extend(
                        inner.into_iter().map(|(key, value)| (format!("{name}{dot}{key}"), value)),
                    );
                }
                (None, value) => left.push((name, value)),
            }
        }
        settled().await;
        if left.is_empty() || !progress {
            let message = "The form has no control that takes this value now.";
            return left.iter().map(|(name, _)| Issue::new(pointer(name), message)).collect();
        }
        pending = left;
    }
}

/// Restores each field that the person has not changed since.
pub(super) fn undo(form: &HtmlFormElement, edits: Vec<Edit>) {
    let fields = fields(form);
    for Edit { name, before, after } in edits {
        if let Some(field) = fields.get(&name).filter(|field| field.value() == after) {
            field.fill(before.as_ref());
        }
    }
}
