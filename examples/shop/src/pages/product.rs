use yew::{prelude::*, suspense::use_future};
use yew_webmcp::{WaitForTools, use_webmcp_tool};

use crate::{
    catalogue::{self, Product},
    components::ReviewForm,
    reviews,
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
        Err(_) => html!(<h1>{ "We do not sell that." }</h1>),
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
    let fallback = html!(<><WaitForTools /><p>{ "Loading reviews…" }</p></>);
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
            <section id="reviews">
                <h2>{ "Reviews" }</h2>
                <p role="status">{ (reading.running() > 0).then_some("An agent is reading these…") }</p>
                <Suspense {fallback}><Reviews {product} /></Suspense>
            </section>
            <ReviewForm {product} />
        </div>
    }
}

#[component]
fn Reviews(&ProductProps { product }: &ProductProps) -> HtmlResult {
    let store = use_store();
    let fetched = use_future(|| reviews::fetch(product, None))?;
    let reviews: Vec<_> = fetched.iter().flatten().chain(store.reviews_of(product)).collect();
    Ok(html! {
        <>
            if fetched.is_err() {
                <p class="error">{ "The reviews could not be loaded." }</p>
            } else if reviews.is_empty() {
                <p>{ "None yet." }</p>
            }
            for review in reviews {
                <blockquote>
                    <span class="stars" role="img" aria-label={format!("{} stars", review.rating)}>{ str::repeat("★", review.rating.into()) }</span>
                    { &review.text }
                </blockquote>
            }
        </>
    })
}
