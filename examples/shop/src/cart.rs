//! Products with their quantities, in a cart or in an order.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::catalogue::{self, Cents, Product};

/// Only ids and quantities are saved, so that prices always come from the catalogue.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Cart(Vec<Line>);

type Saved = Vec<(String, u32)>;

#[derive(Clone, Copy, PartialEq)]
pub struct Line {
    pub product: &'static Product,
    pub quantity: u32,
}

impl Line {
    pub fn subtotal(&self) -> Cents {
        Cents(self.product.price.0 * u64::from(self.quantity))
    }

    pub fn for_agents(&self) -> Value {
        json!({"product_id": self.product.id, "quantity": self.quantity, "subtotal": self.subtotal()})
    }
}

impl Cart {
    pub fn lines(&self) -> &[Line] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn item_count(&self) -> u64 {
        self.0.iter().map(|line| u64::from(line.quantity)).sum()
    }

    pub fn total(&self) -> Cents {
        Cents(self.0.iter().map(|line| line.subtotal().0).sum())
    }

    pub fn quantity(&self, product: &Product) -> u32 {
        self.0.iter().find(|line| line.product == product).map_or(0, |line| line.quantity)
    }

    pub fn set(&mut self, product: &'static Product, quantity: u32) {
        match self.0.iter_mut().find(|line| line.product == product) {
            Some(line) => line.quantity = quantity,
            None => self.0.push(Line { product, quantity }),
        }
        self.0.retain(|line| line.quantity > 0);
    }

    pub fn for_agents(&self) -> Value {
        json!({"lines": Value::from_iter(self.0.iter().map(Line::for_agents)), "total": self.total()})
    }
}

impl From<Saved> for Cart {
    fn from(saved: Saved) -> Self {
        let mut cart = Self::default();
        for (id, quantity) in saved {
            if let Ok(product) = catalogue::find(&id) {
                cart.set(product, quantity);
            }
        }
        cart
    }
}

impl From<Cart> for Saved {
    fn from(cart: Cart) -> Self {
        cart.0.iter().map(|line| (line.product.id.into(), line.quantity)).collect()
    }
}
