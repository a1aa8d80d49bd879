//! One ticket's page, which suspends while it loads.

use yew::{prelude::*, suspense::use_future_with};
use yew_webmcp::{Tool, use_webmcp_tools};
use yewdux::prelude::*;

use super::{
    api::{Api, use_api},
    edit::EditForm,
    store::State,
};
use crate::types::Patch;

fn get_ticket(api: Api, id: u32) -> Tool {
    Tool::new("get_ticket", "Reads the ticket that is open.")
        .title("Read the ticket")
        .read_only()
        .untrusted_content()
        .execute(async move |(), _call| api.ticket(id).await)
}

fn patch_ticket(api: Api, id: u32, team: &[String]) -> Tool {
    Tool::new(
        "patch_ticket",
        "Changes the ticket that is open, and saves it. Send only what changes.",
    )
    .title("Change the ticket")
    .untrusted_content()
    .choices("assignee", team)
    .execute(async move |patch: Patch, call| {
        // Once it is sent, the page must show the result even if the caller has gone.
        call.commit();
        api.patch(id, &patch).await
    })
}

#[derive(Properties, PartialEq)]
pub struct TicketPageProps {
    pub id: u32,
}

#[component]
pub fn TicketPage(&TicketPageProps { id }: &TicketPageProps) -> HtmlResult {
    let (api, state) = (use_api(), use_store_value::<State>());
    let loader = api.clone();
    let loaded = use_future_with(id, async move |id| loader.ticket(*id).await)?;
    use_webmcp_tools(vec![get_ticket(api.clone(), id), patch_ticket(api, id, state.team())]);

    let ticket = match &*loaded {
        Ok(loaded) => state.tickets.get(&id).unwrap_or(loaded),
        Err(error) => return Ok(html!(<p class="error" role="alert">{ error.message() }</p>)),
    };
    let assignee = ticket.assignee.as_deref().unwrap_or("unassigned");
    let cost = ticket.cost.map_or("no cost".into(), |cost| format!("${cost}"));
    Ok(html! {
        <>
            <h1>{ format!("#{id} {}", ticket.title) }</h1>
            <p id="summary">{ format!("{} · {assignee} · {cost}", ticket.status.name()) }</p>
            // The key keeps what was typed for one ticket out of the next.
            <div><EditForm key={id} ticket={ticket.clone()} /></div>
        </>
    })
}
