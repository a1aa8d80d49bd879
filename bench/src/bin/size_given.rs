//! The same three tools, with given schemas.

use bench::cart::{self, Nothing};
use serde_json::json;
use yew::prelude::*;
use yew_webmcp::{Tool, use_webmcp_tool};

#[component]
fn App() -> Html {
    let cart = use_state(Vec::new);
    let (adding, reading) = (cart.clone(), cart.clone());
    let search = json!({"type": "object", "required": ["query"], "properties": {
        "query": {"type": "string", "description": "Words to look for."},
        "sort": {"enum": ["featured", "newest"], "default": "featured", "description": "The order of the results."},
    }});
    let line = json!({"type": "object", "required": ["product_id", "quantity"], "properties": {
        "product_id": {"type": "string", "description": "The product to add."},
        "quantity": {"type": "integer", "minimum": 1, "maximum": 10, "description": "How many of it."},
    }});
    use_webmcp_tool(
        Tool::new("search", "Searches.")
            .read_only()
            .input_schema(search)
            .execute(async |input, _| Ok(cart::search(&input))),
    );
    use_webmcp_tool(
        Tool::new("add", "Adds.")
            .input_schema(line)
            .execute(async move |line, _| Ok(cart::add(&adding, line))),
    );
    use_webmcp_tool(
        Tool::new("get", "Reads.")
            .read_only()
            .input_schema(json!({"type": "object"}))
            .execute(async move |_: Nothing, _| Ok(reading.to_vec())),
    );
    cart::view(cart)
}

fn main() {
    yew::Renderer::<App>::new().render();
}
