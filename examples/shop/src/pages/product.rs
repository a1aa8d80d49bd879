use yew::prelude::*;
use yew_router::prelude::*;
use yew_webmcp::use_webmcp_tool;

use crate::{
    catalogue::{self, Product},
    components::{ReviewForm, ReviewList},
    navigation::Route,
    store::{Action, use_store},
    tools,
};

#[derive(Properties, PartialEq)]
pub struct ProductPageProps {
    pub id: AttrValue,
}

#[component]
pub fn ProductPage(props: &ProductPageProps) -> Html {
    match catalogue::find(&props.id) {
        Ok(product) => html!(<Details key={product.id} {product} />),
        Err(_) => html! {
            <div class="cart">
                <h1>{ "We do not sell that." }</h1>
                <p><Link<Route> to={Route::Catalogue} classes="link">{ "See what there is" }</Link<Route>></p>
            </div>
        },
    }
}

#[derive(Properties, PartialEq)]
struct ProductProps {
    product: &'static Product,
}

#[component]
fn Details(&ProductProps { product }: &ProductProps) -> Html {
    let store = use_store();
    // Offered only on this page.
    let reading = use_webmcp_tool(tools::get_reviews(store.clone(), product));
    html! {
        <div class="product">
            <span class="picture" aria-hidden="true">{ product.picture }</span>
            <section>
                <h1>{ product.name }</h1>
                <p>{ product.about }</p>
                <div class="row">
                    <strong>{ product.price.to_string() }</strong>
                    <button onclick={move |_| store.dispatch(Action::Add(product, 1))}>{ "Add to cart" }</button>
                </div>
            </section>
            // Before the reviews, whose arrival would move it from under a finger.
            <ReviewForm {product} />
            <section id="reviews">
                <div class="row">
                    <h2>{ "Reviews" }</h2>
                    <small role="status">{ (reading.running() > 0).then_some("An agent is reading these…") }</small>
                </div>
                <ReviewList {product} />
            </section>
        </div>
    }
}
