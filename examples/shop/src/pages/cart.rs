use yew::{platform::spawn_local, prelude::*};
use yew_webmcp::UseConfirmHandle;

use crate::{
    checkout::place_order,
    store::{Action, use_store},
};

#[derive(Properties, PartialEq)]
pub struct CartPageProps {
    pub confirm: UseConfirmHandle,
}

#[component]
pub fn CartPage(props: &CartPageProps) -> Html {
    let (store, not_ordered) = (use_store(), use_state(|| false));
    let dispatch = store.dispatcher().to_callback();
    let checkout = {
        let (store, confirm, not_ordered) =
            (store.clone(), props.confirm.clone(), not_ordered.setter());
        move |_| {
            let (store, confirm, not_ordered) =
                (store.clone(), confirm.clone(), not_ordered.clone());
            spawn_local(
                async move { not_ordered.set(place_order(&store, &confirm).await.is_err()) },
            );
        }
    };
    html! {
        <div class="cart">
            <h1>{ "Your cart" }</h1>
            if store.cart.is_empty() {
                <p>{ "It is empty." }</p>
            } else {
                <ul id="lines">
                    for line in store.cart.lines.clone() {
                        <li key={line.product_id}>
                            <span class="picture" aria-hidden="true">{ line.product.picture }</span>
                            <span class="name">{ line.product.name }</span>
                            <button class="quiet" aria-label={format!("One {} fewer", line.product.name)}
                                onclick={dispatch.reform(move |_| Action::Remove(line.product, 1))}>{ "−" }</button>
                            <span class="quantity">{ line.quantity }</span>
                            <button class="quiet" aria-label={format!("One more {}", line.product.name)}
                                onclick={dispatch.reform(move |_| Action::Add(line.product, 1))}>{ "+" }</button>
                            <strong>{ line.subtotal.to_string() }</strong>
                        </li>
                    }
                </ul>
                <div class="row">
                    <strong id="total">{ format!("Total {}", store.cart.total) }</strong>
                    <button id="checkout" onclick={checkout}>{ "Check out" }</button>
                </div>
                <p role="status">{ not_ordered.then_some("Nothing was ordered.") }</p>
            }
            <ol id="orders">
                for (index, order) in store.orders.iter().enumerate() {
                    <li>{ format!("Order {} is placed, for {}. Nothing is charged: this is a demo.", index + 1, order.total) }</li>
                }
            </ol>
        </div>
    }
}
