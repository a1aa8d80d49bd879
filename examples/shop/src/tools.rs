//! What agents can do. Each function takes what its tool needs, and returns the tool.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use yew_router::prelude::Navigator;
use yew_webmcp::{Tool, UseConfirmHandle};

use crate::{
    Route,
    catalogue::{self, Product, Sort},
    checkout::place_order,
    reviews,
    store::{Action, Store},
};

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// Words to look for. Leave it empty to list everything.
    #[serde(default)]
    query: String,
    /// The order of the results.
    #[serde(default)]
    sort: Sort,
}

#[derive(Serialize)]
struct Found {
    products: Vec<&'static Product>,
}

pub fn search_products() -> Tool {
    Tool::new("search_products", "Finds products, and the ids that other tools take.")
        .title("Search products")
        .read_only()
        .execute(async |input: Search, _call| {
            Ok(Found { products: catalogue::search(&input.query, input.sort) })
        })
}

#[derive(Deserialize, JsonSchema)]
pub struct CartChange {
    /// The product, as a search gave it.
    #[schemars(length(max = 64))]
    product_id: String,
    /// How many of it.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 10))]
    quantity: u32,
}

fn one() -> u32 {
    1
}

pub(crate) fn add_to_cart(store: Store) -> Tool {
    Tool::new("add_to_cart", "Adds a product to the cart, and returns the cart.")
        .title("Add to cart")
        .execute(async move |input: CartChange, _call| {
            store.dispatch(Action::Add(catalogue::find(&input.product_id)?, input.quantity));
            Ok(store.cart.clone())
        })
}

pub(crate) fn remove_from_cart(store: Store) -> Tool {
    Tool::new("remove_from_cart", "Takes a product out of the cart, and returns the cart.")
        .title("Remove from cart")
        .execute(async move |input: CartChange, _call| {
            store.dispatch(Action::Remove(catalogue::find(&input.product_id)?, input.quantity));
            Ok(store.cart.clone())
        })
}

pub(crate) fn get_cart(store: Store) -> Tool {
    Tool::new("get_cart", "Tells what is in the cart and what it costs.")
        .title("Read the cart")
        .read_only()
        .execute(async move |(), _call| Ok(store.cart.clone()))
}

pub(crate) fn checkout(store: Store, confirm: UseConfirmHandle) -> Tool {
    Tool::new("checkout", "Orders what is in the cart, once the person has approved it.")
        .title("Check out")
        .consequential()
        .execute(async move |(), _call| place_order(&store, &confirm).await)
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "page", rename_all = "snake_case")]
pub enum Destination {
    /// All products.
    Catalogue,
    /// One product, with tools for its reviews.
    Product {
        /// The product, as a search gave it.
        #[schemars(length(max = 64))]
        product_id: String,
    },
    /// The cart.
    Cart,
}

pub(crate) fn open_page(navigator: Navigator) -> Tool {
    Tool::new("open_page", "Shows the person another page of the shop.")
        .title("Open a page")
        .execute(async move |input: Destination, _call| {
            navigator.push(&match input {
                Destination::Catalogue => Route::Catalogue,
                Destination::Product { product_id } => {
                    Route::Product { id: catalogue::find(&product_id)?.id.into() }
                }
                Destination::Cart => Route::Cart,
            });
            Ok(())
        })
}

pub(crate) fn get_reviews(store: Store, product: &'static Product) -> Tool {
    Tool::new("get_reviews", format!("Reads what customers wrote about {}.", product.name))
        .title("Read reviews")
        .read_only()
        .untrusted_content()
        .cancel_on_unmount()
        .execute(async move |(), call| {
            let mut reviews = reviews::fetch(product, Some(&call.signal())).await?;
            reviews.extend(store.reviews_of(product).cloned());
            Ok(json!({"reviews": reviews}))
        })
}

pub(crate) fn dump_state(store: Store) -> Tool {
    Tool::new("dump_state", "Shows the whole store, for debugging.")
        .read_only()
        .debugging()
        .execute(async move |(), _call| Ok((*store).clone()))
}
