//! The hook's part in a declarative call. The browser's part is tested end to end.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::{prelude::*, suspense::use_future_with};
use yew_webmcp::{Client, settled, use_declarative_form};

use super::harness::*;

#[wasm_bindgen_test]
async fn a_suspended_components_old_handler_never_runs() {
    thread_local!(static LOADING: Gate = Gate::new());
    #[component]
    fn Record() -> HtmlResult {
        let id = use_state(|| 1);
        let wanted = *id;
        let onsubmit = use_declarative_form(async move |(), _| Ok([wanted]));
        use_future_with(wanted, async |id| {
            if *id > 1 {
                LOADING.with(Gate::clone).pass().await;
            }
        })?;
        Ok(html!(<form {onsubmit} toolautosubmit=""><input onclick={move |_| id.set(2)} /></form>))
    }
    let page = mount(html!(<Suspense fallback={html!(<p />)}><Record /></Suspense>)).await;
    page.until(|| page.query("form").is_some()).await;
    js_now(
        "const respondWith = answer => window.answer = answer;
        const submit = Object.assign(new Event('submit', {bubbles: true, cancelable: true}), {agentInvoked: true, respondWith});
        document.querySelector('form input').click();
        document.forms[0].dispatchEvent(submit)",
    );
    page.until(|| page.query("p").is_some()).await;
    page.click("p").await;
    LOADING.with(Gate::open);
    let answer = js(
        "const result = await answer; return typeof result == 'string' ? JSON.parse(result) : result",
    );
    assert_eq!(answer.await, json!([2]));
}

#[wasm_bindgen_test]
async fn a_form_is_listed_once_the_page_has_settled() {
    let page = mount(Html::default()).await;
    if host() != "Native" {
        return;
    }
    page.render(html!(<form toolname="send" tooldescription="Sends."><button /></form>)).await;
    assert_eq!(js(&with_agent("return listed()")).await, json!(["send"]));

    js_now("document.forms[0].setAttribute('toolname', 'post')");
    assert_eq!(Client::new().tools().await.unwrap()[0].name, "post");
    js_now("document.forms[0].setAttribute('toolname', 'mail')");
    settled().await;
    assert_eq!(js(&with_agent("return listed()")).await, json!(["mail"]));
}
