//! Lets controls that have been put back follow their defaults again.
//!
//! Once a script has set a control, it ignores changes to `defaultValue` or `selected`. An edit form
//! would then miss its record's updates, and save the old value over them. Only a form's reset
//! undoes that, so the controls belong to a form of their own for a moment.

use wasm_bindgen::JsCast;
use web_sys::{HtmlFormElement, Node};

use super::control::{Control, member};

const OWNER: &str = "yew-webmcp-reset";

/// Changes nothing that `controls` show.
pub(super) fn follow_defaults(form: &HtmlFormElement, mut controls: Vec<&Control>) -> Option<()> {
    // A custom element would take the reset for the person's.
    controls.retain(|control| control.is_input() && control.matches("input, select, textarea"));
    let document = controls.first()?.element.owner_document()?;
    let owner: HtmlFormElement = document.create_element("form").ok()?.unchecked_into();
    owner.set_id(OWNER);
    // Outside the app's elements, whose listeners would hear of the reset.
    let root = form.get_root_node();
    let home = member(&root, "documentElement").dyn_into::<Node>().unwrap_or(root);
    home.append_child(&owner).ok()?;
    let before: Vec<_> = controls
        .iter()
        .map(|control| (control.shown(), control.element.get_attribute("form")))
        .collect();
    controls.iter().for_each(|control| drop(control.element.set_attribute("form", OWNER)));
    owner.reset();
    for (control, (shown, form)) in controls.into_iter().zip(before) {
        let _ = match form {
            Some(id) => control.element.set_attribute("form", &id),
            None => control.element.remove_attribute("form"),
        };
        if control.shown() != shown {
            control.show(&shown);
        }
    }
    owner.remove();
    Some(())
}
