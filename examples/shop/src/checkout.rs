//! Placing an order, the same way for the button and for the tool.

use serde::Serialize;
use yew::prelude::*;
use yew_webmcp::{Question, ToolError, UseConfirmHandle};

use crate::{
    catalogue::Cents,
    store::{Action, Cart, Store},
};

#[derive(Serialize)]
pub struct Receipt {
    order_number: usize,
    total: Cents,
}

pub async fn place_order(store: &Store, confirm: &UseConfirmHandle) -> Result<Receipt, ToolError> {
    let shown = store.cart.clone();
    confirm.ask(question(&shown)).await?;
    // An agent can change the cart while the dialog is open. The person approved what they saw.
    if store.cart != shown {
        return Err(ToolError::new(
            "The cart changed during the approval, so nothing was ordered.",
        ));
    }
    store.dispatch(Action::PlaceOrder);
    Ok(Receipt { order_number: store.orders.len(), total: shown.total })
}

fn question(cart: &Cart) -> Question {
    let details = html! {
        <ul>
            for line in &cart.lines {
                <li><span>{ line.quantity }{ " × " }{ line.product.name }</span>{ line.subtotal.to_string() }</li>
            }
        </ul>
    };
    Question::new("Place this order?")
        .details(details)
        .approve_label(format!("Order for {}", cart.total))
}
