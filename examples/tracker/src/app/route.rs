//! The routes, which are also the input of the tool that navigates.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use yew_router::prelude::*;
use yew_webmcp::Tool;

use super::api::Api;

#[derive(Clone, PartialEq, Routable, Deserialize, JsonSchema)]
#[serde(tag = "page", rename_all = "snake_case")]
pub enum Route {
    /// The list of tickets.
    #[at("/")]
    List,
    /// One ticket, with tools to read and change it.
    #[at("/tickets/:id")]
    Ticket {
        /// The ticket's number.
        id: u32,
    },
    #[not_found]
    #[at("/404")]
    #[serde(skip)]
    NotFound,
}

pub fn open_page(navigator: Navigator, api: Api) -> Tool {
    Tool::new("open_page", "Shows the person another page, and brings that page's tools.")
        .title("Open a page")
        .execute(async move |route: Route, _call| {
            // A missing ticket is an error for the agent, not an empty page for the person.
            if let Route::Ticket { id } = route {
                api.ticket(id).await?;
            }
            navigator.push(&route);
            Ok(json!({"opened": route.to_path()}))
        })
}
