use web_sys::{HtmlInputElement, UrlSearchParams, window};
use yew::prelude::*;
use yew_router::prelude::*;

use crate::{
    catalogue::{self, Sort},
    navigation::Route,
    store::{Action, use_store},
};

const SORTS: [(Sort, &str); 3] =
    [(Sort::Featured, "Featured"), (Sort::Newest, "Newest"), (Sort::Cheapest, "Cheapest")];

#[component]
pub fn CataloguePage() -> Html {
    let dispatch = use_store().dispatcher().to_callback();
    let query = use_state(|| parameter("q").unwrap_or_default());
    let sort = use_state(|| {
        let chosen = parameter("sort").unwrap_or_default();
        SORTS
            .iter()
            .find(|(_, label)| label.eq_ignore_ascii_case(&chosen))
            .map_or(Sort::default(), |&(sort, _)| sort)
    });
    use_effect_with(((*query).clone(), *sort), |(query, sort)| _ = note_in_address(query, *sort));
    let products = catalogue::search(&query, *sort);
    let oninput = query
        .setter()
        .to_callback()
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <>
            <div class="toolbar">
                <h1>{ "Tea, coffee and company" }</h1>
                <input type="search" placeholder="Search" aria-label="Search" value={(*query).clone()} {oninput} />
                <div class="row" role="group" aria-label="Sort">
                    for (choice, label) in SORTS {
                        <button class="quiet" aria-pressed={(*sort == choice).to_string()}
                            onclick={sort.setter().to_callback().reform(move |_| choice)}>{ label }</button>
                    }
                </div>
            </div>
            <p role="status">{ products.is_empty().then_some("Nothing matches that.") }</p>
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

fn parameter(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window()?.location().search().ok()?).ok()?.get(name)
}

/// Lets Back and a reload restore the search. It bypasses the router, since this is no navigation.
fn note_in_address(query: &str, sort: Sort) -> Option<()> {
    let window = window()?;
    let location = window.location();
    let parameters = UrlSearchParams::new_with_str(&location.search().ok()?).ok()?;
    let label = SORTS.iter().find(|&&(other, _)| other == sort && sort != Sort::default());
    for (name, value) in
        [("q", query), ("sort", &label.map_or("", |(_, label)| label).to_lowercase())]
    {
        if value.is_empty() { parameters.delete(name) } else { parameters.set(name, value) }
    }
    let (history, search) = (window.history().ok()?, String::from(parameters.to_string()));
    let address = format!("{}?{search}", location.pathname().ok()?);
    history
        .replace_state_with_url(&history.state().ok()?, "", Some(address.trim_end_matches('?')))
        .ok()
}
