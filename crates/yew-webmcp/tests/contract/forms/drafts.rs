//! An agent fills in, and the person decides.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp_testing::Page;

use super::harness::*;

async fn report(page: &Page) -> serde_json::Value {
    page.call("get_draft_outcomes", ()).await.unwrap().to_value()["save"].take()
}

/// One click of a run.
fn click(selector: &str, count: u8) {
    js_now(&format!(
        "document.querySelector('{selector}').dispatchEvent(new MouseEvent('click', {{bubbles: true, detail: {count}}}))"
    ));
}

fn ending(outcome: Outcome) -> serde_json::Value {
    outcome.unwrap_err().to_tool_error().field("draft").cloned().unwrap()
}

#[wasm_bindgen_test]
async fn a_waiting_call_hears_what_the_person_changed() {
    let page = mount(html!(<Booking waits=true />)).await;
    assert!(issues(page.call("book", json!({"guests": 8})).await)[0].starts_with("/guests: "));
    let call = page.start("book", json!({"guests": 2, "contact": {"name": "A"}})).await;
    page.click("button").await;
    assert!(page.query("form.waiting").is_some(), "the PIN is still missing");
    page.fill("[name=pin]", "1234").await;
    page.fill("[name=guests]", "3").await;
    page.fill("[name='contact.name']", "").await;
    page.click("button").await;
    let reply = call.outcome().await.unwrap().to_value();
    assert_eq!(
        (&reply["guests"], &reply["changed_by_person"]),
        (&json!(3), &json!({"guests": 3, "contact.name": null}))
    );
    assert!(page.query("form.waiting").is_none());
}

#[wasm_bindgen_test]
async fn a_waiting_call_holds_up_nothing_and_hears_how_it_ended() {
    let form = drawn(echo(start::<Note>().wait_for_person()), note);
    let page = mount(html!(<>{ form }<Offers tool={answering("other", 1)} /></>)).await;
    let first = page.start("save", json!({"title": "One", "body": "B"})).await;
    page.call("other", ()).await.unwrap();
    let second = page.start("save", json!({"title": "Two"})).await;
    assert_eq!(ending(first.outcome().await), "replaced");
    assert_eq!(shown_note(&page), ["Two", ""]);
    page.click("#reset").await;
    assert_eq!(ending(second.outcome().await), "discarded");
    let third = page.start("save", json!({"title": "Three"})).await;
    page.unmount().await;
    assert_eq!(ending(third.outcome().await), "left");
}

#[wasm_bindgen_test]
async fn a_draft_returns_at_once_in_view_and_its_outcome_outlives_the_form() {
    let app = |has_form: bool| {
        let form = has_form.then(|| drawn(echo(start::<Note>().draft()), note));
        html!(<><Offers tool={answering("other", 1)} /><div style="height: 300vh" /><div>{ form }</div></>)
    };
    let page = mount(app(true)).await;
    assert_eq!(saved(&page, json!({"title": "A"})).await["draft"], "waiting");
    assert_eq!(js_now("return document.forms[0].getBoundingClientRect().top < innerHeight"), true);
    assert_eq!(
        (report(&page).await, page.text("output")),
        (json!({"draft": "waiting"}), String::new())
    );
    page.fill("[name=body]", "B").await;
    page.click("#submit").await;
    page.render(app(false)).await;
    assert_eq!(
        report(&page).await,
        json!({"draft": "submitted", "changed_by_person": {"body": "B"}, "result": {"title": "A", "body": "B"}})
    );
    page.render(app(true)).await;
    saved(&page, json!({"title": "A"})).await;
    page.render(app(false)).await;
    assert_eq!(report(&page).await, json!({"draft": "left"}));
    page.unmount().await;
    assert!(page.tool_names().await.is_empty());
}

#[wasm_bindgen_test]
async fn discarding_brings_back_what_was_typed_before_any_revision() {
    let page = show(echo(start::<Note>().draft()), note).await;
    page.fill("[name=title]", "Mine").await;
    saved(&page, json!({"title": "One"})).await;
    page.fill("[name=body]", "Mine too").await;
    saved(&page, json!({"title": "Two"})).await;
    assert_eq!(shown_note(&page), ["Two", "Mine too"]);
    page.click("#reset").await;
    assert_eq!(shown_note(&page), ["Mine", "Mine too"]);
    assert_eq!(report(&page).await, json!({"draft": "discarded"}));
    page.click("#reset").await;
    assert_eq!(shown_note(&page), ["", ""]);
}

#[wasm_bindgen_test]
async fn discarding_brings_back_text_that_the_draft_only_caused_to_be_cleared() {
    let page = show(echo(start::<Note>().draft()), |_, model| html! {
        <>
            <input name="title" value={model.get("title")} oninput={model.on(|note, title| *note = json!({"title": title}))} />
            <input name="body" value={model.get("body")} oninput={model.store("body")} />
        </>
    }).await;
    page.fill("[name=title]", "Mine").await;
    page.fill("[name=body]", "Mine too").await;
    saved(&page, json!({"title": "Theirs"})).await;
    assert_eq!(shown_note(&page), ["Theirs", ""]);
    page.click("#reset").await;
    assert_eq!(submitted(&page).await, json!({"title": "Mine", "body": "Mine too"}));
}

#[wasm_bindgen_test]
async fn a_refused_revision_leaves_the_draft_waiting() {
    let rules =
        |note: &Note| Vec::from_iter((note.title == "Bad").then(|| Issue::new("/title", "No.")));
    let page = show(echo(start().validate(rules).draft()), note).await;
    saved(&page, json!({"title": "Good", "body": "B"})).await;
    assert_eq!(issues(page.call("save", json!({"title": "Bad"})).await), ["/title: No."]);
    assert_eq!(shown_note(&page), ["Good", "B"]);
    assert!(page.query(".waiting").is_some());
    page.click("#reset").await;
    assert_eq!(shown_note(&page), ["", ""]);
}

#[wasm_bindgen_test]
async fn a_draft_leaves_to_the_person_what_the_agent_cannot_give() {
    let page = show(echo(start::<Note>().draft()), |form, model| {
        html! {
            <>{ note(form, model) }<input name="terms" type="checkbox" required=true /></>
        }
    })
    .await;
    assert_eq!(saved(&page, json!({"title": "A"})).await["draft"], "waiting");
}

#[wasm_bindgen_test]
async fn the_second_click_of_a_double_click_does_not_submit_the_next_draft() {
    let page = show(echo(start::<Note>().draft()), note).await;
    saved(&page, json!({"title": "One"})).await;
    click("#submit", 1);
    page.until(|| page.text("output").contains("One")).await;
    saved(&page, json!({"title": "Two"})).await;
    click("#submit", 2);
    assert_eq!(report(&page).await["draft"], "waiting");
    click("#submit", 1);
    page.until(|| page.text("output").contains("Two")).await;
}

#[wasm_bindgen_test]
async fn a_double_click_on_discard_keeps_the_text_that_comes_back() {
    let page = show(echo(start::<Note>().draft()), note).await;
    page.fill("[name=title]", "Mine").await;
    saved(&page, json!({"title": "Theirs"})).await;
    click("#reset", 1);
    page.until(|| page.value("[name=title]") == "Mine").await;
    click("#reset", 2);
    assert_eq!(submitted(&page).await["title"], "Mine");
}

#[wasm_bindgen_test]
async fn controls_that_are_put_back_follow_their_record_again() {
    values!(Ticket { title: String, body: String, status: String });
    let rules = |ticket: &Ticket| {
        Vec::from_iter((ticket.title == "Bad").then(|| Issue::new("/title", "No.")))
    };
    let editing = |version: &'static str| {
        drawn(echo(start().validate(rules).draft()), move |_, _| {
            html! {
                <>
                    <input name="title" ~defaultValue={version} />
                    <textarea name="body" ~defaultValue={version} />
                    <select name="status">
                        for status in ["1", "2", "3", "4"] {
                            <option value={status} selected={status == version} />
                        }
                    </select>
                </>
            }
        })
    };
    let (page, sent) =
        (mount(editing("1")).await, |title| json!({"title": title, "body": "B", "status": "3"}));
    let shown = || ["title", "body", "status"].map(|name| page.value(&format!("[name={name}]")));

    assert_eq!(issues(page.call("save", sent("Bad")).await), ["/title: No."]);
    page.render(editing("2")).await;
    assert_eq!(shown(), ["2", "2", "2"]);

    page.fill("[name=body]", "Mine").await;
    saved(&page, sent("Good")).await;
    page.click("#reset").await;
    page.until(|| shown() == ["2", "Mine", "2"]).await;
    page.render(editing("3")).await;
    assert_eq!(submitted(&page).await, json!({"title": "3", "body": "Mine", "status": "3"}));
}
