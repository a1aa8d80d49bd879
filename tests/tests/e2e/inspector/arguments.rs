use anyhow::Result;
use serde_json::{Value, json};
use thirtyfour::Key;

use super::developer::Developer;

#[tokio::test(flavor = "multi_thread")]
async fn typed_arguments_outlast_raw_json_other_tools_and_the_panel() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.hit("[type=checkbox]").await?;
    dev.fill("textarea", r#"{"code": "007", "n": 1.50, "size": "m", "more": [1]}"#).await?;
    dev.hit("[type=checkbox]").await?;
    let values = "return all('article [name]').map(control => control.value)";
    let typed = json!(["007", "1.50", "\"m\"", "[1]"]);
    assert_eq!(dev.js(values).await?, typed);
    dev.picture("fields").await?;

    dev.choose("slow").await?;
    assert_eq!(dev.js(values).await?, json!(["", "", ""]));
    dev.choose("add").await?;
    dev.fill("[type=search]", "big").await?;
    dev.press(Key::Escape).await?;
    dev.until("inspector('[type=search]').value == '' && all('nav li').length > 1").await?;
    dev.press(Key::Escape).await?;
    dev.until("!inspector('.panel') && inspector('.opener:focus')").await?;
    dev.press(Key::Enter).await?;
    dev.until("inspector('.run')").await?;
    assert_eq!(dev.js(values).await?, typed);
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn values_are_sent_and_shown_as_they_are() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.fill("[name=code]", "12345\n").await?;
    dev.reads(".result", r#""code": "12345""#).await?;
    dev.hit(".null").await?;
    dev.hit(".run").await?;
    dev.reads(".result", r#""code": null"#).await?;
    dev.fill("[name=n]", "12345678901234567890123\n").await?;
    dev.run("big").await?;
    dev.reads(".result", "12345678901234567890123").await?;

    dev.until("texts('.tab')[1] == 'Calls (4)'").await?;
    dev.hit(".tab:nth-child(2)").await?;
    dev.hit("li:nth-child(3) .replay").await?;
    dev.hit("li:nth-child(5) .summary").await?;
    dev.reads(".calls pre", r#""n": 12345678901234567890123"#).await?;
    dev.leave().await
}

/// After a slow render Yew waits for a timer, and key presses go first. One script does the same.
#[tokio::test(flavor = "multi_thread")]
async fn input_that_outruns_the_rendering_is_all_sent_once() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.js("window.type = (name, text) => {
              inspector(`[name=${name}]`).select();
              document.execCommand('delete');
              for (const key of text) document.execCommand('insertText', false, key);
            }")
        .await?;
    dev.hit(".null").await?;
    dev.until("inspector('[name=code]').value == 'null'").await?;
    dev.js("type('code', '12345'); type('n', '67'); inspector('.run').click()").await?;
    dev.until("texts('.result') != ''").await?;
    let result = dev.js("return JSON.parse(texts('.result'))").await?;
    assert_eq!(result, json!({"code": "12345", "n": 67}));

    dev.choose("slow").await?;
    dev.js("inspector('.run').click(); inspector('.run').click()").await?;
    dev.until("inspector('article .cancel')").await?;
    assert_eq!(dev.js("return texts('.tab')[1]").await?, "Calls (2)");
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_filter_reads_titles_and_says_when_nothing_matches() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.choose("big").await?;
    dev.fill("[type=search]", "TALLY").await?;
    dev.until("texts('nav code') == 'add' && texts('h2 code') == 'big'").await?;
    dev.press("\nx").await?;
    dev.until("texts('nav .empty') == 'No tool matches.' && texts('h2 code') == 'add'").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn copy_json_gives_one_text_with_and_without_webmcp() -> Result<()> {
    let mut copies = Vec::new();
    for webmcp in [true, false] {
        let dev = Developer::on("fixture", "/?inspected", webmcp).await?;
        dev.command(
            "Browser.grantPermissions",
            json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        )
        .await?;
        dev.hit(".copy").await?;
        dev.reads(".notice", "Copied").await?;
        copies.push(dev.js("return navigator.clipboard.readText()").await?);
        dev.until("texts('.notice') == ''").await?;
        dev.leave().await?;
    }
    assert_eq!(copies[0], copies[1]);
    let file: Value = copies[0].as_str().unwrap().parse()?;
    let names: Vec<_> =
        file["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    assert_eq!(
        names,
        [
            "add", "ask", "big", "book", "draft", "leak", "named", "off", "record", "sealed",
            "send", "slow"
        ]
    );
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_declared_form_has_the_schema_that_chromium_gives_it() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    let markup = Value::from(include_str!("every_control.html"));
    dev.js(&format!(
        "document.body.insertAdjacentHTML('beforeend', {markup});
         navigator.clipboard.writeText = async text => window.copied = JSON.parse(text)"
    ))
    .await?;
    dev.reads("nav code", "every_control").await?;
    dev.hit(".copy").await?;
    dev.until("window.copied").await?;
    let ours = dev.js("return copied.tools.find(tool => tool.name == 'every_control')").await?;
    let theirs = dev
        .js("const {title, inputSchema} = await tool('every_control'); return [title, inputSchema]")
        .await?;
    assert_eq!(json!([ours["title"], ours["inputSchema"]]), theirs);
    dev.leave().await
}
