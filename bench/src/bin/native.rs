//! Native calls, and how many bytes a model has to read.

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    use std::time::Instant;

    use bench::workloads::{SHAPES, shape, shapes_tool};
    use schemars::{JsonSchema, schema_for};
    use serde_json::json;
    use shop::{Review, tools};
    use yew_webmcp::Tool;
    use yew_webmcp_testing::call;

    #[global_allocator]
    static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

    println!(
        "\n| Native call | 10,000 parts | 100,000 parts | Growth in time | In peak memory |\n|---|--:|--:|--:|--:|"
    );
    for name in SHAPES {
        let inputs = [10_000, 100_000].map(|count| shape(name, count));
        let mut times = [const { Vec::new() }; 2];
        for _ in 0..7 {
            for (input, times) in inputs.iter().zip(&mut times) {
                let start = Instant::now();
                assert_eq!(
                    call(&shapes_tool(), input).is_err(),
                    name.starts_with("refused"),
                    "{name}"
                );
                times.push(start.elapsed());
            }
        }
        let [small, large] = times.map(|mut times| {
            times.sort();
            times[3].as_secs_f64() * 1e3
        });
        let [few, many] = inputs.each_ref().map(|input| {
            MEMORY.reset_peak_usage();
            let before = MEMORY.current_usage();
            let _ = call(&shapes_tool(), input);
            (MEMORY.peak_usage() - before) as f64
        });
        println!(
            "| {name} | {small:.1} ms | {large:.1} ms | {:.1}x | {:.1}x |",
            large / small,
            many / few
        );
    }

    fn schema_bytes<T: JsonSchema + serde::de::DeserializeOwned + 'static>() -> [usize; 2] {
        let info = Tool::new("tool", "Tool.").execute(async |_: T, _| Ok(())).info().unwrap();
        [info.input_schema.to_string().len(), schema_for!(T).to_value().to_string().len()]
    }
    println!("\n| The demo's input schema, bytes | yew-webmcp | Raw schemars |\n|---|--:|--:|");
    for (name, [ours, raw]) in [
        ("search_products", schema_bytes::<tools::Search>()),
        ("add_to_cart", schema_bytes::<tools::CartChange>()),
        ("open_page", schema_bytes::<tools::Destination>()),
        ("write_review", schema_bytes::<Review>()),
    ] {
        println!("| `{name}` | {ours} | {raw} |");
    }

    println!(
        "\n| The demo's search result, bytes | yew-webmcp | React and Vue envelope | webmcp-rs envelope |\n|---|--:|--:|--:|"
    );
    for (name, query) in [("One product", "teapot"), ("All products", "")] {
        let reply = call(&tools::search_products(), json!({"query": query})).unwrap();
        let envelope = json!({"content": [{"type": "text", "text": reply.as_str()}]}).to_string();
        let peer = serde_json::to_string(&webmcp::ToolResult::json(&reply)).unwrap();
        println!("| {name} | {} | {} | {} |", reply.as_str().len(), envelope.len(), peer.len());
    }
}
