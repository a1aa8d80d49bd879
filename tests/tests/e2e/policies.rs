use std::fs;

use anyhow::Result;
use base64::prelude::*;
use e2e::{Tab, app, app_folder, serve, with_header};
use serde_json::json;
use sha2::{Digest, Sha256};

#[tokio::test(flavor = "multi_thread")]
async fn a_header_that_blocks_tools_gives_its_own_reason() -> Result<()> {
    for (header, value, reason) in [
        ("permissions-policy", "tools=()", "PermissionsPolicy"),
        ("origin-agent-cluster", "?0", "NotOriginKeyed"),
    ] {
        let tab =
            Tab::launch(&serve(with_header(app("fixture"), header, value)?).await?, true).await?;
        tab.until(&format!("text('#status') == 'Failed({reason})'")).await?;
        tab.close().await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn the_demo_runs_under_a_strict_content_security_policy() -> Result<()> {
    let page = fs::read_to_string(app_folder("shop").join("index.html"))?;
    let scripts = page
        .split("<script")
        .skip(1)
        .filter_map(|rest| rest.split_once('>')?.1.split_once("</script>"));
    let hashes: String = scripts
        .map(|(code, _)| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(code))))
        .collect();
    let policy = format!("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{hashes}");
    let tab = Tab::open(
        &serve(with_header(app("shop"), "content-security-policy", &policy)?).await?,
        "add_to_cart",
    )
    .await?;
    assert_eq!(tab.call("add_to_cart", json!({"product_id": "mug"})).await?["total"], "$16.00");
    tab.js("inspector('.opener').click()").await?;
    tab.until("inspector('.run') && getComputedStyle(inspector('.panel')).position == 'fixed'")
        .await?;
    tab.close().await
}
