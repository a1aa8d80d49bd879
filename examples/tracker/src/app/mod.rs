//! The page. Each file holds one feature, with its tools.

mod api;
mod edit;
mod export;
mod policy;
mod route;
mod search;
mod sign_in;
mod store;
mod ticket;

use yew::{prelude::*, suspense::use_future};
use yew_router::prelude::*;
use yew_webmcp::{Suspense, use_webmcp_support, use_webmcp_tools};
use yew_webmcp_assistant::{Assistant, Options, STYLESHEET};
use yewdux::prelude::*;

use self::{
    api::use_api,
    export::Export,
    policy::{AuditLog, use_policy},
    route::Route,
    search::SearchPage,
    sign_in::{SignIn, SignOut},
    store::State,
    ticket::TicketPage,
};

#[component]
pub fn App() -> Html {
    html! {
        <YewduxRoot>
            <BrowserRouter>
                <style>{ STYLESHEET }</style>
                <Suspense fallback={loading()}><Layout /></Suspense>
            </BrowserRouter>
        </YewduxRoot>
    }
}

fn loading() -> Html {
    html!(<p class="quiet" role="status">{ "Loading…" }</p>)
}

#[component]
fn Layout() -> HtmlResult {
    let (api, state) = (use_api(), use_store_value::<State>());
    let navigator = use_navigator().expect("the layout is inside the router");
    use_future(|| api.clone().resume_session())?;

    use_policy();
    use_webmcp_tools(vec![
        route::open_page(navigator, api.clone()),
        search::search_tickets(api, state.team()),
    ]);
    Ok(html! {
        <>
            <header class="row">
                <Link<Route> to={Route::List}>{ "Tracker" }</Link<Route>>
                if let Some(session) = &state.session {
                    <span id="handle">{ &session.handle }</span>
                    <SignOut />
                }
            </header>
            if state.session.is_some() { <Workspace /> } else { <SignIn /> }
        </>
    })
}

#[component]
fn Workspace() -> Html {
    let (page, place) = match use_route().unwrap_or(Route::NotFound) {
        Route::List => (html!(<SearchPage />), "the list of tickets".into()),
        Route::Ticket { id } => (html!(<TicketPage {id} />), format!("ticket {id}")),
        Route::NotFound => (html!(<h1>{ "There is no such page." }</h1>), "no page".into()),
    };
    let options = Options::new().instructions(format!(
        "This is a ticket tracker. To read or change a ticket, open its page first. The person is looking at {place}."
    ));
    let has_webmcp = use_webmcp_support();
    html! {
        <div class="columns">
            <main><Suspense fallback={loading()}>{ page }</Suspense></main>
            <aside>
                <div>
                    <h2>{ "Assistant" }</h2>
                    // The server chooses the model.
                    <Assistant endpoint="/api/chat" model="default" {options} />
                    if has_webmcp { <p><small>{ "Your browser's agent can use this page too." }</small></p> }
                </div>
                <Export />
                <AuditLog />
            </aside>
        </div>
    }
}
