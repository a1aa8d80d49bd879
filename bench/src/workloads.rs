//! The inputs that are timed, in the browser and natively.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yew_webmcp::Tool;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Rows {
    pub rows: Vec<Row>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Row {
    id: u32,
    #[schemars(length(max = 40))]
    name: String,
    #[schemars(range(min = 0))]
    price: f64,
    in_stock: bool,
}

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "it is only read from JSON")]
struct Shapes {
    rows: Option<Vec<Row>>,
    #[schemars(length(min = 1), regex(pattern = r"^[^<>]*$"))]
    text: Option<String>,
    trees: Option<Vec<Tree>>,
    unique: Option<std::collections::BTreeSet<(u32, String)>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind")]
#[expect(dead_code, reason = "it is only read from JSON")]
enum Tree {
    Leaf { value: i32 },
    Negate { inner: Box<Tree> },
    Group { inner: Box<Tree>, label: String },
}

pub fn rows(count: usize) -> Value {
    let row = |i| json!({"id": i, "name": format!("Product {i}"), "price": i as f64 + 0.25, "in_stock": i % 2 == 0});
    json!({"rows": (0..count).map(row).collect::<Value>()})
}

/// Takes every [`shape`].
pub fn shapes_tool() -> Tool {
    Tool::new("shapes", "Reads its input.").execute(async |_: Shapes, _| Ok(()))
}

pub const SHAPES: [&str; 8] = [
    "valid rows",
    "refused rows",
    "repaired rows",
    "non-ASCII text",
    "unique items",
    "unions",
    "unions 50 deep",
    "repaired unions 50 deep",
];

/// An input of about `count` parts.
pub fn shape(name: &str, count: usize) -> Value {
    let each = |count, item: &dyn Fn(usize) -> Value| (0..count).map(item).collect::<Value>();
    let tree = |depth, value: Value| {
        let leaf = json!({"kind": "Leaf", "value": value});
        (1..depth).fold(leaf, |inner, _| json!({"kind": "Group", "inner": inner, "label": "x"}))
    };
    match name {
        "valid rows" => rows(count),
        "refused rows" => {
            json!({"rows": each(count, &|i| json!({"id": -1, "nmae": i, "price": "x"}))})
        }
        "repaired rows" => {
            json!({"rows": each(count, &|i| json!({"ID": i.to_string(), "name": "x", "price": "1.5", "inStock": "true"}))})
        }
        "non-ASCII text" => json!({"text": "naïve 茶 🍵 ".repeat(count)}),
        "unique items" => json!({"unique": each(count, &|i| json!([i, "x"]))}),
        "unions" => json!({"trees": each(count / 2, &|i| tree(2, i.into()))}),
        "unions 50 deep" => json!({"trees": each(count / 50, &|i| tree(50, i.into()))}),
        _ => json!({"trees": each(count / 50, &|i| tree(50, i.to_string().into()))}),
    }
}
