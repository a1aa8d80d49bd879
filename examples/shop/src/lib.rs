//! A small shop that people and agents use through the same store. Start reading at [`tools`].

mod cart;
mod catalogue;
mod checkout;
mod components;
mod navigation;
mod pages;
mod reviews;
mod storage;
mod store;
pub mod tools;

use yew::prelude::*;
use yew_router::prelude::*;
use yew_webmcp::{ConfirmDialog, use_confirm, use_webmcp_tools};
use yew_webmcp_inspector::Inspector;

pub use crate::reviews::Review;
use crate::{
    checkout::use_questions_about,
    components::{AgentBanner, Header, Newsletter, Notices},
    navigation::{Route, use_focus_fallback, use_visit},
    pages::{CartPage, CataloguePage, ProductPage},
    storage::use_shop,
    store::Store,
};

#[derive(Clone, Copy, Properties, PartialEq)]
pub struct AppProps {
    /// Whether the store lives in `localStorage`. Without it, each test starts with an empty shop.
    #[prop_or_default]
    pub is_saved: bool,
}

#[component]
pub fn App(&props: &AppProps) -> Html {
    html! {
        <>
            <BrowserRouter><Layout ..props /></BrowserRouter>
            <Inspector />
        </>
    }
}

#[component]
fn Layout(props: &AppProps) -> Html {
    let (store, confirm) = (use_shop(props.is_saved), use_confirm());
    let (visit, main) = (use_visit(), use_focus_fallback());
    let navigator = use_navigator().expect("the layout is inside the router");
    let route = use_route().unwrap_or(Route::Catalogue);
    let may_ask = use_questions_about(&store.cart, &confirm);

    let empty = store.cart.is_empty();
    let offered = use_webmcp_tools(vec![
        tools::search_products(),
        tools::add_to_cart(store.clone()),
        tools::set_quantity(store.clone()),
        tools::remove_from_cart(store.clone()),
        tools::get_cart(store.clone()),
        tools::checkout(store.clone(), confirm.clone())
            .disabled_because(empty.then_some("The cart is empty.")),
        tools::open_page(store.clone(), navigator, route.clone()),
        tools::dump_state(store.clone()).enabled(cfg!(debug_assertions)),
    ]);

    let page = match route {
        Route::Catalogue => html!(<CataloguePage key={visit} />),
        Route::Product { id } => html!(<ProductPage {id} />),
        Route::Cart => html!(<CartPage confirm={confirm.clone()} />),
    };
    html! {
        <ContextProvider<Store> context={store}>
            <Header />
            <AgentBanner tool={offered.get("search_products")} />
            <main ref={main} tabindex="-1">{ page }</main>
            <footer><Newsletter /></footer>
            <Notices />
            if may_ask { <ConfirmDialog {confirm} /> }
        </ContextProvider<Store>>
    }
}
