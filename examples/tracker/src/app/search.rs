//! The list of tickets, a page at a time.

use web_sys::{FormData, HtmlFormElement};
use yew::{prelude::*, suspense::use_future_with};
use yew_router::prelude::*;
use yew_webmcp::{Suspense, Tool};

use super::{
    api::{Api, use_api},
    route::Route,
};
use crate::types::{Search, Status};

pub fn search_tickets(api: Api, team: &[String]) -> Tool {
    Tool::new(
        "search_tickets",
        "Finds tickets, ten at a time. For more, call again with next_page as the page.",
    )
    .title("Search tickets")
    .read_only()
    .untrusted_content()
    .choices("assignee", team)
    .execute(async move |search: Search, _call| api.search(&search).await)
}

/// The search lives in the address, so Back and a reload keep it.
#[component]
pub fn SearchPage() -> Html {
    let search = use_location().and_then(|it| it.query::<Search>().ok()).unwrap_or_default();
    let navigator = use_navigator().expect("the page is inside the router");
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let form: HtmlFormElement = event.target_unchecked_into();
        let Ok(values) = FormData::new_with_form(&form) else { return };
        let filled = |name| Some((name, values.get(name).as_string().filter(|it| !it.is_empty())?));
        let query: Vec<_> = ["query", "status"].into_iter().filter_map(filled).collect();
        navigator.push_with_query(&Route::List, &query).ok();
    };
    let form = use_node_ref();
    use_effect_with((search.clone(), form.clone()), |(_, form)| {
        form.cast::<HtmlFormElement>().inspect(|form| form.reset());
    });
    html! {
        <>
            <h1>{ "Tickets" }</h1>
            <form ref={form} class="row" role="search" {onsubmit}>
                <input name="query" type="search" aria-label="Title" placeholder="Title" ~defaultValue={search.query.clone().unwrap_or_default()} />
                <select name="status" aria-label="Status">
                    <option value="" selected={search.status.is_none()}>{ "any status" }</option>
                    for status in Status::ALL {
                        <option selected={search.status == Some(status)}>{ status.name() }</option>
                    }
                </select>
                <button class="primary">{ "Search" }</button>
            </form>
            <Suspense fallback={html!(<p class="quiet" role="status">{ "Searching…" }</p>)}>
                <Results {search} />
            </Suspense>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ResultsProps {
    search: Search,
}

#[component]
fn Results(ResultsProps { search }: &ResultsProps) -> HtmlResult {
    let api = use_api();
    let found = use_future_with(search.clone(), async move |search| api.search(&search).await)?;
    let found = match &*found {
        Ok(found) => found,
        Err(error) => return Ok(html!(<p class="error" role="alert">{ error.message() }</p>)),
    };
    let link = |label: &str, page: Option<u32>| {
        let query = Search { page: Some(page?), ..search.clone() };
        Some(html!(<Link<Route, Search> to={Route::List} {query}>{ label }</Link<Route, Search>>))
    };
    let page = search.page.unwrap_or(1).max(1);
    Ok(html! {
        <>
            <table>
                <thead>
                    <tr>for name in ["No.", "Title", "Status", "Assignee", "Cost"] { <th>{ name }</th> }</tr>
                </thead>
                <tbody>
                    for ticket in &found.tickets {
                        <tr>
                            <td>{ ticket.id }</td>
                            <td><Link<Route> to={Route::Ticket { id: ticket.id }}>{ &ticket.title }</Link<Route>></td>
                            <td>{ ticket.status.name() }</td>
                            <td>{ ticket.assignee.clone() }</td>
                            <td>{ ticket.cost.map(|cost| format!("${cost}")) }</td>
                        </tr>
                    }
                </tbody>
            </table>
            <nav class="row" aria-label="Pages">
                <span class="quiet">{ format!("{} found, page {page}", found.total) }</span>
                { link("Previous", (page > 1).then(|| page - 1)) }
                { link("Next", found.next_page) }
            </nav>
        </>
    })
}
