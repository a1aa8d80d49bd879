//! What agents see of a form, and what they do not.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;

use super::harness::*;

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

values!(Login {
    user: String,
    #[schemars(length(min = 8))]
    secret: String
});

fn login(is_shown: bool) -> Html {
    html!(<><input name="user" /><input name="secret" type={if is_shown { "text" } else { "password" }} /></>)
}

#[wasm_bindgen_test]
async fn a_password_is_private_even_while_it_is_shown() {
    let form = || start().submit(async |login: Login, _| Ok(login.user));
    let page = show(form(), |_, _| login(false)).await;
    page.render(drawn(form(), |_, _| login(true))).await;
    let schema = page.tool("save").await.input_schema;
    assert!(!schema.to_string().contains("secret"), "{schema}");
    issues(page.call("save", json!({"user": "a", "secret": "12345678"})).await);
    page.fill("[name=secret]", "short").await;
    assert_eq!(
        issues(page.call("save", json!({"user": "a"})).await),
        ["/secret: Only the person can fill in this field. Ask them to."]
    );
}

#[wasm_bindgen_test]
async fn a_public_password_is_filled_but_never_repeated() {
    let page = show(echo(start::<Login>().public(["secret"]).partial()), |_, _| login(false)).await;
    page.fill("[name=secret]", "short").await;
    assert_eq!(
        issues(page.call("save", json!({"user": "a"})).await),
        ["/secret: This password was refused."]
    );
    assert_eq!(
        saved(&page, json!({"user": "a", "secret": "12345678"})).await["secret"],
        "12345678"
    );
}

values!(Ticket { assignee: Option<String>, level: u8, #[serde(default)] tags: Vec<String> });

fn ticket(people: &'static [&'static str], is_locked: bool) -> Html {
    drawn(echo(start::<Ticket>()), move |_, _| {
        html! {
            <fieldset disabled={is_locked}>
                <select name="assignee"><option value="" />{ options(people) }<option value="gone" disabled=true /></select>
                <label><input name="level" type="radio" value="1" />{ "Low" }</label>
                <input name="level" type="radio" value="2" id="high" /><label for="high">{ "High" }</label>
                <input name="tags" type="checkbox" value="bug" /><input name="tags" type="checkbox" value="ui" />
            </fieldset>
        }
    })
}

#[wasm_bindgen_test]
async fn options_are_published_and_registered_only_when_they_change() {
    let page = mount(ticket(&["ann", "bob"], false)).await;
    let schema = page.tool("save").await.input_schema;
    let fields = &schema["properties"];
    assert_eq!(fields["assignee"]["enum"], json!(["ann", "bob", null]));
    assert_eq!(
        (&fields["level"]["enum"], &fields["level"]["description"]),
        (&json!([1, 2]), &json!("1: Low\n2: High"))
    );
    assert_eq!(fields["tags"]["items"]["enum"], json!(["bug", "ui"]));
    for is_locked in [true, false] {
        page.render(ticket(&["ann", "bob"], is_locked)).await;
    }
    saved(&page, json!({"assignee": "bob", "level": 2})).await;
    assert_eq!(registrations(), if has_host() { json!(["save"]) } else { json!([]) });
    page.render(ticket(&["cy"], false)).await;
    assert_eq!(
        page.tool("save").await.input_schema["properties"]["assignee"]["enum"],
        json!(["cy", null])
    );
}

#[wasm_bindgen_test]
async fn the_builders_choices_narrow_what_agents_may_send() {
    let form = Form::new::<Note>(Tool::new("save", "Saves.").choices("body", ["a", "b"]));
    let page = show(echo(form), note).await;
    assert!(
        issues(page.call("save", json!({"title": "T", "body": "c"})).await)[0]
            .starts_with("/body: ")
    );
    assert_eq!(saved(&page, json!({"title": "T", "body": "b"})).await["body"], "b");
    assert_eq!(saved(&page, json!({"title": "T", "body": null})).await["body"], json!(null));
}
