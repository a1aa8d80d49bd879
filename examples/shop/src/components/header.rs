use yew::prelude::*;
use yew_router::prelude::*;

use crate::{navigation::Route, store::use_store};

#[component]
pub fn Header() -> Html {
    let store = use_store();
    html! {
        <header>
            <Link<Route> to={Route::Catalogue} classes="brand">{ "Steep & Pour" }</Link<Route>>
            <Link<Route> to={Route::Cart} classes="cart-link">
                { "Cart " }<span id="cart-count">{ store.cart.item_count() }</span>
            </Link<Route>>
        </header>
    }
}
