//! A small shop that people and agents use through the same store. Start reading at [`tools`].

mod catalogue;
mod checkout;
mod components;
mod pages;
mod reviews;
mod store;
pub mod tools;

use yew::prelude::*;
use yew_router::prelude::*;
use yew_webmcp::{ConfirmDialog, use_confirm, use_webmcp_tools};
use yew_webmcp_inspector::Inspector;

pub use crate::reviews::Review;
use crate::{
    components::{AgentBanner, Header, Newsletter},
    pages::{CartPage, CataloguePage, ProductPage},
    store::{Shop, Store},
};

#[derive(Clone, Debug, PartialEq, Routable)]
enum Route {
    #[not_found]
    #[at("/")]
    Catalogue,
    #[at("/products/:id")]
    Product { id: String },
    #[at("/cart")]
    Cart,
}

#[component]
pub fn App() -> Html {
    html! {
        <>
            <BrowserRouter><Layout /></BrowserRouter>
            <Inspector />
        </>
    }
}

#[component]
fn Layout() -> Html {
    let (store, confirm) = (use_reducer(Shop::default), use_confirm());
    let navigator = use_navigator().expect("the layout is inside the router");

    let offered = use_webmcp_tools(vec![
        tools::search_products(),
        tools::add_to_cart(store.clone()),
        tools::remove_from_cart(store.clone()),
        tools::get_cart(store.clone()),
        tools::checkout(store.clone(), confirm.clone()).enabled(!store.cart.is_empty()),
        tools::open_page(navigator),
        tools::dump_state(store.clone()).enabled(cfg!(debug_assertions)),
    ]);

    let page = match use_route().unwrap_or(Route::Catalogue) {
        Route::Catalogue => html!(<CataloguePage />),
        Route::Product { id } => html!(<ProductPage {id} />),
        Route::Cart => html!(<CartPage confirm={confirm.clone()} />),
    };
    html! {
        <ContextProvider<Store> context={store}>
            <Header />
            <AgentBanner tool={offered.get("search_products")} />
            <main>{ page }</main>
            <footer><Newsletter /></footer>
            <ConfirmDialog {confirm} />
        </ContextProvider<Store>>
    }
}
