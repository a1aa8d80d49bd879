use std::sync::Arc;

use anyhow::Result;
use axum::{
    extract::Request,
    http::StatusCode,
    middleware::{Next, from_fn},
};
use e2e::{Provider, Tab, app_folder, serve};
use serde_json::{Value, json};
use thirtyfour::prelude::*;
use tokio::sync::Semaphore;
use tracker::server;

async fn open(path: &str, provider: Option<server::Provider>, webmcp: bool) -> Result<Tab> {
    let origin = serve(server::router(&app_folder("tracker"), provider)?).await?;
    Tab::launch(&(origin + path), webmcp).await
}

async fn sign_in(tab: &Tab) -> Result<()> {
    tab.click("[name=handle]").await?;
    tab.press("support-1" + Key::Tab + "tracker" + Key::Enter).await?;
    tab.until("text('#handle') == 'support-1' && text('main h1') && !text('main p[role=status]')")
        .await
}

async fn signed_in(path: &str) -> Result<Tab> {
    let tab = open(path, None, true).await?;
    sign_in(&tab).await?;
    tab.until("tool('export_tickets')").await?;
    Ok(tab)
}

/// What the server holds.
async fn stored(tab: &Tab, id: u32) -> Result<Value> {
    tab.js(&format!("return (await fetch('/api/tickets/{id}')).json()")).await
}

async fn status(tab: &Tab, method: &str, path: &str, body: Value) -> Result<Value> {
    let body = (method != "GET").then(|| body.to_string());
    let options =
        json!({"method": method, "body": body, "headers": {"content-type": "application/json"}});
    tab.js(&format!("return (await fetch('/api/{path}', {options})).status")).await
}

fn error(reply: &Value) -> &str {
    reply["error"].as_str().unwrap_or_default()
}

#[tokio::test(flavor = "multi_thread")]
async fn the_interceptor_and_the_server_both_require_a_sign_in() -> Result<()> {
    let tab = open("/", None, true).await?;
    tab.until("await tool('sign_in') && tool('search_tickets')").await?;
    assert!(error(&tab.call("search_tickets", json!({})).await?).contains("sign in first"));
    for (method, path) in
        [("GET", "tickets"), ("GET", "export"), ("PATCH", "tickets/1"), ("POST", "chat")]
    {
        assert_eq!(status(&tab, method, path, json!({})).await?, 401);
    }
    assert!(
        !tab.js("return (await tool('sign_in')).inputSchema").await?["properties"]
            .to_string()
            .contains("password")
    );

    tab.call("sign_in", json!({"handle": "support-2"})).await?;
    tab.click("[name=password]").await?;
    tab.press("track" + Key::Enter).await?;
    tab.until("text('#sign-in').includes('password is wrong')").await?;
    tab.press("er" + Key::Enter).await?;
    tab.until("text('#handle') == 'support-2'").await?;
    tab.driver.refresh().await?;
    tab.until("text('table') && await tool('search_tickets')").await?;
    tab.call("search_tickets", json!({"status": "Open"})).await?;
    assert_eq!(tab.text("#audit li").await?, r#"search_tickets {"status":"open"}: done"#);

    assert_eq!(status(&tab, "DELETE", "session", json!({})).await?, 200);
    assert_eq!(error(&tab.call("search_tickets", json!({})).await?), "Sign in first.");
    assert_eq!(tab.text("h1").await?, "Sign in", "a session that has ended signs the page out");
    sign_in(&tab).await?;
    tab.click("#sign-out").await?;
    tab.until("text('h1') == 'Sign in'").await?;
    assert_eq!(status(&tab, "GET", "tickets", json!({})).await?, 401);
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_patch_after_a_navigation_changes_the_new_ticket() -> Result<()> {
    let tab = signed_in("/tickets/1").await?;
    let first = stored(&tab, 1).await?;
    let opened = tab
        .js("await call('open_page', {page: 'ticket', id: 2}); return [text('h1'), await names()]")
        .await?;
    assert_eq!(opened[0], "#2 Search times out");
    assert!(opened[1].to_string().contains("patch_ticket"));
    tab.call("patch_ticket", json!({"title": "Two"})).await?;
    assert_eq!(stored(&tab, 2).await?["title"], "Two");
    assert_eq!(stored(&tab, 1).await?, first);

    let in_one_step = "const [open, patch] = [await tool('open_page'), await tool('patch_ticket')];
        await Promise.all([run(open, {page: 'ticket', id: 3}), run(patch, {title: 'Three'})]);";
    tab.js(in_one_step).await?;
    assert_eq!(stored(&tab, 2).await?["title"], "Two");
    assert_eq!(stored(&tab, 3).await?["title"], "Three");

    let missing = tab.call("open_page", json!({"page": "ticket", "id": 5001})).await?;
    assert_eq!(error(&missing), "There is no ticket 5001.");
    assert_eq!(tab.text("h1").await?, "#3 Three");
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_patch_keeps_what_is_absent_and_clears_what_is_null() -> Result<()> {
    let tab = signed_in("/tickets/1").await?;
    for (patch, summary) in [
        (json!({"cost": 19.9}), "open · support-1 · $19.90"),
        (json!({"assignee": "Billing-1"}), "open · billing-1 · $19.90"),
        (json!({"assignee": null}), "open · unassigned · $19.90"),
        (json!({"cost": null, "status": "closed"}), "closed · unassigned · no cost"),
    ] {
        assert_eq!(tab.call("patch_ticket", patch).await?["id"], 1);
        assert_eq!(tab.text("#summary").await?, summary);
    }
    let before = stored(&tab, 1).await?;
    for patch in
        [json!({"cost": "-5"}), json!({"cost": "10000.01"}), json!({"assignee": "sales-1"})]
    {
        assert!(tab.call("patch_ticket", patch.clone()).await?["issues"].is_array(), "{patch}");
        assert_eq!(status(&tab, "PATCH", "tickets/1", patch).await?, 422);
    }
    assert!(
        error(&tab.call("patch_ticket", json!({"cost": "1.005"})).await?).contains("whole cents")
    );
    assert_eq!(stored(&tab, 1).await?, before);
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_search_comes_in_pages() -> Result<()> {
    let tab = signed_in("/").await?;
    let all = tab.call("search_tickets", json!({})).await?;
    assert_eq!((&all["total"], &all["next_page"]), (&json!(5000), &json!(2)));
    assert!(all.to_string().len() < 2_000);
    let walk = "const ids = [];
        for (let page = 1; page; ) {
            const found = await call('search_tickets', {query: 'printer IS', status: 'open', assignee: 'billing-1', page});
            ids.push(...found.tickets.map(ticket => ticket.id));
            page = found.next_page;
        }
        return ids";
    let expected: Vec<_> =
        (1..=5000).filter(|n| (n % 7, n % 4, n % 3, n % 5) == (3, 0, 1, 3)).collect();
    assert!(expected.len() > 10);
    assert_eq!(tab.js(walk).await?, json!(expected));

    tab.click("[name=query]").await?;
    tab.press("login" + Key::Enter).await?;
    tab.until("text('nav')?.includes('715 found, page 1')").await?;
    tab.click("nav a").await?;
    tab.until("text('td') == '71'").await?;
    tab.click("td a").await?;
    tab.until("text('h1')?.startsWith('#71 ')").await?;
    tab.driver.back().await?;
    tab.until("text('td') == '71' && document.querySelector('[name=query]').value == 'login'")
        .await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn an_agent_drafts_an_edit_and_the_person_saves_it() -> Result<()> {
    let tab = signed_in("/tickets/1").await?;
    let mut ticket = stored(&tab, 1).await?;
    let drafted =
        tab.call("draft_edit", json!({"assignee": "platform-1", "cost": "12.50"})).await?;
    assert_eq!(error(&drafted), "");
    assert_eq!(stored(&tab, 1).await?, ticket);
    tab.click("#edit.drafted [name=title]").await?;
    tab.press(Key::End + " again").await?;
    assert_eq!(status(&tab, "PATCH", "tickets/1", json!({"status": "waiting"})).await?, 200);
    tab.click("#edit .primary").await?;
    tab.until("text('#summary') == 'waiting · platform-1 · $12.50'").await?;
    tab.until("text('#edit [role=status]') == 'Saved.'").await?;
    ticket = stored(&tab, 1).await?;
    assert_eq!(ticket["title"], "Login shows an error again");

    let values = "return [...new FormData(document.querySelector('#edit')).values()]";
    tab.call("patch_ticket", json!({"assignee": null, "cost": 3})).await?;
    let shown = json!([ticket["title"], "waiting", "", "3.00"]);
    assert_eq!(tab.js(values).await?, shown);
    tab.call("draft_edit", json!({"title": "Unwanted"})).await?;
    tab.click("#edit [type=reset]").await?;
    tab.until("!text('.drafted')").await?;
    assert_eq!(tab.js(values).await?, shown);

    // A refused draft has written to the controls, which must go on following the ticket.
    assert!(
        tab.call("draft_edit", json!({"status": "closed", "title": "A\nB"})).await?["issues"]
            .is_array()
    );
    tab.click("[name=cost]").await?;
    tab.press(Key::Home + "1").await?;
    tab.call("patch_ticket", json!({"title": "New", "status": "open", "cost": 4})).await?;
    assert_eq!(tab.js(values).await?, json!(["New", "open", "", "13.00"]));
    tab.press(Key::Home + "-" + Key::Enter).await?;
    tab.until("text('[name=cost] + .error') == 'Enter 0 or more.'").await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn an_export_shows_its_progress_and_can_be_stopped() -> Result<()> {
    let batches = Arc::new(Semaphore::new(2));
    let allowed = batches.clone();
    let gate = from_fn(move |request: Request, next: Next| {
        let allowed = allowed.clone();
        async move {
            if request.uri().path() == "/api/export" {
                allowed.acquire().await.into_iter().for_each(|permit| permit.forget());
            }
            next.run(request).await
        }
    });
    let origin = serve(server::router(&app_folder("tracker"), None)?.layer(gate)).await?;
    let tab = Tab::open(&format!("{origin}/tickets/1"), "sign_in").await?;
    sign_in(&tab).await?;
    tab.until("tool('export_tickets')").await?;

    tab.js("window.job = call('export_tickets', {})").await?;
    tab.until("document.querySelector('progress')?.value == 0.1").await?;
    assert_eq!(tab.call("patch_ticket", json!({"status": "closed"})).await?["status"], "closed");
    assert!(error(&tab.call("export_tickets", json!({})).await?).contains("already running"));
    tab.call("stop_export", json!({})).await?;
    assert_eq!(error(&tab.js("return job").await?), "The export was stopped.");

    tab.js(
        "window.caller = new AbortController(); call('export_tickets', {}, caller).catch(() => {})",
    )
    .await?;
    tab.until("document.querySelector('progress')").await?;
    tab.js("caller.abort()").await?;
    tab.until("!document.querySelector('progress')").await?;
    assert_eq!(error(&tab.call("stop_export", json!({})).await?), "No export is running.");

    tab.js("window.job = call('export_tickets', {})").await?;
    tab.click("#export:has(progress) button").await?;
    assert_eq!(error(&tab.js("return job").await?), "The export was stopped.");

    batches.close();
    tab.press(Key::Enter).await?;
    tab.until("text('#export a') == 'Download'").await?;
    let file = "const all = await (await fetch(document.querySelector('#export a').href)).json();
        return [new Set(all.map(ticket => ticket.id)).size, all[0].status]";
    assert_eq!(tab.js(file).await?, json!([5000, "closed"]));
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn without_a_model_the_chat_says_what_to_set() -> Result<()> {
    let tab = signed_in("/").await?;
    tab.click("aside textarea").await?;
    tab.press("Hello" + Key::Enter).await?;
    tab.until("text('aside [role=alert]')?.includes('ASSISTANT_BASE_URL and ASSISTANT_MODEL')")
        .await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_assistant_works_through_the_server_with_and_without_webmcp() -> Result<()> {
    for webmcp in [true, false] {
        let (mut model, api) = Provider::at("/v1/chat/completions");
        let base = serve(api).await? + "/v1";
        let provider = server::Provider::new(&base, "chosen".into(), Some("test-key".into()))?;
        let tab = open("/tickets/1", Some(provider), webmcp).await?;
        sign_in(&tab).await?;
        assert_eq!(tab.js("return text('aside').includes('agent can use')").await?, webmcp);
        tab.click("aside textarea").await?;
        tab.press("Unassign ticket 7" + Key::Enter).await?;

        let asked = model.asked().await?;
        assert_eq!(asked.body["model"], "chosen");
        assert_eq!(asked.headers["authorization"], "Bearer test-key");
        assert!(!asked.headers.contains_key("cookie"));
        let calls = [
            ("open_page", r#"{"page":"ticket","id":7}"#),
            ("patch_ticket", r#"{"assignee":null}"#),
        ];
        asked.answer("", &calls);
        model.asked().await?.respond((StatusCode::UNAUTHORIZED, "Bad key: test-key"));
        tab.until("text('aside [role=alert]')?.includes('401')").await?;
        assert_eq!(tab.js("return text('body').includes('test-key')").await?, false);
        assert_eq!(stored(&tab, 7).await?["assignee"], Value::Null);
        assert_eq!(stored(&tab, 1).await?["assignee"], "support-1");

        tab.click(".webmcp-assistant-retry").await?;
        let stream = model.asked().await?.stream();
        stream.send(e2e::events("It is unass", &[]));
        tab.until("text('[role=log]').includes('It is unass')").await?;
        tab.click(".webmcp-assistant-stop").await?;
        stream.closed().await?;
        tab.close().await?;
    }
    Ok(())
}
