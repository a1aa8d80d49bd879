//! The edit form. An agent may draft a change, but only the person saves it.

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Deserialize;
use web_sys::{HtmlFormElement, js_sys::Reflect};
use yew::prelude::*;
use yew_webmcp::{Form, Tool, use_webmcp_form};
use yewdux::prelude::*;

use super::{api::use_api, store::State};
use crate::types::{Patch, Status, Ticket};

#[derive(Deserialize, JsonSchema)]
struct Edit {
    /// The title.
    #[schemars(length(min = 1, max = 120))]
    title: String,
    /// The status.
    status: Status,
    /// Who works on it.
    assignee: Option<String>,
    /// The cost in dollars.
    #[schemars(range(min = 0, max = 10_000))]
    cost: Option<Decimal>,
}

impl Edit {
    /// Only what differs, so that a colleague's change to another field is kept.
    fn changes(self, old: &Ticket) -> Patch {
        Patch {
            title: Some(self.title).filter(|it| *it != old.title),
            status: Some(self.status).filter(|it| *it != old.status),
            assignee: Some(self.assignee).filter(|it| *it != old.assignee),
            cost: Some(self.cost).filter(|it| *it != old.cost),
        }
    }
}

/// When the ticket changes, so does each control that the person has not.
#[hook]
fn use_following(form: NodeRef, ticket: &Ticket) {
    let values = [
        ("title", ticket.title.clone()),
        ("status", ticket.status.name().into()),
        ("assignee", ticket.assignee.clone().unwrap_or_default()),
        ("cost", ticket.cost.map_or_default(|it| it.to_string())),
    ];
    let previous = use_mut_ref(|| values.clone());
    use_effect_with(values, move |values| {
        let Some(form) = form.cast::<HtmlFormElement>() else { return };
        for ((name, new), (_, old)) in values.iter().zip(previous.replace(values.clone())) {
            if let Some(control) = form.elements().named_item(name)
                && Reflect::get(&control, &"value".into()).is_ok_and(|value| value == old)
            {
                Reflect::set(&control, &"value".into(), &new.into()).ok();
            }
        }
    });
}

#[derive(Properties, PartialEq)]
pub struct EditFormProps {
    pub ticket: Ticket,
}

#[component]
pub fn EditForm(EditFormProps { ticket }: &EditFormProps) -> Html {
    let (api, state) = (use_api(), use_store_value::<State>());
    let shown = ticket.clone();
    let tool = Tool::new(
        "draft_edit",
        "Fills in the open ticket's form, for the person to check and save.",
    )
    .title("Draft an edit");
    let form =
        use_webmcp_form(Form::new(tool).partial().draft().submit(
            async move |edit: Edit, _call| api.patch(shown.id, &edit.changes(&shown)).await,
        ));
    use_following(form.node_ref(), ticket);
    // The controls' defaults are the ticket, so a reset shows it as the server spelt it.
    let is_saved = use_state_eq(|| false);
    let (on_saved, on_edited) = (is_saved.setter(), is_saved.setter());
    use_effect_with((form.outcome(), form.node_ref()), move |(outcome, node)| {
        if matches!(outcome, Some(Ok(_))) {
            node.cast::<HtmlFormElement>().inspect(|form| form.reset());
            on_saved.set(true);
        }
    });
    let oninput = move |_| on_edited.set(false);
    let fault = |name| html!(<small class="error" role="alert">{ form.error(name) }</small>);
    let notice = match form.is_waiting() {
        true => Some("An agent drafted this. Save it if you agree."),
        false => is_saved.then_some("Saved."),
    };
    html! {
        <form ref={form.node_ref()} id="edit" {oninput} class={classes!("card", form.is_waiting().then_some("drafted"))}>
            <label>
                { "Title" }
                <input name="title" required=true ~defaultValue={ticket.title.clone()} />
                { fault("title") }
            </label>
            <div class="row">
                <label>
                    { "Status" }
                    <select name="status">
                        for status in Status::ALL {
                            <option selected={status == ticket.status}>{ status.name() }</option>
                        }
                    </select>
                </label>
                <label>
                    { "Assignee" }
                    <select name="assignee">
                        <option value="" selected={ticket.assignee.is_none()}>{ "nobody" }</option>
                        for handle in state.team() {
                            <option selected={ticket.assignee.as_ref() == Some(handle)}>{ handle }</option>
                        }
                    </select>
                </label>
                <label>
                    { "Cost in dollars" }
                    <input name="cost" inputmode="decimal" ~defaultValue={ticket.cost.map_or_default(|it| it.to_string())} />
                    { fault("cost") }
                </label>
            </div>
            <div class="row">
                <button class="primary">{ "Save" }</button>
                <button type="reset">{ "Discard" }</button>
                <span role="status">{ notice }</span>
            </div>
            <small class="error" role="alert">{ form.form_error() }</small>
        </form>
    }
}
