use anyhow::Result;
use serde_json::json;

use super::developer::Developer;

#[tokio::test(flavor = "multi_thread")]
async fn a_replay_goes_to_the_frame_whose_tool_ran() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.js("window.ran = [];
         window.load = async (frame, answer) => {
           frame.src = `/${answer}?no-tools`;
           if (!frame.isConnected) document.body.append(frame);
           await until(() => frame.contentWindow.location.pathname == `/${answer}` && frame.contentDocument.querySelector('button'));
           const execute = () => (ran.push(answer), answer);
           frame.contentDocument.modelContext.registerTool({name: 'where', description: 'Tells.', execute});
           await until(async () => (await document.modelContext.getTools()).some(tool => tool.window == frame.contentWindow));
         };
         for (const id of ['first', 'second']) await load(Object.assign(document.createElement('iframe'), {id}), id)")
        .await?;
    let entry =
        |frame| format!("all('nav button').find(tool => tool.textContent == 'whereframe {frame}')");
    dev.hit_element(&entry(2)).await?;
    dev.hit(".run").await?;
    dev.reads(".result", "second").await?;
    dev.hit_element(&entry(1)).await?;
    dev.until("texts('.hints')[0].includes('frame 1') && !inspector('.result')").await?;
    dev.log_shows("ok").await?;
    dev.hit(".replay").await?;
    dev.log_shows("ok,ok").await?;

    dev.js("second.remove()").await?;
    dev.reads(".note", "tool gone").await?;
    dev.hit(".replay").await?;
    dev.reads(".calls .gone", "has left the page").await?;
    assert_eq!(dev.js("return ran").await?, json!(["second", "second"]));

    // A frame that loads again, unseen by the closed inspector, has a new tool.
    dev.hit(".tab").await?;
    dev.hit(".run").await?;
    dev.reads("article .result", "first").await?;
    dev.hit(".close").await?;
    dev.js("await load(first, 'again')").await?;
    dev.hit(".opener").await?;
    dev.reads("article .gone", "another now has its name").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_result_stays_with_its_tool_when_another_takes_the_name() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.run("record").await?;
    dev.reads(".result", "1").await?;
    dev.hit_page("#next").await?;
    dev.reads("article .gone", "another now has its name").await?;
    assert_eq!(dev.js("return [texts('.run'), texts('.result')]").await?, json!([[], ["1"]]));
    dev.picture("replaced").await?;
    dev.hit(".heir").await?;
    dev.until("inspector('.run') && !inspector('.result')").await?;

    dev.log_shows("ok").await?;
    dev.hit(".replay").await?;
    dev.reads(".calls .gone", "another now has its name").await?;
    dev.hit(".edit").await?;
    dev.hit(".run").await?;
    dev.reads("article .result", "2").await?;
    dev.log_shows("ok,ok").await?;

    dev.hit(".tab").await?;
    dev.hit_page("#next").await?;
    dev.until("texts('article .gone') == 'This tool has left the page.'").await?;
    assert_eq!(dev.js("return [texts('h2 code'), texts('.run')]").await?, json!([["record"], []]));
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_result_says_that_its_tool_has_changed_since() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.run("named").await?;
    dev.reads(".result", "1").await?;
    dev.hit_page("#next").await?;
    dev.reads("article .gone", "has changed since this call. Its description was: Reads record 1.")
        .await?;
    dev.log_shows("ok").await?;
    dev.until("inspector('.replay[aria-disabled=true]').title.includes('has changed')").await?;
    dev.leave().await
}
