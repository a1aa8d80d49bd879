use yew::{platform::spawn_local, prelude::*};

use crate::{catalogue::Product, reviews, store::use_store};

#[derive(Properties, PartialEq)]
pub struct ReviewListProps {
    pub product: &'static Product,
}

/// The person's own reviews show whatever becomes of the others.
#[component]
pub fn ReviewList(&ReviewListProps { product }: &ReviewListProps) -> Html {
    let (store, fetched) = (use_store(), use_state(|| None));
    let setter = fetched.setter();
    use_effect_with(product, move |&product| {
        spawn_local(async move { setter.set(Some(reviews::fetch(product, None).await)) });
    });
    let others = fetched.iter().flatten().flatten();
    let all: Vec<_> = others.chain(store.reviews_of(product)).collect();
    let state = match &*fetched {
        None => html!(<p class="faint">{ "Loading reviews…" }</p>),
        Some(None) => {
            html!(<p class="error">{ "The reviews could not be loaded. Try again later." }</p>)
        }
        Some(Some(_)) if all.is_empty() => html!(<p class="faint">{ "None yet." }</p>),
        Some(Some(_)) => Html::default(),
    };
    html! {
        <>
            { state }
            for review in all {
                <blockquote>
                    <span class="stars" role="img" aria-label={format!("{} of 5 stars", review.rating.min(5))}>
                        { str::repeat("★", review.rating.min(5).into()) }
                    </span>
                    { &review.text }
                </blockquote>
            }
        </>
    }
}
