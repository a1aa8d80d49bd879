use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp_testing::Page;

use crate::support::*;

async fn owner(page: &Page, name: &str) -> String {
    page.call(name, ()).await.unwrap().as_str().into()
}

/// Shows each view in turn, and checks who answers to `x` and that no error ever showed.
async fn hand_over(view: impl Fn(bool, &Trace) -> Html, owners: [&str; 2]) {
    let statuses = Trace::default();
    let page = mount(view(false, &statuses)).await;
    for flipped in [true, false, true] {
        page.render(view(flipped, &statuses)).await;
        assert_eq!(owner(&page, "x").await, owners[usize::from(flipped)]);
    }
    assert!(!statuses.take().concat().contains("Failed"));
    assert_eq!(js_now("return seen.warnings"), json!([]));
}

#[wasm_bindgen_test]
async fn between_siblings() {
    let view = |flipped: bool, statuses: &Trace| {
        html! {
            <>
                <Offers tool={answering("x", "left").enabled(!flipped)} statuses={statuses.clone()} />
                <Offers tool={answering("x", "right").enabled(flipped)} statuses={statuses.clone()} />
            </>
        }
    };
    hand_over(view, ["left", "right"]).await;
}

#[wasm_bindgen_test]
async fn between_a_page_and_its_modal() {
    let view = |open: bool, statuses: &Trace| {
        html! {
            <>
                <Offers tool={answering("x", "page").enabled(!open)} statuses={statuses.clone()} />
                <div>if open { <Offers tool={answering("x", "modal")} statuses={statuses.clone()} /> }</div>
            </>
        }
    };
    hand_over(view, ["page", "modal"]).await;
}

#[wasm_bindgen_test]
async fn between_keyed_rows() {
    let view = |flipped: bool, statuses: &Trace| {
        let rows = if flipped { ["two", "one"] } else { ["one", "two"] };
        html!(for (row, name) in rows.into_iter().zip(["x", "y"]) { <Offers key={row} tool={answering(name, row)} statuses={statuses.clone()} /> })
    };
    hand_over(view, ["one", "two"]).await;
}

#[wasm_bindgen_test]
async fn the_second_claim_fails_warns_and_takes_over() {
    let view = |ids: &[&'static str]| html!(for id in ids { <Offers key={*id} id={*id} tool={answering("x", *id)} /> });
    let page = mount(view(&["first"])).await;
    page.render(view(&["second", "first"])).await;
    assert_eq!(page.text("#second .status"), shown("Failed(DuplicateName)"));
    assert_eq!(owner(&page, "x").await, "first");
    assert_eq!(js_now("return seen.warnings.map(text => text.includes('\"x\"'))"), json!([true]));
    page.render(view(&["second"])).await;
    assert_eq!(page.text("#second .status"), shown("Registered"));
    assert_eq!(owner(&page, "x").await, "second");
}

#[wasm_bindgen_test]
async fn a_name_held_by_the_pages_script_is_taken_over() {
    let page = mount(Html::default()).await;
    js("window.script = new AbortController();
        await document.modelContext?.registerTool({name: 'x', description: 'X.', execute: () => 'script'}, {signal: script.signal})").await;
    page.render(html!(<Offers tool={answering("x", "ours")} />)).await;
    assert_eq!(page.text(".status"), shown("Failed(DuplicateName)"));
    let lists_others = js_now("return !!document.modelContext?.getTools") == true;
    if lists_others || !has_host() {
        assert_eq!(owner(&page, "x").await, if lists_others { "script" } else { "ours" });
    }
    js_now("script.abort()");
    page.until(|| page.text(".status") == shown("Registered")).await;
    assert_eq!(owner(&page, "x").await, "ours");
    assert_eq!(js_now("return seen.warnings.length"), u8::from(has_host()));
}
