//! What agents can do. Each function takes what its tool needs, and returns the tool.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use yew_router::prelude::Navigator;
use yew_webmcp::{Tool, ToolError, UseConfirmHandle};

use crate::{
    catalogue::{self, Product, Sort},
    checkout::place_order,
    navigation::Route,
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
            Ok(store.cart.for_agents())
        })
}

pub(crate) fn remove_from_cart(store: Store) -> Tool {
    Tool::new("remove_from_cart", "Takes some of a product out of the cart, and returns the cart.")
        .title("Remove from cart")
        .execute(async move |input: CartChange, _call| {
            let product = in_cart(&store, catalogue::find(&input.product_id)?)?;
            store.dispatch(Action::Remove(product, input.quantity));
            Ok(store.cart.for_agents())
        })
}

fn in_cart(store: &Store, product: &'static Product) -> Result<&'static Product, ToolError> {
    if store.cart.quantity(product) == 0 {
        let error = ToolError::new(format!("{} is not in the cart.", product.name));
        return Err(error.with("cart", store.cart.for_agents()));
    }
    Ok(product)
}

#[derive(Deserialize, JsonSchema)]
pub struct Quantity {
    /// The product, as a search gave it.
    #[schemars(length(max = 64))]
    product_id: String,
    /// How many the cart should hold. 0 takes the product out.
    #[schemars(range(max = 99))]
    quantity: u32,
}

pub(crate) fn set_quantity(store: Store) -> Tool {
    Tool::new("set_quantity", "Sets how many of a product are in the cart, and returns the cart.")
        .title("Set a quantity")
        .execute(async move |input: Quantity, _call| {
            let product = catalogue::find(&input.product_id)?;
            if input.quantity == 0 {
                in_cart(&store, product)?;
            }
            store.dispatch(Action::SetQuantity(product, input.quantity));
            Ok(store.cart.for_agents())
        })
}

pub(crate) fn get_cart(store: Store) -> Tool {
    Tool::new("get_cart", "Tells what is in the cart and what it costs.")
        .title("Read the cart")
        .read_only()
        .execute(async move |(), _call| Ok(store.cart.for_agents()))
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

pub(crate) fn open_page(store: Store, navigator: Navigator, current: Route) -> Tool {
    Tool::new("open_page", "Shows the person a page of the shop, and tells what is there.")
        .title("Open a page")
        .execute(async move |input: Destination, _call| {
            let (route, reply) = match input {
                Destination::Catalogue => {
                    let products = catalogue::search("", Sort::default());
                    (Route::Catalogue, json!({"page": "catalogue", "products": products, "page_tools": []}))
                }
                Destination::Product { product_id } => {
                    let product = catalogue::find(&product_id)?;
                    let tools = ["get_reviews", "write_review"];
                    (Route::Product { id: product.id.into() }, json!({"page": "product", "product": product, "page_tools": tools}))
                }
                Destination::Cart => {
                    let (cart, orders) = (store.cart.for_agents(), store.orders.len());
                    (Route::Cart, json!({"page": "cart", "cart": cart, "orders_placed": orders, "page_tools": []}))
                }
            };
            // The catalogue may be showing a search, which opening it again clears.
            if route != current || route == Route::Catalogue {
                navigator.push(&route);
            }
            Ok(reply)
        })
}

pub(crate) fn get_reviews(store: Store, product: &'static Product) -> Tool {
    Tool::new("get_reviews", format!("Reads what customers wrote about {}.", product.name))
        .title("Read reviews")
        .read_only()
        .untrusted_content()
        .cancel_on_unmount()
        .execute(async move |(), call| {
            let Some(mut reviews) = reviews::fetch(product, Some(&call.signal())).await else {
                let message = format!(
                    "The reviews of {} could not be loaded. Try again later.",
                    product.name
                );
                return Err(ToolError::new(message).with("own_reviews", store.reviews_of(product)));
            };
            reviews.extend_from_slice(store.reviews_of(product));
            Ok(json!({"product_id": product.id, "product_name": product.name, "reviews": reviews}))
        })
}

pub(crate) fn dump_state(store: Store) -> Tool {
    Tool::new("dump_state", "Shows the whole store, for debugging.")
        .read_only()
        .debugging()
        .execute(async move |(), _call| Ok((*store).clone()))
}
