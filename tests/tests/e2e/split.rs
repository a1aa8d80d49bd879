//! The fixture as `yew-webmcp-split` leaves it, under the public URL `/static/`.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

use anyhow::{Context, Result};
use axum::{Router, http::StatusCode, response::IntoResponse, routing::get};
use e2e::{Tab, app, app_folder, serve};
use serde_json::json;

const FETCHES: &str = "performance.getEntriesByType('resource').filter(entry => entry.name.endsWith('_runtime.wasm')).length";

/// Serves the app. The first requests for its second module get `faults` in place of it.
async fn site(
    name: &str,
    base: &str,
    faults: &'static [(StatusCode, &'static str)],
) -> Result<String> {
    let files = fs::read_dir(app_folder(name))?
        .flatten()
        .filter_map(|file| file.file_name().into_string().ok());
    let file = files
        .into_iter()
        .find(|file| file.ends_with("_runtime.wasm"))
        .context("it is not split")?;
    let (module, requests) =
        (fs::read(app_folder(name).join(&file))?, Arc::new(AtomicUsize::new(0)));
    let runtime = async move || match faults.get(requests.fetch_add(1, SeqCst)) {
        Some(&fault) => fault.into_response(),
        None => module.clone().into_response(),
    };
    let router = Router::new()
        .route(&format!("{base}/{file}"), get(runtime))
        .nest_service("/static", app(name));
    serve(router.fallback_service(app(name))).await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_runtime_is_fetched_only_once_there_is_a_host() -> Result<()> {
    let tab = Tab::launch(&site("fixture-split", "/static", &[]).await?, false).await?;
    tab.click("button").await?;
    tab.until("text('#transient') == 'Unsupported 0'").await?;
    assert_eq!(tab.js(&format!("return {FETCHES}")).await?, 0);
    assert_eq!(tab.js("return document.querySelectorAll('[integrity]').length >= 2").await?, true);

    tab.js(&format!(
        "const bare = true; {}",
        include_str!("../../../crates/yew-webmcp/tests/support/shim.js")
    ))
    .await?;
    tab.until("text('#transient') == 'Registered 0'").await?;
    let calls = format!(
        "return [await shim.call('next', {{}}), JSON.parse(await shim.call('transient', {{code: 'b'}})).isError, {FETCHES}]"
    );
    assert_eq!(tab.js(&calls).await?, json!(["1", true, 1]));
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_client_fetches_it_without_a_host() -> Result<()> {
    let tab =
        Tab::launch(&format!("{}/?caller", site("fixture-split", "/static", &[]).await?), false)
            .await?;
    tab.until(&format!("{FETCHES} == 1")).await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failed_fetch_shows_and_is_tried_again() -> Result<()> {
    // The second is a valid module, but not the one whose hash the page has.
    let faults = &[(StatusCode::BAD_GATEWAY, ""), (StatusCode::OK, "\0asm\x01\0\0\0")];
    let tab = Tab::launch("about:blank", true).await?;
    let note = "window.statuses = new Set();
        new MutationObserver(() => statuses.add(text('#status'))).observe(document, {subtree: true, childList: true, characterData: true})";
    tab.reload_with(note).await?;
    tab.driver.goto(site("fixture-split", "/static", faults).await?).await?;
    tab.until("text('#status') == 'Registered'").await?;
    assert_eq!(
        tab.js("return [statuses.has('Failed(Download)'), await call('next')]").await?,
        json!([true, 1])
    );
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_persons_forms_work_while_it_cannot_be_had() -> Result<()> {
    let origin = site("shop-split", "", &[(StatusCode::BAD_GATEWAY, ""); 100]).await?;
    let tab = Tab::launch(&format!("{origin}/products/mug"), true).await?;
    tab.click("[name=rating][value='4']").await?;
    tab.click("#review textarea").await?;
    tab.press("Keeps the tea warm.\t\n").await?;
    tab.until("text('#reviews').includes('Keeps the tea warm.')").await?;
    tab.click("[name=email]").await?;
    tab.press("a@example.com\n").await?;
    tab.until("text('#newsletter').includes('a@example.com') && !(await tool('get_cart'))").await?;
    tab.close().await
}
