use yew_webmcp::Tool;

#[derive(serde::Deserialize)]
struct Order {
    quantity: u32,
}

struct Receipt;

fn main() {
    let _ = Tool::new("order", "Orders.").execute(async |order: Order, _call| Ok(order.quantity));
    let _ = Tool::new("order", "Orders.").execute(async |(), _call| Ok(Receipt));
}
