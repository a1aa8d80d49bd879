use yew::{platform::spawn_local, prelude::*};
use yew_router::prelude::*;
use yew_webmcp::UseConfirmHandle;

use crate::{
    cart::{Cart, Line},
    checkout::place_order,
    navigation::Route,
    store::{Action, use_store},
};

#[derive(Properties, PartialEq)]
pub struct CartPageProps {
    pub confirm: UseConfirmHandle,
}

#[component]
pub fn CartPage(props: &CartPageProps) -> Html {
    let (store, has_removed) = (use_store(), use_mut_ref(|| false));
    // Removing a line moves other buttons under the pointer, so the rest of that double click is dropped.
    let is_meant = move |click: &MouseEvent, removes: bool| {
        let is_meant = click.detail() <= 1 || !*has_removed.borrow();
        has_removed.replace(removes || !is_meant);
        is_meant
    };
    let step = |line: Line, is_up: bool| {
        let (is_meant, dispatcher) = (is_meant.clone(), store.dispatcher());
        move |click| {
            let action = if is_up { Action::Add } else { Action::Remove };
            if is_meant(&click, !is_up && line.quantity == 1) {
                dispatcher.dispatch(action(line.product, 1));
            }
        }
    };
    let checkout = {
        let (store, confirm, is_meant) = (store.clone(), props.confirm.clone(), is_meant.clone());
        move |click| {
            let (store, confirm) = (store.clone(), confirm.clone());
            if is_meant(&click, false) {
                // The person hears of the outcome through a notice.
                spawn_local(async move { drop(place_order(&store, &confirm).await) });
            }
        }
    };
    html! {
        <div class="cart">
            <h1>{ "Your cart" }</h1>
            if store.cart.is_empty() {
                <p>{ "It is empty." }</p>
                <p><Link<Route> to={Route::Catalogue} classes="link">{ "See what there is" }</Link<Route>></p>
            } else {
                <ul id="lines">
                    for &line in store.cart.lines() {
                        <li key={line.product.id}>
                            <span class="picture" aria-hidden="true">{ line.product.picture }</span>
                            <span class="name">{ line.product.name }</span>
                            <button class="quiet" aria-label={format!("One {} fewer", line.product.name)} onclick={step(line, false)}>{ "−" }</button>
                            <span class="quantity">{ line.quantity }</span>
                            <button class="quiet" aria-label={format!("One more {}", line.product.name)} onclick={step(line, true)}>{ "+" }</button>
                            <strong>{ line.subtotal().to_string() }</strong>
                        </li>
                    }
                </ul>
                <div class="row">
                    <strong id="total">{ format!("Total {}", store.cart.total()) }</strong>
                    <button id="checkout" onclick={checkout}>{ "Check out" }</button>
                </div>
            }
            <section hidden={store.orders.is_empty()}>
                <h2>{ "Your orders" }</h2>
                <p class="faint">{ "Nothing is charged or sent: this is a demo." }</p>
                <ol id="orders" reversed=true>{ for store.orders.iter().enumerate().rev().map(order) }</ol>
            </section>
        </div>
    }
}

fn order((index, order): (usize, &Cart)) -> Html {
    let items: Vec<_> = order
        .lines()
        .iter()
        .map(|line| format!("{} × {}", line.quantity, line.product.name))
        .collect();
    html! {
        <li>
            <div class="row"><strong>{ format!("Order {}", index + 1) }</strong>{ order.total().to_string() }</div>
            <p class="faint">{ items.join(", ") }</p>
        </li>
    }
}
