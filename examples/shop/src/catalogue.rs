//! What the shop sells.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use yew_webmcp::ToolError;

#[derive(Debug, PartialEq, Serialize)]
pub struct Product {
    pub id: &'static str,
    pub name: &'static str,
    pub price: Cents,
    pub about: &'static str,
    #[serde(skip)]
    pub picture: &'static str,
}

/// An amount of money, which people and agents both read as `$4.50`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cents(pub u64);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    #[default]
    Featured,
    Newest,
    Cheapest,
}

/// In order of arrival.
#[rustfmt::skip]
static PRODUCTS: [Product; 8] = [
    Product { id: "sencha", name: "Spring sencha", price: Cents(1200), picture: "🍵", about: "A sweet, grassy green tea." },
    Product { id: "espresso-beans", name: "Espresso beans", price: Cents(1450), picture: "🫘", about: "A dark coffee with cocoa and cherry." },
    Product { id: "teapot", name: "Stoneware teapot", price: Cents(3800), picture: "🫖", about: "Holds four cups of tea, and never drips." },
    Product { id: "mug", name: "Everyday mug", price: Cents(1600), picture: "☕\u{fe0f}", about: "Thick walls keep tea or coffee warm." },
    Product { id: "honey", name: "Heather honey", price: Cents(900), picture: "🍯", about: "Dark and floral. One spoon is plenty." },
    Product { id: "shortbread", name: "Shortbread", price: Cents(650), picture: "🍪", about: "Twelve buttery rounds, made to dunk." },
    Product { id: "chamomile", name: "Chamomile", price: Cents(800), picture: "🌼", about: "Whole flowers, for a tea before bed." },
    Product { id: "timer", name: "Sand timer", price: Cents(1100), picture: "⏳", about: "Three minutes: time enough to steep." },
];

pub fn search(query: &str, sort: Sort) -> Vec<&'static Product> {
    let query = query.to_lowercase();
    let matches = |product: &&Product| {
        let text = format!("{} {}", product.name, product.about).to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    };
    let mut products: Vec<_> = PRODUCTS.iter().filter(matches).collect();
    match sort {
        Sort::Featured => {}
        Sort::Newest => products.reverse(),
        Sort::Cheapest => products.sort_by_key(|product| product.price),
    }
    products
}

/// The product with this id, or an error that helps an agent find it.
pub fn find(id: &str) -> Result<&'static Product, ToolError> {
    PRODUCTS.iter().find(|product| product.id == id).ok_or_else(|| {
        let mut ids: Vec<_> = PRODUCTS.iter().map(|product| product.id).collect();
        ids.sort_by_cached_key(|known| strsim::levenshtein(id, known));
        ToolError::new("No product has that id.").with("similar_ids", &ids[..3])
    })
}

impl fmt::Display for Cents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "${}.{:02}", self.0 / 100, self.0 % 100)
    }
}

impl Serialize for Cents {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
