//! What only a whole page can show: its start, a frame that leaves, and time while it is frozen.

use std::{fs, future::pending, time::Duration};

use anyhow::{Context, Result};
use axum::{http::StatusCode, response::Html, routing::get};
use e2e::{Tab, app, app_folder, serve};
use serde_json::json;

#[tokio::test(flavor = "multi_thread")]
async fn the_documented_script_never_holds_agents_for_long() -> Result<()> {
    let (_, script) =
        include_str!("../../../docs/scopes.md").split_once("<script>").context("no script")?;
    let script = script.split("</script>").next().unwrap_or_default();
    // A stand-in for the one method that this Chromium lacks, which notes what ended the wait.
    let stand_in = "document.modelContext.waitForToolsUntil = ready => window.held ??= ready.then(() => window.cause ?? 'timer');
        for (const name of ['webmcp-ready', 'error']) addEventListener(name, () => window.cause ??= name, true);
        const timer = setTimeout;
        window.setTimeout = (work, millis) => millis == 5000 && location.search != '?hangs' ? 0 : timer(work, millis);";
    let page = fs::read_to_string(app_folder("fixture").join("index.html"))?.replacen(
        "<head>",
        &format!("<head><script>{stand_in}</script><script>{script}</script>"),
        1,
    );
    let files: Vec<_> =
        fs::read_dir(app_folder("fixture"))?.flatten().map(|file| file.file_name()).collect();
    let path = |suffix| {
        let name =
            files.iter().filter_map(|name| name.to_str()).find(|name| name.ends_with(suffix));
        format!("/{}", name.unwrap_or_default())
    };
    let site = || app("fixture").route("/", get(Html(page.clone())));
    let tab = Tab::launch("about:blank", true).await?;
    for (site, query, cause) in [
        (site(), "?no-tools", "timer"),
        (site(), "?empty-list", "webmcp-ready"),
        (site(), "?declarative", "webmcp-ready"),
        (site().route(&path(".wasm"), get(StatusCode::NOT_FOUND)), "", "error"),
        (site().route(&path(".js"), get(StatusCode::NOT_FOUND)), "", "error"),
    ] {
        tab.driver.goto(format!("{}/{query}", serve(site).await?)).await?;
        assert_eq!(tab.js("return held").await?, cause, "{query}");
    }
    let hanging = serve(site().route(&path(".wasm"), get(pending::<()>))).await?;
    tab.command("Page.navigate", json!({"url": format!("{hanging}/?hangs")})).await?;
    assert_eq!(tab.js("return held").await?, "timer");
    Ok(tab.driver.quit().await?)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_call_whose_frame_reloads_has_an_unknown_outcome() -> Result<()> {
    let origin = serve(app("fixture").route("/never", get(pending::<()>))).await?;
    let tab = Tab::launch(&format!("{origin}/?caller"), true).await?;
    tab.click("button").await?;
    tab.until("frames[0].text('#running') == '1'").await?;
    tab.js("frames[0].location = '/?no-tools'").await?;
    tab.until(
        "text('output').startsWith('Err(Unavailable(') && text('output').includes('may have run')",
    )
    .await?;
    tab.click("button").await?;
    tab.until("text('output') == 'Err(Gone)'").await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn time_in_which_the_page_is_frozen_does_not_make_a_call_busy() -> Result<()> {
    let tab = Tab::open(&serve(app("fixture")).await?, "next").await?;
    tab.js("document.querySelector('button').click()").await?;
    tab.until("tool('transient')").await?;
    tab.js("window.calls = Promise.all([call('transient', {ask: true}), call('transient', {})]);
        document.onfreeze = () => window.frozenAt = Date.now()")
        .await?;
    tab.until("document.querySelector('dialog[open]')").await?;
    tab.command("Page.setWebLifecycleState", json!({"state": "frozen"})).await?;
    // The time itself is what is tested: it must pass the ten seconds after which a call is busy.
    tokio::time::sleep(Duration::from_secs(11)).await;
    tab.command("Page.setWebLifecycleState", json!({"state": "active"})).await?;
    let after_two_ticks =
        "for (const _ of [1, 2]) await new Promise(done => setTimeout(done, 300));
        document.querySelector('.webmcp-confirm-approve').click();
        return [Date.now() - frozenAt > 10000, await calls]";
    assert_eq!(tab.js(after_two_ticks).await?, json!([true, [{"ask": true}, {}]]));
    tab.close().await
}
