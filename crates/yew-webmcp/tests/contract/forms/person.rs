//! The person's work comes first.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::register_interceptor;

use super::harness::*;

#[wasm_bindgen_test]
async fn a_person_submits_whatever_is_wrong_on_the_agents_side() {
    let _policy = register_interceptor(async |_, _| Err(ToolError::new("No.")));
    for tool in [
        Tool::new("bad name", "Saves."),
        Tool::new("save", ""),
        Tool::new("save", "Saves.").enabled(false),
        Tool::new("save", "Saves.").disabled_because(Some("Not now.")),
        Tool::new("save", "Saves.").choices("title", ["Theirs"]),
        Tool::new("save", "Saves.").choices("misspelt", ["Theirs"]),
    ] {
        let page = show(echo(Form::new::<Note>(tool)), note).await;
        page.fill("[name=title]", "Mine").await;
        assert_eq!(submitted(&page).await["title"], "Mine");
    }
}

#[wasm_bindgen_test]
async fn a_person_submits_a_type_that_has_no_usable_schema() {
    values!(Values {
        #[schemars(extend("minimum" = "one"))]
        count: u8
    });
    let page =
        show(echo(start::<Values>()), |_, _| html!(<input name="count" type="number" />)).await;
    page.fill("input", "3").await;
    assert_eq!((page.tool_names().await, submitted(&page).await), (vec![], json!({"count": 3})));
}

#[wasm_bindgen_test]
async fn a_person_submits_past_an_agents_call_but_never_the_same_thing_twice() {
    let (gate, trace) = (Gate::new(), Trace::default());
    let (slow, traced) = (gate.clone(), trace.clone());
    let form = start().submit(async move |note: Note, _| {
        traced.note(&note.title);
        slow.pass().await;
        Ok(note)
    });
    let page = show(form, note).await;
    let call = page.start("save", json!({"title": "Theirs"})).await;
    page.click("#submit").await;
    page.fill("[name=title]", "Mine").await;
    page.click("#submit").await;
    page.click("#submit").await;
    assert_eq!(trace.take(), ["Theirs", "Mine"]);
    gate.open();
    assert_eq!(call.outcome().await.unwrap().to_value()["title"], "Theirs");
    page.until(|| page.text("output").contains("Mine")).await;
    page.click("output").await;
    assert!(trace.take().is_empty());
}

#[wasm_bindgen_test]
async fn an_agent_leaves_the_controls_alone_while_the_person_submits() {
    let gate = Gate::new();
    let slow = gate.clone();
    let form = start().submit(async move |note: Note, _| {
        slow.pass().await;
        Ok(note)
    });
    let page = show(form, note).await;
    page.fill("[name=title]", "Mine").await;
    page.click("#submit").await;
    let call = page.start("save", json!({"title": "Theirs"})).await;
    assert_eq!(page.value("[name=title]"), "Mine");
    gate.open();
    assert_eq!(call.outcome().await.unwrap().to_value()["title"], "Theirs");
}

#[wasm_bindgen_test]
async fn an_interceptor_refuses_before_anything_is_filled() {
    let page = show(echo(start::<Note>()), note).await;
    js_now("window.edits = 0; document.forms[0].oninput = () => edits++");
    let _policy = register_interceptor(async |_, _| Err(ToolError::new("No.")));
    page.call("save", json!({"title": "A"})).await.unwrap_err();
    assert_eq!(js_now("return edits"), 0);
}

#[wasm_bindgen_test]
async fn a_control_is_not_written_under_the_persons_fingers() {
    let page = show(echo(start::<Note>().draft()), note).await;
    js_now("document.querySelector('textarea').focus()");
    page.fill("textarea", "Half a tho").await;
    assert!(
        issues(page.call("save", json!({"title": "A", "body": "B"})).await)[0]
            .starts_with("/body: The person is typing")
    );
    assert_eq!(shown_note(&page), ["", "Half a tho"]);
    saved(&page, json!({"title": "A"})).await;
    assert_eq!(shown_note(&page), ["A", "Half a tho"]);
    js_now("document.activeElement.blur()");
    saved(&page, json!({"title": "A", "body": "B"})).await;
    assert_eq!(shown_note(&page), ["A", "B"]);
}

#[wasm_bindgen_test]
async fn faults_are_worded_for_people_and_go_as_they_are_mended() {
    values!(Values {
        #[schemars(length(min = 4), regex(pattern = "^[a-z]+$"))]
        title: String,
        body: String,
    });
    let rules = |values: &Values| {
        let broken = [("!", "Do not shout."), ("://", "Links are not allowed.")];
        let broken = broken.into_iter().filter(|(mark, _)| values.body.contains(mark));
        broken.map(|(_, message)| Issue::new("/body", message)).collect()
    };
    let page = show(echo(start().validate(rules)), note).await;
    let errors = || [page.text("#title"), page.text("#body")];
    page.fill("[name=title]", "A").await;
    assert_eq!(errors(), ["", ""]);
    page.click("#submit").await;
    assert_eq!(
        errors(),
        ["Use at least 4 characters. This is not in the expected format.", "Fill in this field."]
    );
    page.fill("[name=title]", "abc").await;
    assert_eq!(errors(), ["Use at least 4 characters.", "Fill in this field."]);
    page.fill("[name=title]", "abcd").await;
    page.fill("[name=body]", "a://b!").await;
    assert_eq!(errors(), ["", "Do not shout. Links are not allowed."]);
    page.fill("[name=body]", "fine").await;
    page.fill("[name=title]", "a").await;
    assert_eq!(errors(), ["", ""]);
}

#[wasm_bindgen_test]
async fn a_handlers_objection_stands_until_its_field_changes() {
    let form = start().submit(async |note: Note, _| match note.title.as_str() {
        "taken" => Err::<(), _>(ToolError::invalid(vec![Issue::new("/title", "That is taken.")])),
        _ => Err(ToolError::new("The server is away.")),
    });
    let page =
        show(form, |form, model| html!(<>{ note(form, model) }<p>{ form.form_error() }</p></>))
            .await;
    page.fill("[name=title]", "taken").await;
    page.click("#submit").await;
    page.fill("[name=body]", "B").await;
    assert_eq!([page.text("#title"), page.text("p")], ["That is taken.", ""]);
    page.fill("[name=title]", "free").await;
    assert_eq!(page.text("#title"), "");
    page.click("#submit").await;
    assert_eq!(page.text("p"), "The server is away.");
}

#[wasm_bindgen_test]
async fn the_browser_points_out_an_error_that_the_app_does_not_draw() {
    let page = show(echo(start::<Note>()), |_, _| html!(<input name="title" />)).await;
    page.click("#submit").await;
    assert_eq!(js_now("return document.forms[0].title.validationMessage"), "Fill in this field.");
    page.fill("input", "A").await;
    assert_eq!(submitted(&page).await["title"], "A");
}

#[wasm_bindgen_test]
async fn showing_an_error_keeps_text_that_the_app_has_not_stored() {
    let page = show(echo(start::<Note>()), |form, _| {
        html! {
            <><input name="title" />{ form.error("title") }<input name="body" value="First" /></>
        }
    })
    .await;
    page.fill("[name=body]", "Typed").await;
    page.click("#submit").await;
    assert_eq!(page.text("div"), "Fill in this field.");
    page.fill("[name=title]", "A").await;
    assert_eq!(page.text("div"), "");
    assert_eq!(submitted(&page).await, json!({"title": "A", "body": "Typed"}));
}
