//! A form is read as the browser would submit it.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::use_webmcp_form;

use super::harness::*;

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
async fn digits_are_a_number_only_where_the_type_says_so() {
    values!(Values { zip: String, count: u32, share: f64, id: u64 });
    let page = show(echo(start::<Values>()), |_, _| {
        html! {
            <>
                <input name="zip" type="number" /><input name="count" />
                <input name="share" type="number" step="any" /><input name="id" type="number" />
            </>
        }
    })
    .await;
    for (name, text) in
        [("zip", "01234"), ("count", "007"), ("share", ".5"), ("id", "09007199254740993")]
    {
        page.fill(&format!("[name={name}]"), text).await;
    }
    assert_eq!(
        submitted(&page).await,
        json!({"zip": "01234", "count": 7, "share": 0.5, "id": 9_007_199_254_740_993_u64})
    );
}

#[wasm_bindgen_test]
async fn the_button_counts_with_its_value_and_its_formnovalidate() {
    values!(Values { action: String, title: Option<String> });
    let page = show(echo(start::<Values>()), |_, _| html! {
        <>
            <input name="title" required=true />
            <button name="action" value="publish" /><button name="action" value="keep" formnovalidate=true />
        </>
    }).await;
    page.click("[value=keep]").await;
    assert_eq!(page.text("output"), r#"{"action":"keep","title":null}"#);
    assert_eq!(saved(&page, json!({"action": "keep"})).await["action"], "keep");
    assert!(
        issues(page.call("save", json!({"action": "publish"})).await)[0].starts_with("/title: ")
    );
    assert_eq!(
        issues(page.call("save", json!({"action": "burn", "title": "A"})).await),
        [r#"/action: Must be one of the form's options: "publish", "keep"."#]
    );
}

#[wasm_bindgen_test]
async fn what_is_disabled_is_neither_read_nor_picked() {
    values!(Values { size: Option<String>, color: Option<String>, note: Option<String>, elements: Option<String> });
    let page = show(echo(start::<Values>()), |_, _| html! {
        <>
            <select name="size"><option value="none" disabled=true selected=true /><option value="s" /></select>
            <select name="color"><option value="" selected=true /><optgroup disabled=true><option value="red" /></optgroup></select>
            <fieldset disabled=true><input name="note" value="old" /></fieldset>
            <input name="elements" value="four" />
        </>
    }).await;
    assert_eq!(
        submitted(&page).await,
        json!({"size": null, "color": null, "note": null, "elements": "four"})
    );
    for sent in [json!({"size": "none"}), json!({"color": "red"}), json!({"note": "new"})] {
        assert_eq!(issues(page.call("save", sent).await).len(), 1);
    }
}

#[wasm_bindgen_test]
async fn a_custom_element_is_read_and_filled() {
    js_now(
        "customElements.get('star-rating') || customElements.define('star-rating', class extends HTMLElement {
            static formAssociated = true;
            #internals = this.attachInternals();
            #value = '';
            get value() { return this.#value }
            set value(value) { this.#internals.setFormValue(this.#value = value) }
        })",
    );
    values!(Values { stars: u8 });
    let page = show(echo(start::<Values>()), |_, _| html!(<star-rating name="stars" />)).await;
    page.fill("star-rating", "2").await;
    assert_eq!(submitted(&page).await, json!({"stars": 2}));
    assert_eq!(saved(&page, json!({"stars": 4})).await, json!({"stars": 4}));
}

#[wasm_bindgen_test]
async fn a_checkbox_means_what_its_field_is() {
    values!(Values { agreed: bool, news: bool, plan: Option<String>, tags: Vec<u8> });
    let page = show(echo(start::<Values>()), |_, _| html! {
        <>
            <input name="agreed" type="checkbox" value="yes" />
            <input name="news" type="hidden" value="0" /><input name="news" type="checkbox" value="1" />
            <input name="plan" type="checkbox" value="pro" />
            <select name="tags" multiple=true><option value="1" /><option value="2" /></select>
        </>
    }).await;
    assert_eq!(
        submitted(&page).await,
        json!({"agreed": false, "news": false, "plan": null, "tags": []})
    );
    let all = json!({"agreed": true, "news": true, "plan": "pro", "tags": [1, 2]});
    assert_eq!(saved(&page, all.clone()).await, all);
}
