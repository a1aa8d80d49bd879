use anyhow::Result;
use e2e::DevTools;
use serde_json::json;
use thirtyfour::Key;

use super::developer::Developer;

#[tokio::test(flavor = "multi_thread")]
async fn each_running_call_can_be_cancelled_from_the_log() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.run("slow").await?;
    dev.reads("article .steps", "3 of 10").await?;
    dev.choose("big").await?;
    dev.hit(".close").await?;
    let mut agent = DevTools::attach(&dev).await?;
    let outside = agent.invoke("slow", json!({})).await?;
    dev.hit(".opener").await?;
    dev.log_shows("running,running").await?;
    dev.hit(".replay").await?;
    dev.log_shows("running,running,running").await?;
    dev.hit(".clear").await?;
    dev.picture("running").await?;

    for (row, states) in [
        (2, "running,cancelled,running"),
        (3, "running,cancelled,cancelled"),
        (1, "cancelled,cancelled,cancelled"),
    ] {
        dev.hit(&format!("li:nth-child({row}) .cancel")).await?;
        dev.log_shows(states).await?;
    }
    assert_ne!(agent.response(&outside).await?["status"], "Completed");
    dev.until("text('#cancelled') == 3 && !inspector('.calls .bad')").await?;
    dev.hit(".clear").await?;
    dev.log_shows("").await?;
    dev.press(Key::Escape).await?;
    dev.until("!inspector('.panel')").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_double_click_and_enter_neither_cancel_nor_call_again() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    for tool in ["big", "slow"] {
        dev.choose(tool).await?;
        let run = dev.spot("inspector('.run')").await?;
        dev.click_at(&run, 1).await?;
        dev.click_at(&run, 2).await?;
    }
    dev.fill("[name=code]", "a\n\n").await?;
    dev.log_shows("ok,running").await?;
    dev.hit(".tab").await?;
    dev.hit("article .cancel").await?;
    dev.until("texts('.result') == 'The call was cancelled.' && !inspector('article .bad')")
        .await?;
    dev.press(Key::Escape).await?;
    dev.until("!inspector('.panel')").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_call_that_has_committed_is_not_shown_as_cancelled() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.run("sealed").await?;
    dev.hit("article .cancel").await?;
    dev.reads("article .aside", "point of no return").await?;
    dev.log_shows("committed").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn clicks_in_one_spot_replay_one_call_however_full_the_log() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    for (calls, row) in [(3, 2), (120, 98)] {
        dev.hit(".tab").await?;
        dev.js(&format!("for (let n = 0; n < {calls}; n++) await call('add', {{n}})")).await?;
        dev.hit(".tab:nth-child(2)").await?;
        dev.until("inReach(inspector('.clear')) && inReach(inspector('ol li:last-child .replay'))")
            .await?;
        let replay = dev.spot(&format!("inspector('li:nth-child({row}) .replay')")).await?;
        let is_there = format!(
            "return inspector('ol').getRootNode().elementFromPoint({}, {})",
            replay["x"], replay["y"]
        );
        dev.js(&format!("window.there = () => {{ {is_there} }}; window.first = there(); window.before = +texts('.count')")).await?;
        for count in 1..=3 {
            dev.click_at(&replay, count).await?;
            dev.call("big", json!({})).await?;
            dev.until(&format!("texts('.count') == before + 2 * {count}")).await?;
            assert_eq!(dev.js("return there() == first").await?, true);
        }
    }
    dev.picture("log").await?;
    dev.hit(".newest").await?;
    dev.until("all('ol li').length == 100 && inReach(inspector('ol li:last-child .replay'))")
        .await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn an_outside_call_is_logged_beside_the_inspectors_own() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.js("await offer('theirs', (_, {signal}) => new Promise(() => signal.onabort = () => window.heard = true))").await?;
    dev.run("theirs").await?;
    dev.reads(".hints", "another script's").await?;
    dev.log_shows("running").await?;
    DevTools::attach(&dev).await?.invoke("theirs", json!({})).await?;
    dev.log_shows("running,called").await?;
    dev.hit(".calls .cancel").await?;
    dev.until("window.heard").await?;
    dev.log_shows("cancelled,called").await?;
    dev.hit("li:last-child .replay").await?;
    dev.reads("li:last-child .gone", "another script").await?;
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_declarative_forms_call_is_logged_once_as_the_apps() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    let mut agent = DevTools::attach(&dev).await?;
    dev.choose("send").await?;
    dev.fill("[name=guest]", "Ada\n").await?;
    dev.reads(".result", "Ada").await?;
    dev.reads(".hints", "declarative form").await?;
    agent.call("send", json!({"guest": "Bo"})).await?;
    dev.log_shows("ok,ok").await?;
    dev.hit("li:last-child .replay").await?;
    dev.log_shows("ok,ok,ok").await?;

    let dropped = agent.invoke("ask", json!({"guest": "Cy"})).await?;
    dev.until("states() == 'ok,ok,ok,called'").await?;
    agent.cancel(&dropped).await?;
    dev.until("states() == 'ok,ok,ok,cancelled'").await?;
    agent.invoke("ask", json!({"guest": "Di"})).await?;
    dev.until("states() == 'ok,ok,ok,cancelled,called'").await?;
    dev.hit_page("#ask button").await?;
    dev.log_shows("ok,ok,ok,cancelled,ok").await?;
    dev.hit("li:last-child .summary").await?;
    dev.reads(".calls pre", r#""guest": "Di""#).await?;
    assert_eq!(dev.js("return texts('.calls')[0].includes('another script')").await?, false);
    dev.leave().await
}

#[tokio::test(flavor = "multi_thread")]
async fn it_shows_what_an_agent_is_not_told() -> Result<()> {
    let dev = Developer::on_fixture().await?;
    dev.choose("off").await?;
    dev.reads("article .aside", "Sign in first.").await?;
    dev.run("leak").await?;
    dev.reads(".cause", "InvalidDigit").await?;
    assert_eq!(dev.js("return texts('.result')[0].includes('InvalidDigit')").await?, false);
    dev.picture("cause").await?;
    dev.js("for (let n = 0; n < 20; n++) await offer(`t${n}`, () => n)").await?;
    dev.hit(".show-limits").await?;
    dev.reads(".limits .bad", "Brave31 of 30 tools").await?;
    dev.reads(".limits .lint", "Brave's limit is 30").await?;
    dev.picture("limits").await?;
    dev.leave().await
}
