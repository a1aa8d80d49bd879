//! The state that people and agents share.

use std::{collections::BTreeMap, rc::Rc};

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::{
    cart::Cart,
    catalogue::Product,
    reviews::{Review, Unposted},
};

pub type Store = UseReducerHandle<Shop>;

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the layout provides the store")
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shop {
    pub cart: Cart,
    pub orders: Vec<Cart>,
    /// These two are by product id.
    pub own_reviews: BTreeMap<String, Vec<Review>>,
    pub unposted: BTreeMap<String, Unposted>,
    #[serde(skip)]
    pub cart_notice: Option<Notice>,
    #[serde(skip)]
    pub order_notice: Option<Notice>,
}

/// Something to tell the person. The same words a second time are a new notice.
#[derive(Clone)]
pub struct Notice(pub Rc<str>);

impl Notice {
    pub fn new(text: impl Into<Rc<str>>) -> Option<Self> {
        Some(Self(text.into()))
    }
}

impl PartialEq for Notice {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub enum Action {
    Add(&'static Product, u32),
    Remove(&'static Product, u32),
    SetQuantity(&'static Product, u32),
    PlaceOrder,
    /// The cart is no longer the one that the person was asked about.
    LapseApproval,
    WriteReview(&'static Product, Unposted),
    PostReview(&'static Product, Review),
    /// Another tab has saved this.
    Load(Shop),
}

impl Reducible for Shop {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut shop = Rc::unwrap_or_clone(self);
        match action {
            Action::Add(product, count) => {
                shop.set(product, shop.cart.quantity(product).saturating_add(count))
            }
            Action::Remove(product, count) => {
                shop.set(product, shop.cart.quantity(product).saturating_sub(count))
            }
            Action::SetQuantity(product, quantity) => shop.set(product, quantity),
            Action::PlaceOrder => {
                let text = format!(
                    "Order {} is placed, for {}.",
                    shop.orders.len() + 1,
                    shop.cart.total()
                );
                (shop.cart_notice, shop.order_notice) = (None, Notice::new(text));
                shop.orders.push(std::mem::take(&mut shop.cart));
            }
            Action::LapseApproval => {
                shop.order_notice =
                    Notice::new("The cart changed while you were asked, so nothing was ordered.");
            }
            Action::WriteReview(product, unposted) => {
                drop(shop.unposted.insert(product.id.into(), unposted))
            }
            Action::PostReview(product, review) => {
                shop.unposted.remove(product.id);
                shop.own_reviews.entry(product.id.into()).or_default().push(review);
            }
            Action::Load(saved) => shop = saved,
        }
        Rc::new(shop)
    }
}

impl Shop {
    pub fn reviews_of(&self, product: &Product) -> &[Review] {
        self.own_reviews.get(product.id).map_or(&[], Vec::as_slice)
    }

    fn set(&mut self, product: &'static Product, quantity: u32) {
        self.cart.set(product, quantity);
        self.cart_notice = Notice::new(match quantity {
            0 => format!("{} is out of your cart.", product.name),
            _ => format!("{quantity} × {} in your cart.", product.name),
        });
    }
}
