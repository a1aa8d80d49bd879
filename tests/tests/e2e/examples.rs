use anyhow::Result;
use e2e::{Tab, app, app_folder, serve};
use serde_json::json;
use thirtyfour::prelude::*;

#[tokio::test(flavor = "multi_thread")]
async fn the_readmes_snippet_runs() -> Result<()> {
    assert!(
        include_str!("../../../README.md")
            .contains(include_str!("../../../examples/minimal/src/main.rs"))
    );
    let tab = Tab::open(&serve(app("minimal")).await?, "add").await?;
    assert_eq!(
        tab.js("return [await call('add', {amount: 3}), text('p')]").await?,
        json!([3, "3"])
    );
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_rendered_page_hydrates_and_registers_once() -> Result<()> {
    let tab =
        Tab::open(&serve(ssr::server::router(&app_folder("ssr"))?).await?, "add_note").await?;
    let html = tab.js("return (await fetch('/')).text()").await?.to_string();
    assert!(html.contains("Unsupported") && html.contains("Rendered on the server."));
    tab.call("add_note", json!({"text": "Added."})).await?;
    assert_eq!(
        tab.js("return [registered, text('#status'), text('ul')]").await?,
        json!([["add_note"], "Registered", "Rendered on the server.Added."])
    );
    tab.close().await
}

async fn frames() -> Result<Tab> {
    let tab = Tab::open(&serve(app("frames")).await?, "whereabouts").await?;
    tab.until("document.querySelectorAll('#tools li').length == 3").await?;
    Ok(tab)
}

async fn until_the_timer_is(tab: &Tab, state: &'static str) -> Result<()> {
    tab.driver.enter_frame(0).await?;
    tab.driver.query(By::Id("state")).with_text(state).first().await?;
    Ok(tab.driver.enter_default_frame().await?)
}

#[tokio::test(flavor = "multi_thread")]
async fn another_origins_tool_is_visible_only_when_exposed_and_asked_for() -> Result<()> {
    let tab = frames().await?;
    let listed =
        "return [...document.querySelectorAll('#tools button')].map(button => button.name)";
    assert_eq!(
        tab.js(listed).await?,
        json!(["steep", "whereabouts", "whereabouts"]),
        "`reset` is not exposed"
    );
    for (in_frame, answer) in [(true, "the frame"), (false, "the page")] {
        tab.click(&format!("[data-frame={in_frame}] [name=whereabouts]")).await?;
        tab.until(&format!("text('output') == '{answer}'")).await?;
    }
    tab.click("[type=checkbox]").await?;
    tab.until("!document.querySelector('[data-frame=true]')").await?;
    assert_eq!(tab.js(listed).await?, json!(["whereabouts"]));
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_cancel_crosses_origins() -> Result<()> {
    let tab = frames().await?;
    tab.click("[name=steep]").await?;
    until_the_timer_is(&tab, "steeping").await?;
    tab.click("#cancel").await?;
    until_the_timer_is(&tab, "cancelled").await?;
    assert_eq!(tab.text("output").await?, "The call was cancelled.");
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn cancel_reaches_every_call_that_is_under_way() -> Result<()> {
    let tab = frames().await?;
    tab.click("[name=steep]").await?;
    until_the_timer_is(&tab, "steeping").await?;
    tab.click("[name=steep]").await?;
    tab.click("[data-frame=true] [name=whereabouts]").await?;
    tab.until("text('output') == 'the frame'").await?;
    tab.click("#cancel").await?;
    until_the_timer_is(&tab, "cancelled").await?;
    // This one would wait behind a call that was left.
    let steep = "const fromOrigins = [new URL(document.querySelector('iframe').src).origin];
        const tools = await document.modelContext.getTools({fromOrigins});
        return run(tools.find(tool => tool.name == 'steep'), {seconds: 0})";
    assert_eq!(tab.js(steep).await?, json!({"ok": true}));
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_frames_example_says_when_it_lacks_webmcp() -> Result<()> {
    let tab = Tab::launch(&serve(app("frames")).await?, false).await?;
    tab.until("text('#support')?.includes('needs WebMCP')").await?;
    tab.close().await?;
    let tab = frames().await?;
    assert_eq!(tab.text("#support").await?, json!(null));
    tab.close().await
}
