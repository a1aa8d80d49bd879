//! Input types that several tests share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A search of the catalogue.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Search {
    /// Words to look for.
    pub query: String,
    /// The order of results.
    #[serde(default)]
    pub sort: Sort,
    #[serde(default)]
    pub max_price: Option<f64>,
    #[schemars(range(min = 1, max = 10))]
    #[serde(default = "one")]
    pub page: u32,
}

fn one() -> u32 {
    1
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    #[default]
    BestMatch,
    /// Latest arrivals first.
    Newest,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Edit {
    /// Moves the shape.
    Move {
        #[schemars(range(max = 100))]
        #[serde(alias = "left")]
        x: i32,
        y: i32,
    },
    Rename {
        name: String,
    },
    Delete,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Tree {
    #[schemars(length(max = 5))]
    pub name: String,
    #[serde(default)]
    pub children: Vec<Tree>,
}

/// Any type, as the one field of an input.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct One<T> {
    pub value: T,
}
