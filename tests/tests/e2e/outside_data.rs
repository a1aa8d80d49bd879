use std::{env, fs, io::Write, path::Path};

use anyhow::Result;
use e2e::{Tab, app, serve};
use serde_json::{Value, json};

#[tokio::test(flavor = "multi_thread")]
async fn real_apps_schemas_all_register() -> Result<()> {
    let Some(data) = env::var_os("WEBMCP_TEST_DATA") else {
        return Ok(writeln!(
            std::io::stderr(),
            "SKIPPED tool-schemas: WEBMCP_TEST_DATA is not set"
        )?);
    };
    let mut tools = Vec::new();
    for app in ["healthcare", "pizza-maker", "travel"] {
        let file = Path::new(&data).join("tool-schemas").join(app).join("schema.json");
        tools.extend(
            fs::read_to_string(file)?.parse::<Value>()?["tools"].as_array().cloned().unwrap(),
        );
    }
    let tab = Tab::open(&serve(app("fixture")).await?, "next").await?;
    tab.reload_with(&format!("window.given = {}", json!(json!(tools).to_string()))).await?;
    for tool in tools.iter().filter(|tool| !tool["inputSchema"].is_null()) {
        tab.until(&format!("tool({})", tool["name"])).await?;
        assert_eq!(
            tab.js(&format!("return (await tool({})).inputSchema", tool["name"])).await?,
            tool["inputSchema"]
        );
    }
    assert_eq!(tab.call("resetFilters", json!({})).await?, json!({}));
    assert_eq!(
        tab.call("findDoctorByLocation", json!({"zipCode": "9021"})).await?["issues"][0]["path"],
        "/zipCode"
    );
    tab.close().await
}
