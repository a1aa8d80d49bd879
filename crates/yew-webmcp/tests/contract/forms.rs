use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{CallError, Form, Outcome, Tool, use_webmcp_form, use_webmcp_tool};

use crate::support::{booking::Booking, *};

fn issues(outcome: Outcome) -> Vec<String> {
    let issues = outcome.unwrap_err().to_tool_error().issues();
    issues.iter().map(|issue| format!("{}: {}", issue.path, issue.message)).collect()
}

#[wasm_bindgen_test]
async fn an_agents_values_appear_and_submit_like_a_click() {
    let page = mount(html!(<Booking />)).await;
    page.fill("[name=pin]", "1234").await;
    let sent = json!({"guests": "2", "room": "Garden", "extras": ["cake"], "quiet": true, "contact": {"name": "<i>A</i>"}});
    let by_agent = page.call("book", sent).await.unwrap();
    assert_eq!(
        [page.value("[name=guests]"), page.value("select"), page.value("[name='contact.name']")],
        ["2", "garden", "<i>A</i>"]
    );
    assert_eq!(
        by_agent.to_value(),
        json!({"guests": 2, "room": "garden", "extras": ["cake"], "quiet": true, "contact": {"name": "<i>A</i>"}, "cake_text": null})
    );
    page.click("button").await;
    assert_eq!(page.text("output"), by_agent.as_str());
}

#[wasm_bindgen_test]
async fn a_call_keeps_the_persons_values_but_not_an_earlier_calls() {
    let page = mount(html!(<Booking />)).await;
    page.fill("[name=pin]", "1234").await;
    let first = page
        .call("book", json!({"guests": 2, "extras": ["cake"], "cake_text": "Hi", "quiet": true}))
        .await
        .unwrap();
    assert_eq!(first.to_value()["cake_text"], "Hi");
    page.fill("[name='contact.name']", "B").await;
    let second = page.call("book", json!({"guests": 3})).await.unwrap().to_value();
    assert_eq!(
        second,
        json!({"guests": 3, "room": "hall", "extras": [], "quiet": false, "contact": {"name": "B"}, "cake_text": null})
    );
}

#[wasm_bindgen_test]
async fn faults_come_back_by_path_and_show_in_the_form() {
    let page = mount(html!(<Booking />)).await;
    page.fill("[name=pin]", "1234").await;
    assert_eq!(
        issues(page.call("book", json!({"guests": 6, "room": "garden"})).await),
        ["/guests: The garden seats four."]
    );
    assert_eq!(page.text("small"), "The garden seats four.");
    assert!(
        issues(page.call("book", json!({"guests": 8})).await)[0]
            .starts_with("/guests: Value must be less")
    );
    assert_eq!(
        issues(page.call("book", json!({"guests": 1, "room": "cellar"})).await),
        ["/room: The form has no control that takes this value now."]
    );
    assert_eq!([page.value("[name=guests]"), page.value("select")], ["", "hall"]);
    page.fill("[name=guests]", "0").await;
    page.click("button").await;
    assert_eq!(page.text("small"), "Must be an integer from 1 up to 9; got 0.");
}

#[wasm_bindgen_test]
async fn a_private_field_is_neither_listed_nor_filled_nor_echoed() {
    let page = mount(html!(<Booking />)).await;
    assert!(!page.tool("book").await.input_schema.to_string().contains("pin"));
    assert!(
        issues(page.call("book", json!({"guests": 1, "pin": "0000"})).await)[0]
            .starts_with("/pin: Unknown key.")
    );
    page.fill("[name=pin]", "secret").await;
    assert_eq!(
        issues(page.call("book", json!({"guests": 1})).await),
        ["/pin: Only the person can fill in this field. Ask them to."]
    );
}

#[wasm_bindgen_test]
async fn a_call_can_wait_for_the_person() {
    let page = mount(html!(<Booking waits=true />)).await;
    page.fill("[name=pin]", "1234").await;
    assert_eq!(
        issues(page.call("book", json!({"guests": 6, "room": "garden"})).await),
        ["/guests: The garden seats four."]
    );
    page.fill("[name=pin]", "").await;
    let call = page.start("book", json!({"guests": 2})).await;
    page.click("button").await;
    assert!(page.query("form.waiting").is_some(), "the PIN is still missing");
    page.fill("[name=pin]", "1234").await;
    page.fill("[name=guests]", "3").await;
    page.click("button").await;
    assert_eq!(call.outcome().await.unwrap().to_value()["guests"], 3);
    assert!(page.query("form.waiting").is_none());

    let call = page.start("book", json!({"guests": 2})).await;
    page.click("[type=reset]").await;
    assert!(matches!(call.outcome().await, Err(CallError::Tool(_))));
    let call = page.start("book", json!({"guests": 2})).await;
    page.unmount().await;
    assert!(matches!(call.outcome().await, Err(CallError::Tool(_))));
}

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
struct Parcel {
    #[schemars(extend("format" = "partial-date-time"))]
    pickup: Option<String>,
    #[serde(default = "standard")]
    speed: Option<String>,
    #[serde(default)]
    tags: Vec<String>,
    note: Option<String>,
    price: Option<u32>,
    #[serde(flatten, skip_serializing)]
    _payment: Payment,
}

fn standard() -> Option<String> {
    Some("standard".into())
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Payment {
    #[serde(rename = "card")]
    _card: Option<Card>,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
struct Card;

impl TryFrom<String> for Card {
    type Error = String;

    fn try_from(number: String) -> Result<Self, String> {
        Err(format!("{number} fails its checksum"))
    }
}

#[component]
fn Shipping() -> Html {
    let form = Form::new(Tool::new("ship", "Ships.")).private(["card"]);
    let form = use_webmcp_form(form.submit(async |parcel: Parcel, _| Ok(parcel)));
    html! {
        <form ref={form.node_ref()}>
            <input name="pickup" type="datetime-local" />
            <input name="speed" /><input name="tags" /><input name="card" />
            <textarea name="note" maxlength="3" />
            <input name="price" type="hidden" value="100" /><input name="csrf" type="hidden" value="x" />
        </form>
    }
}

#[wasm_bindgen_test]
async fn controls_are_read_as_the_type_means_them() {
    let page = mount(html!(<Shipping />)).await;
    page.fill("[name=speed]", "express").await;
    let sent = json!({"pickup": "2030-01-31T09:30:00", "tags": ["gift"], "note": "a\r\nb"});
    assert_eq!(
        page.call("ship", sent).await.unwrap().to_value(),
        json!({"pickup": "2030-01-31T09:30:00", "speed": "express", "tags": ["gift"], "note": "a\nb", "price": 100})
    );
    assert_eq!(
        issues(page.call("ship", json!({"note": "long"})).await),
        ["/note: Must have at most 3 characters."]
    );
    assert!(
        issues(page.call("ship", json!({"price": 1})).await)[0]
            .starts_with("/price: The form has no control")
    );
}

#[wasm_bindgen_test]
async fn a_private_value_is_not_echoed_where_serde_loses_its_path() {
    let page = mount(html!(<Shipping />)).await;
    page.fill("[name=card]", "4111").await;
    let issues = issues(page.call("ship", ()).await);
    assert!(
        issues.len() == 1 && issues[0].starts_with(": Something here was refused"),
        "{issues:?}"
    );
}

#[wasm_bindgen_test]
async fn parallel_calls_of_a_read_only_form_keep_their_own_values() {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Search {
        page: u8,
    }
    #[component]
    fn Searching() -> Html {
        let form = Form::new(Tool::new("search", "Searches.").read_only());
        let form = use_webmcp_form(form.submit(async |search: Search, _| Ok(search.page)));
        // Each edit changes a tool, so filling has to wait for the browser.
        let edits = use_state(|| 0);
        use_webmcp_tool(answering(format!("edit_{}", *edits), ()));
        html!(<form ref={form.node_ref()}><input name="page" oninput={move |_| edits.set(*edits + 1)} /></form>)
    }
    let page = mount(html!(<Searching />)).await;
    let outcomes =
        parallel(&page, &[1, 2, 3, 4, 5].map(|page| ("search", json!({"page": page})))).await;
    let replies: Vec<_> = outcomes.into_iter().map(|outcome| outcome.unwrap().to_value()).collect();
    assert_eq!(replies, [1, 2, 3, 4, 5]);
}
