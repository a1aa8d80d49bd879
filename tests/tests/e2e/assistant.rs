use anyhow::Result;
use axum::{http::StatusCode, response::Html};
use e2e::{Asked, Provider, Tab, app, events, serve};
use serde_json::{Value, json};
use thirtyfour::prelude::*;

struct Chat {
    tab: Tab,
    model: Provider,
}

/// Runs a test with the browser's WebMCP and without it.
macro_rules! on_each_host {
    ($($test:ident at $path:literal),* $(,)?) => {$(
        mod $test {
            #[tokio::test(flavor = "multi_thread")]
            async fn with_webmcp() -> anyhow::Result<()> {
                super::Chat::run($path, true, super::$test).await
            }

            #[tokio::test(flavor = "multi_thread")]
            async fn without_webmcp() -> anyhow::Result<()> {
                super::Chat::run($path, false, super::$test).await
            }
        }
    )*};
}

on_each_host!(
    a_stream_in_awkward_pieces_runs_its_calls_in_order at "/",
    mistakes_go_back_to_the_model at "/",
    the_person_approves_what_they_were_shown at "/",
    a_stop_cancels_and_leaves_the_conversation_valid at "/",
    a_failure_is_explained_and_a_retry_repeats_no_call at "/",
    each_limit_is_said at "/tight",
);

impl Chat {
    async fn run(
        path: &str,
        webmcp: bool,
        test: impl AsyncFn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (model, api) = Provider::at("/api/chat");
        let tab = Tab::launch(&(serve(api.merge(app("chat"))).await? + path), webmcp).await?;
        let mut chat = Self { tab, model };
        chat.tab.click("form textarea").await?;
        test(&mut chat).await?;
        assert!(chat.model.is_idle(), "there was a request too many");
        chat.tab.close().await
    }

    /// Types where the focus is, which must have stayed in the text box.
    async fn say(&mut self, text: &str) -> Result<Asked> {
        self.tab.press(text + Key::Enter).await?;
        self.model.asked().await
    }

    async fn press(&self, button: &str) -> Result<()> {
        self.tab.click(&format!(".webmcp-assistant-{button}")).await
    }

    async fn shows(&self, part: &str, text: &str) -> Result<()> {
        self.tab.until(&format!("text('.webmcp-assistant-{part}')?.includes({text:?})")).await
    }

    async fn finish(&self, asked: Asked) -> Result<()> {
        asked.answer("Done.", &[]);
        self.tab.until("text('article:last-child') == 'Done.' && !text('[role=status]')").await
    }

    async fn states(&self) -> Result<Value> {
        self.tab
            .js("return [...document.querySelectorAll('details')].map(it => it.dataset.state)")
            .await
    }

    async fn typed(&self) -> Result<Value> {
        self.tab.js("return document.querySelector('textarea').value").await
    }
}

fn assert_each_contains(texts: &[&str], parts: &[&str]) {
    assert_eq!(texts.len(), parts.len(), "{texts:#?}");
    for (text, part) in texts.iter().zip(parts) {
        assert!(text.contains(part), "{text} lacks {part}");
    }
}

async fn a_stream_in_awkward_pieces_runs_its_calls_in_order(chat: &mut Chat) -> Result<()> {
    // Each piece waits until the page has read the last, or the network would join them again.
    let count_bytes = "window.bytes = 0;
        const reader = ReadableStreamDefaultReader.prototype, read = reader.read;
        reader.read = async function () { const it = await read.call(this); bytes += it.value?.length ?? 0; return it };";
    chat.tab.js(count_bytes).await?;
    let asked = chat.say("<b>Go</b>").await?;
    assert_eq!(asked.tools(), ["leave", "note", "reviews", "wait", "wipe", "_1_odd"]);
    assert_eq!(asked.body["model"], "scripted");
    assert!(
        asked.said("system")[0].ends_with("Be kind.")
            && !asked.headers.contains_key("authorization")
    );

    let text = "<img src=x> Grüße 🍵";
    let calls = [
        ("note", r#"{"n":"2"}"#),
        ("_1_odd", r#"{"unit_price":1.5}"#),
        ("leave", ""),
        ("arrived", "{}"),
        ("reviews", "{}"),
    ];
    let (stream, body, mut sent) = (asked.stream(), events(text, &calls), 0);
    for piece in body.as_bytes().split_inclusive(|byte| !byte.is_ascii() || b"\r\\d".contains(byte))
    {
        stream.send(piece);
        sent += piece.len();
        chat.tab.until(&format!("bytes == {sent}")).await?;
    }
    chat.shows("model", text).await?;
    assert_eq!(chat.tab.text("#ran").await?, "", "no call runs before the answer is whole");
    stream.send("data: [DONE]\n\n");

    let asked = chat.model.asked().await?;
    assert_eq!(
        chat.tab.text("#ran").await?,
        r#"note {"n":2};1.odd {"unit price":1.5};arrived {};"#
    );
    assert_eq!(asked.tools(), ["arrived", "note", "reviews", "wait", "wipe", "_1_odd"]);
    assert_eq!((asked.said("user"), asked.said("assistant")), (vec!["<b>Go</b>"], vec![text]));
    let reviews: Value = asked.said("tool")[4].parse()?;
    assert!(reviews["untrusted_content"].as_str().is_some_and(|it| it.starts_with("<img")));
    chat.finish(asked).await?;
    assert_eq!(chat.states().await?, json!(["done", "done", "done", "done", "done"]));
    assert_eq!(chat.tab.js("return document.querySelectorAll('img, b').length").await?, 0);
    Ok(())
}

async fn mistakes_go_back_to_the_model(chat: &mut Chat) -> Result<()> {
    let calls = [
        ("note", r#"{"n":"#),
        ("no.such tool", "{}"),
        ("dump", "{}"),
        ("admin", "{}"),
        ("note", r#"{"n":"many"}"#),
        ("leave", "{}"),
        ("leave", "{}"),
        ("note", r#"{"n":1}"#),
    ];
    chat.say("Go").await?.answer("", &calls);
    let asked = chat.model.asked().await?;
    let unknown = r#""tools":["leave","note""#;
    assert_each_contains(
        &asked.said("tool"),
        &[
            "not valid JSON",
            unknown,
            unknown,
            unknown,
            r#""path":"/n""#,
            "ok",
            "isError",
            r#"{"n":1}"#,
        ],
    );
    assert_eq!(chat.tab.text("#ran").await?, r#"note {"n":1};"#);

    chat.tab.js("history.pushState(null, '', '/another-record')").await?;
    asked.answer("", &[("reviews", "{}"), ("note", "{}")]);
    let asked = chat.model.asked().await?;
    assert_each_contains(&asked.said("tool")[8..], &["untrusted_content", "The page changed"]);
    chat.finish(asked).await
}

async fn the_person_approves_what_they_were_shown(chat: &mut Chat) -> Result<()> {
    let calls = [r#"{"n":1}"#, r#"{"n":2}"#, r#"{"n":3}"#, r#"{"n":4}"#].map(|it| ("wipe", it));
    chat.say("Wipe").await?.answer("", &calls);
    chat.shows("approval", "Allow “Wipe all”? Does <i>one</i> thing.{\n  \"n\": 1").await?;
    chat.tab.press("still typing " + Key::Enter).await?;
    chat.shows("form", "Wait for the answer").await?;
    assert_eq!(chat.typed().await?, "still typing ");
    assert_eq!(chat.states().await?, json!(["asking", "waiting", "waiting", "waiting"]));

    chat.press("decline").await?;
    chat.shows("approval", "\"n\": 2").await?;
    let approve = chat.tab.driver.find(By::Css(".webmcp-assistant-approve")).await?;
    chat.tab.driver.action_chain().double_click_element(&approve).perform().await?;
    chat.shows("approval", "\"n\": 3").await?;
    chat.tab.js("history.pushState(null, '', '/another-record')").await?;
    chat.tab.js("document.querySelector('.webmcp-assistant-approve').focus()").await?;
    chat.tab.press(Key::Enter).await?;

    let asked = chat.model.asked().await?;
    let replies = ["did not approve", r#"{"n":2}"#, "The page changed", "The page changed"];
    assert_each_contains(&asked.said("tool"), &replies);
    assert_eq!(chat.tab.text("#ran").await?, r#"wipe {"n":2};"#);
    chat.finish(asked).await
}

async fn a_stop_cancels_and_leaves_the_conversation_valid(chat: &mut Chat) -> Result<()> {
    let stream = chat.say("One").await?.stream();
    stream.send(events("Half", &[("note", "{}")]));
    chat.shows("model", "Half").await?;
    chat.press("stop").await?;
    stream.closed().await?;
    chat.shows("model", "unfinished").await?;

    chat.say("Two").await?.answer("", &[("wait", "{}"), ("note", "{}")]);
    chat.tab.until("text('#ran') == 'wait;'").await?;
    chat.press("stop").await?;
    chat.tab.until("text('#ran') == 'wait;cancelled;'").await?;

    chat.say("Three").await?.answer("", &[("wipe", "{}")]);
    chat.shows("approval", "Wipe all").await?;
    chat.press("stop").await?;
    chat.tab.until("!text('.webmcp-assistant-approval')").await?;
    assert_eq!(chat.states().await?, json!(["stopped", "stopped", "stopped"]));

    chat.press("retry").await?;
    let asked = chat.model.asked().await?;
    assert_each_contains(
        &asked.said("tool"),
        &["may have done", "nothing was done", "nothing was done"],
    );
    let stream = asked.stream();
    chat.press("clear").await?;
    stream.closed().await?;

    let asked = chat.say("Four").await?;
    assert_eq!(asked.body["messages"].as_array().map(Vec::len), Some(2));
    asked.answer("", &[("wait", "{}")]);
    chat.tab.until("text('#ran') == 'wait;cancelled;wait;'").await?;
    chat.tab.click("#close").await?;
    chat.tab.until("text('#ran') == 'wait;cancelled;wait;cancelled;'").await
}

async fn a_failure_is_explained_and_a_retry_repeats_no_call(chat: &mut Chat) -> Result<()> {
    chat.say("Go").await?.answer("", &[("note", "{}")]);
    let asked = chat.model.asked().await?;
    let first = asked.body.clone();
    chat.tab.press("my next thought").await?;
    let stream = asked.stream();
    stream.send(events("Half", &[("note", "{}")]));
    chat.shows("messages", "Half").await?;
    stream.cut();
    chat.shows("error", "The connection was cut").await?;

    type Fail = fn(Asked);
    let failures: [(Fail, &str); 6] = [
        (
            |it| it.respond((StatusCode::UNAUTHORIZED, r#"{"error":{"message":"<b>No.</b>"}}"#)),
            "(401). <b>No.</b>",
        ),
        (|it| it.respond((StatusCode::TOO_MANY_REQUESTS, [("retry-after", "7")])), "in 7 seconds"),
        (
            |it| it.respond((StatusCode::BAD_GATEWAY, Html("<h1>Oops</h1>"))),
            "could not answer (502).",
        ),
        (|it| it.respond(Html("<!doctype html>")), "could not be read"),
        (|it| it.stream().send(events("", &[("note", "{}")])), "The connection was cut"),
        (
            |it| it.stream().send(events("", &[("note", "{}")]) + "data: {]\n\n"),
            "could not be read",
        ),
    ];
    for (fail, message) in failures {
        chat.press("retry").await?;
        let asked = chat.model.asked().await?;
        assert_eq!(asked.body, first);
        fail(asked);
        chat.shows("error", message).await?;
    }
    chat.press("retry").await?;
    let asked = chat.model.asked().await?;
    chat.finish(asked).await?;
    assert_eq!(chat.tab.text("#ran").await?, "note {};");
    assert_eq!(chat.typed().await?, "my next thought");

    chat.press("send").await?;
    chat.model.asked().await?.answer("", &[]);
    chat.shows("error", "empty answer").await
}

async fn each_limit_is_said(chat: &mut Chat) -> Result<()> {
    chat.say("First").await?.answer("", &[("reviews", "{}")]);
    let asked = chat.model.asked().await?;
    assert_each_contains(&asked.said("tool"), &["the first 60 of 192 bytes"]);
    asked.answer("", &[("wipe", "{}"), ("note", "{}")]);
    chat.shows("approval", "Allow “note”?").await?;
    chat.press("approve").await?;
    chat.shows("error", "limit of 2 steps").await?;
    assert_eq!(chat.tab.text("#ran").await?, "wipe {};note {};", "the app's rule replaces ours");

    chat.press("retry").await?;
    chat.model.asked().await?.answer(&"long ".repeat(200), &[]);
    chat.tab.until("text('article:last-child').includes('long') && !text('[role=status]')").await?;
    let asked = chat.say("Second").await?;
    assert_eq!(asked.said("user"), ["Second"]);
    assert_each_contains(&asked.said("system"), &["Earlier messages are left out"]);
    chat.shows("messages", "no longer sees the messages above").await?;
    asked.answer(&"long ".repeat(200), &[("reviews", "{}")]);
    chat.shows("error", "has outgrown the limit").await?;

    chat.tab.command("Input.insertText", json!({"text": "x".repeat(1_001)})).await?;
    chat.press("send").await?;
    chat.shows("form", "over the length limit").await?;
    assert_eq!(chat.typed().await?, "x".repeat(1_001));
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_long_answer_arrives_whole_in_few_renders() -> Result<()> {
    Chat::run("/", false, async |chat| {
        let count_renders = "window.renders = 0;
            new MutationObserver(() => renders++).observe(document.body, {subtree: true, childList: true, characterData: true});";
        let asked = chat.say("Go").await?;
        chat.tab.js(count_renders).await?;
        let stream = asked.stream();
        (0..20_000).for_each(|_| stream.send(events("a word ", &[])));
        stream.send("data: [DONE]\n\n");
        chat.tab.until("!text('[role=status]')").await?;
        assert_eq!(chat.tab.text(".webmcp-assistant-model").await?, "a word ".repeat(20_000).trim());
        assert!(chat.tab.js("return renders").await?.as_u64().is_some_and(|it| it < 1_000));
        Ok(())
    })
    .await
}
