//! The state that people and agents share.

use std::rc::Rc;

use serde::Serialize;
use yew::prelude::*;

use crate::{
    catalogue::{Cents, Product},
    reviews::Review,
};

pub type Store = UseReducerHandle<Shop>;

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the layout provides the store")
}

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Shop {
    pub cart: Cart,
    pub orders: Vec<Cart>,
    pub own_reviews: Vec<(&'static str, Review)>,
}

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Cart {
    pub lines: Vec<Line>,
    pub total: Cents,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Line {
    pub product_id: &'static str,
    pub quantity: u32,
    pub subtotal: Cents,
    #[serde(skip)]
    pub product: &'static Product,
}

pub enum Action {
    Add(&'static Product, u32),
    Remove(&'static Product, u32),
    PlaceOrder,
    Review(&'static Product, Review),
}

impl Reducible for Shop {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut shop = Rc::unwrap_or_clone(self);
        match action {
            Action::Add(product, count) => {
                shop.cart.change(product, |old| old.saturating_add(count))
            }
            Action::Remove(product, count) => {
                shop.cart.change(product, |old| old.saturating_sub(count))
            }
            Action::PlaceOrder => shop.orders.push(std::mem::take(&mut shop.cart)),
            Action::Review(product, review) => shop.own_reviews.push((product.id, review)),
        }
        Rc::new(shop)
    }
}

impl Shop {
    pub fn reviews_of(&self, product: &Product) -> impl Iterator<Item = &Review> {
        self.own_reviews.iter().filter(|(id, _)| *id == product.id).map(|(_, review)| review)
    }
}

impl Cart {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn item_count(&self) -> u64 {
        self.lines.iter().map(|line| u64::from(line.quantity)).sum()
    }

    fn change(&mut self, product: &'static Product, quantity: impl FnOnce(u32) -> u32) {
        let index = self.lines.iter().position(|line| line.product == product);
        let quantity = quantity(index.map_or(0, |index| self.lines[index].quantity));
        let subtotal = Cents(product.price.0 * u64::from(quantity));
        let line = Line { product_id: product.id, quantity, subtotal, product };
        match index {
            Some(index) => self.lines[index] = line,
            None => self.lines.push(line),
        }
        self.lines.retain(|line| line.quantity > 0);
        self.total = Cents(self.lines.iter().map(|line| line.subtotal.0).sum());
    }
}
