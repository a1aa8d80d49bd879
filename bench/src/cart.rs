//! The app whose download is measured, with and without tools.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use yew::prelude::*;

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// Words to look for.
    pub query: String,
    /// The order of the results.
    #[serde(default)]
    pub sort: Sort,
}

#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    #[default]
    Featured,
    Newest,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Line {
    /// The product to add.
    pub product_id: String,
    /// How many of it.
    #[schemars(range(min = 1, max = 10))]
    pub quantity: u32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Nothing {}

pub type Cart = UseStateHandle<Vec<Line>>;

pub fn search(search: &Search) -> Vec<&'static str> {
    let mut products = vec!["mug", "teapot"];
    products.retain(|product| product.starts_with(&search.query));
    if search.sort == Sort::Newest {
        products.reverse();
    }
    products
}

pub fn add(cart: &Cart, line: Line) -> Vec<Line> {
    cart.set(cart.iter().cloned().chain([line]).collect());
    cart.to_vec()
}

pub fn view(cart: Cart) -> Html {
    let products = search(&Search { query: String::new(), sort: Sort::Featured });
    let lines = cart.len();
    let onclick = move |_| drop(add(&cart, Line { product_id: products[0].into(), quantity: 1 }));
    html!(<button {onclick}>{ lines }</button>)
}

/// The three typed tools, on this library.
pub fn tools(cart: &Cart) -> [yew_webmcp::Tool; 3] {
    use yew_webmcp::Tool;
    let (adding, reading) = (cart.clone(), cart.clone());
    [
        Tool::new("search", "Searches.").read_only().execute(async |input, _| Ok(search(&input))),
        Tool::new("add", "Adds.").execute(async move |line, _| Ok(add(&adding, line))),
        Tool::new("get", "Reads.")
            .read_only()
            .execute(async move |_: Nothing, _| Ok(reading.to_vec())),
    ]
}
