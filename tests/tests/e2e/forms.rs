//! Forms and the dialog under real keys and clicks, and the browser's own form tools.

use anyhow::Result;
use e2e::{Tab, app, serve};
use serde_json::json;
use thirtyfour::Key;

/// `heard` lists what the page has told, and `hold(text)` keeps that step waiting until `release()`.
async fn forms() -> Result<Tab> {
    let tab = Tab::open(&(serve(app("fixture")).await? + "/?forms"), "ask").await?;
    tab.until("await tool('auto') && await tool('manual')").await?;
    tab.js("window.heard = []; window.answers = {};
        window.hear = what => (heard.push(what), answers[what]?.());
        window.hold = what => answers[what] = () => new Promise(resolve => window.release = resolve);
        window.field = form => document.querySelector(`#${form} [name=text]`)")
        .await?;
    Ok(tab)
}

/// One click of a run, where the element is now, with no waiting of WebDriver's.
async fn click_at_once(tab: &Tab, selector: &str, count: u8) -> Result<()> {
    let place = tab
        .js(&format!(
            "return document.querySelector({selector:?}).getBoundingClientRect().toJSON()"
        ))
        .await?;
    let [x, y] = ["x", "y"].map(|axis| place[axis].as_f64().unwrap() + 5.0);
    for kind in ["mousePressed", "mouseReleased"] {
        let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": count});
        tab.command("Input.dispatchMouseEvent", event).await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn policies_see_an_agents_submit_without_its_password_and_never_the_persons() -> Result<()> {
    let tab = forms().await?;
    assert_eq!(tab.call("auto", json!({"text": "a", "secret": "s"})).await?, json!(["a"]));
    tab.js(r#"answers['policy auto {"text":"b"}'] = () => Promise.reject()"#).await?;
    assert_eq!(tab.call("auto", json!({"text": "b"})).await?["error"], "Refused.");
    tab.js("field('auto').value = 'b'").await?;
    tab.click("#auto button").await?;
    let expected =
        json!([r#"policy auto {"text":"a"}"#, "run a s", r#"policy auto {"text":"b"}"#, "run b s"]);
    assert_eq!(tab.js("return heard").await?, expected);
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn no_caller_of_a_declarative_form_gets_anothers_result() -> Result<()> {
    for form in ["auto", "manual"] {
        let tab = forms().await?;
        let press =
            async || if form == "manual" { tab.click("#manual button").await } else { Ok(()) };
        tab.js(&format!("hold('run one '); call('{form}', {{text: 'one'}}).then(result => window.first = result, () => {{}})")).await?;
        tab.until(&format!("field('{form}').value == 'one'")).await?;
        press().await?;
        tab.until("window.release").await?;
        tab.js(&format!("window.second = call('{form}', {{text: 'two'}})")).await?;
        tab.until(&format!("field('{form}').value == 'two'")).await?;
        // This call gets its turn only once the first has ended.
        tab.js("release(); await call('draft', {text: 'far too long a text'})").await?;
        press().await?;
        assert_eq!(tab.js("return second").await?, json!(["two"]));
        tab.until("window.first?.error.includes('another call has taken over')").await?;
        tab.close().await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_person_submits_a_declarative_form_past_an_agents_call() -> Result<()> {
    let tab = forms().await?;
    tab.js("hold('run one '); window.first = call('auto', {text: 'one'})").await?;
    tab.until("window.release").await?;
    tab.js("field('auto').focus(); field('auto').select()").await?;
    tab.press("mine\n").await?;
    tab.until("heard.includes('run mine ')").await?;
    assert_eq!(tab.js("release(); return [await first, heard.length]").await?, json!([["one"], 3]));
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refused_call_of_a_declarative_form_leaves_the_persons_text() -> Result<()> {
    let tab = forms().await?;
    tab.click("#auto [name=text]").await?;
    tab.press("mine").await?;
    for _ in 0..2 {
        let refusal =
            tab.call("auto", json!({"text": "far too long a text", "secret": "s"})).await?;
        assert_eq!(refusal["issues"][0]["path"], "/text");
        assert_eq!(
            tab.js("return [...new FormData(field('auto').form).values()]").await?,
            json!(["mine", ""])
        );
    }
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_browser_shows_a_refusal_that_a_declarative_form_does_not_draw() -> Result<()> {
    let tab = forms().await?;
    tab.click("#auto [name=text]").await?;
    tab.press("far too long a text\n").await?;
    tab.until("field('auto').validationMessage == 'Use at most 12 characters.'").await?;
    tab.js("field('auto').select()").await?;
    tab.press("short\n").await?;
    tab.until("heard.includes('run short ')").await?;
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_second_click_or_a_held_key_does_not_submit_the_next_draft() -> Result<()> {
    let tab = forms().await?;
    tab.js("(async () => { for (const text of ['one', 'two', 'three']) await call('draft', {text}) })()").await?;
    let runs = "return heard.filter(what => what.startsWith('run'))";
    tab.until("field('typed').value == 'one'").await?;
    click_at_once(&tab, "#typed button", 1).await?;
    tab.until("field('typed').value == 'two'").await?;
    click_at_once(&tab, "#typed button", 2).await?;
    assert_eq!(tab.js(runs).await?, json!(["run one"]));

    tab.click("#typed [name=text]").await?;
    for repeats in [false, true] {
        let enter = json!({"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, "autoRepeat": repeats});
        tab.command("Input.dispatchKeyEvent", enter).await?;
        tab.until("field('typed').value == 'three'").await?;
    }
    assert_eq!(tab.js(runs).await?, json!(["run one", "run two"]));
    tab.close().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_dialog_takes_no_answer_from_input_that_was_on_its_way() -> Result<()> {
    let tab = forms().await?;
    tab.click("textarea").await?;
    tab.press("a few").await?;
    // The page's clock and timers stand still, so that a slow machine cannot outwait the guard.
    tab.js("window.clock = {now: Date.now, setTimeout, timers: []};
        const now = Date.now();
        Date.now = () => now;
        window.setTimeout = (run, delay) => delay == 500 ? clock.timers.push(run) : clock.setTimeout.call(window, run, delay);
        window.answer = call('ask', {})")
        .await?;
    tab.until("document.querySelector('dialog[open]')").await?;
    tab.press(" more words\n\t\n ").await?;
    tab.press(Key::Escape).await?;
    click_at_once(&tab, ".webmcp-confirm-approve", 1).await?;
    assert_eq!(tab.js("return !!document.querySelector('dialog[open]')").await?, true);

    tab.js("Date.now = () => clock.now() + 5000; clock.timers.forEach(run => run())").await?;
    // The ignored click has moved the focus to the dialog itself.
    tab.press("\t\t ").await?;
    assert_eq!(tab.js("return answer").await?, json!({"ok": true}));
    assert_eq!(tab.js("return document.activeElement.value").await?, "a few");
    tab.close().await
}
