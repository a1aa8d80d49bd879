//! Placing an order, the same way for the button and for the tool.

use serde_json::{Value, json};
use yew::prelude::*;
use yew_webmcp::{Question, ToolError, UseConfirmHandle};

use crate::{
    cart::{Cart, Line},
    store::{Action, Store},
};

/// Gives the receipt.
pub async fn place_order(store: &Store, confirm: &UseConfirmHandle) -> Result<Value, ToolError> {
    let (shown, earlier_orders) = (store.cart.clone(), store.orders.len());
    if shown.is_empty() {
        return Err(ToolError::new("The cart is empty."));
    }
    let answer = confirm.ask(question(&shown)).await;
    if store.orders.len() > earlier_orders {
        let error =
            ToolError::new("Another checkout placed an order meanwhile, so this one did not.");
        return Err(error.with("order_number", store.orders.len()));
    }
    // An agent can change the cart while the dialog is open. The person approved what they saw.
    if store.cart != shown && (answer.is_ok() || store.cart.is_empty()) {
        store.dispatch(Action::LapseApproval);
        let error = ToolError::new("The cart changed during the approval, so nothing was ordered.");
        return Err(error.with("cart", store.cart.for_agents()));
    }
    answer?;
    store.dispatch(Action::PlaceOrder);
    let item = |line: &Line| {
        let mut item = line.for_agents();
        item["name"] = line.product.name.into();
        item
    };
    let items = Value::from_iter(shown.lines().iter().map(item));
    Ok(json!({"order_number": earlier_orders + 1, "items": items, "total": shown.total()}))
}

/// Withdraws each question while the cart is empty, and says whether there may be one to show.
#[hook]
pub fn use_questions_about(cart: &Cart, confirm: &UseConfirmHandle) -> bool {
    use_effect_with(confirm.prompt().filter(|_| cart.is_empty()), |moot| {
        if let Some(prompt) = moot {
            prompt.decline();
        }
    });
    !cart.is_empty()
}

fn question(cart: &Cart) -> Question {
    let details = html! {
        <ul>
            for line in cart.lines() {
                <li><span>{ line.quantity }{ " × " }{ line.product.name }</span><span class="amount">{ line.subtotal().to_string() }</span></li>
            }
        </ul>
    };
    Question::new("Place this order?")
        .details(details)
        .approve_label(format!("Order for {}", cart.total()))
}
