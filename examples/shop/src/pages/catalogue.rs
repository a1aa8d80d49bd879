use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew_router::prelude::*;

use crate::{
    Route,
    catalogue::{self, Sort},
    store::{Action, use_store},
};

const SORTS: [(Sort, &str); 3] =
    [(Sort::Featured, "Featured"), (Sort::Newest, "Newest"), (Sort::Cheapest, "Cheapest")];

#[component]
pub fn CataloguePage() -> Html {
    let (dispatch, query, sort) =
        (use_store().dispatcher().to_callback(), use_state(String::new), use_state(Sort::default));
    let products = catalogue::search(&query, *sort);
    let oninput = query
        .setter()
        .to_callback()
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <>
            <div class="toolbar">
                <h1>{ "Tea, coffee and company" }</h1>
                <input type="search" placeholder="Search" aria-label="Search" {oninput} />
                <div class="row" role="group" aria-label="Sort">
                    for (choice, label) in SORTS {
                        <button class="quiet" aria-pressed={(*sort == choice).to_string()}
                            onclick={sort.setter().to_callback().reform(move |_| choice)}>{ label }</button>
                    }
                </div>
            </div>
            if products.is_empty() { <p>{ "Nothing matches that." }</p> }
            <ul class="products">
                for product in products {
                    <li key={product.id}>
                        <Link<Route> to={Route::Product { id: product.id.into() }}>
                            <span class="picture" aria-hidden="true">{ product.picture }</span>
                            <h2>{ product.name }</h2>
                        </Link<Route>>
                        <p>{ product.about }</p>
                        <div class="row">
                            <strong>{ product.price.to_string() }</strong>
                            <button aria-label={format!("Add {} to the cart", product.name)}
                                onclick={dispatch.reform(move |_| Action::Add(product, 1))}>{ "Add" }</button>
                        </div>
                    </li>
                }
            </ul>
        </>
    }
}
