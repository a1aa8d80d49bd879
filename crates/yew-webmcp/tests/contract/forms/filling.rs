//! What is submitted is what was sent, or the call is refused.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{use_webmcp_form, use_webmcp_tool};

use super::harness::*;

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
async fn a_submitted_value_stays_and_an_edit_form_takes_only_changes() {
    let page = show(echo(start::<Note>().partial()), note).await;
    page.fill("[name=title]", "Old").await;
    assert_eq!(saved(&page, json!({"body": "bob"})).await, json!({"title": "Old", "body": "bob"}));
    assert_eq!(saved(&page, json!({"title": "New"})).await, json!({"title": "New", "body": "bob"}));
    for empty in [json!(null), json!("")] {
        page.fill("[name=body]", "text").await;
        assert_eq!(
            saved(&page, json!({"body": empty})).await,
            json!({"title": "New", "body": null})
        );
    }
    assert!(
        issues(page.call("save", json!({"title": ""})).await)[0].starts_with("/title: Is required")
    );
}

#[wasm_bindgen_test]
async fn controlled_inputs_over_one_value_all_keep_theirs() {
    let page = show(echo(start::<Note>()), |_, model| {
        html! {
            <>
                <input name="title" value={model.get("title")} oninput={model.store("title")} />
                <input name="body" value={model.get("body")} onchange={model.store("body")} />
            </>
        }
    })
    .await;
    let sent = json!({"title": "Ada", "body": "King"});
    assert_eq!(saved(&page, sent.clone()).await, sent);
}

values!(Place { country: String, region: Option<String> });

#[wasm_bindgen_test]
async fn a_field_that_another_clears_is_filled_in_either_order() {
    for is_reversed in [false, true] {
        let page = show(echo(start::<Place>()), move |_, model| {
            let oninput = model.on(|place, country| *place = json!({"country": country}));
            let mut inputs = [
                html!(<input name="country" value={model.get("country")} {oninput} />),
                html!(<input name="region" value={model.get("region")} oninput={model.store("region")} />),
            ];
            inputs.rotate_left(is_reversed.into());
            inputs.into_iter().collect()
        }).await;
        let sent = json!({"country": "fr", "region": "alsace"});
        assert_eq!(saved(&page, sent.clone()).await, sent);
    }
}

#[wasm_bindgen_test]
async fn options_that_follow_another_field_can_be_chosen_in_one_call() {
    let page = show(echo(start::<Place>()), |_, model| {
        let regions = if model.get("country") == "fr" { ["alsace", "corsica"] } else { ["bavaria", "hesse"] };
        html! {
            <>
                <select name="country" onchange={model.store("country")}>{ options(&["de", "fr"]) }</select>
                <select name="region">{ options(&regions) }</select>
            </>
        }
    }).await;
    page.fill("[name=region]", "hesse").await;
    assert_eq!(
        issues(page.call("save", json!({"country": "fr", "region": "hesse"})).await),
        [r#"/region: Must be one of the form's options: "alsace", "corsica"."#]
    );
    assert_eq!([page.value("[name=country]"), page.value("[name=region]")], ["de", "hesse"]);
    let sent = json!({"country": "fr", "region": "corsica"});
    assert_eq!(saved(&page, sent.clone()).await, sent);
    assert_eq!(page.tool("save").await.input_schema["properties"]["region"].get("enum"), None);
}

#[wasm_bindgen_test]
async fn options_that_arrive_a_moment_later_are_waited_for() {
    let gate = Gate::new();
    let fetch = gate.clone();
    let page = show(echo(start::<Place>()), move |_, model| {
        let (fetch, store) = (fetch.clone(), model.store::<Event>("country"));
        let onchange = move |event| {
            let (fetch, store) = (fetch.clone(), store.clone());
            yew::platform::spawn_local(async move {
                fetch.pass().await;
                store.emit(event);
            });
        };
        let regions: &[_] = if model.get("country").is_empty() { &[] } else { &["alsace", "corsica"] };
        html!(<><input name="country" {onchange} /><select name="region">{ options(regions) }</select></>)
    }).await;
    let call = page.start("save", json!({"country": "fr", "region": "corsica"})).await;
    gate.open();
    assert_eq!(call.outcome().await.unwrap().to_value()["region"], "corsica");
}

#[wasm_bindgen_test]
async fn a_value_that_the_page_changes_is_refused_and_taken_back() {
    values!(Values { count: u8 });
    let page = show(echo(start::<Values>()), |_, model| {
        let oninput = model.on(|value, text| value["count"] = text.min("5".into()).into());
        html!(<input name="count" type="number" value={model.get("count")} {oninput} />)
    })
    .await;
    page.fill("input", "2").await;
    assert_eq!(
        issues(page.call("save", json!({"count": 9})).await),
        [r#"/count: The form did not take this value, and showed "5"."#]
    );
    assert_eq!(submitted(&page).await, json!({"count": 2}));
}

#[wasm_bindgen_test]
async fn checks_that_follow_clicks_are_clicked() {
    values!(Values { garden: bool, size: String });
    let page = show(echo(start::<Values>()), |_, model| {
        let is_on = model.get("garden") == "on";
        let toggle = model.on(move |value, _| value["garden"] = if is_on { "" } else { "on" }.into());
        let is_large = model.get("size") == "l";
        html! {
            <>
                <input name="garden" type="checkbox" checked={is_on} onclick={toggle} />
                <input name="size" type="radio" value="s" checked={!is_large} onclick={model.store("size")} />
                <input name="size" type="radio" value="l" checked={is_large} onclick={model.store("size")} />
            </>
        }
    }).await;
    for sent in [json!({"garden": true, "size": "l"}), json!({"garden": false, "size": "s"})] {
        assert_eq!(saved(&page, sent.clone()).await, sent);
        assert_eq!(submitted(&page).await, sent);
    }
}

#[wasm_bindgen_test]
async fn a_control_may_respell_a_value_but_not_change_it() {
    values!(Values { color: Option<String>, level: Option<u8>, line: Option<String>, price: Option<f64> });
    let page = show(echo(start::<Values>()), |_, _| html! {
        <>
            <input name="color" type="color" /><input name="level" type="range" max="10" step="5" /><input name="line" />
            <select name="price">{ options(&["1.00", "2.50"]) }</select>
        </>
    }).await;
    let reply = saved(&page, json!({"color": "#FF0000", "level": 10, "price": 2.5})).await;
    assert_eq!(reply, json!({"color": "#ff0000", "level": 10, "line": null, "price": 2.5}));
    for sent in [json!({"color": "no color"}), json!({"level": 7}), json!({"line": "a\nb"})] {
        assert_eq!(issues(page.call("save", sent).await).len(), 1);
    }
    assert_eq!(submitted(&page).await, reply);
}

#[wasm_bindgen_test]
async fn every_kind_of_refusal_leaves_the_form_as_it_was() {
    let page = mount(html!(<Booking />)).await;
    page.fill("[name=pin]", "1234").await;
    page.fill("[name=guests]", "3").await;
    let rest =
        json!({"extras": ["cake"], "cake_text": "Hi", "quiet": true, "contact": {"name": "A"}});
    for (guests, room, issue) in [
        (6, "garden", "/guests: The garden seats four."),
        (8, "hall", "/guests: "),
        (1, "cellar", r#"/room: Must be one of the form's options: "hall", "garden"."#),
    ] {
        let mut sent = rest.clone();
        (sent["guests"], sent["room"]) = (guests.into(), room.into());
        assert!(issues(page.call("book", sent).await)[0].starts_with(issue));
        let shown =
            ["[name=guests]", "select", "[name='contact.name']"].map(|control| page.value(control));
        assert_eq!(shown, ["3", "hall", ""]);
        assert!(page.query("input:checked, textarea").is_none() && page.text("small").is_empty());
    }
}

#[wasm_bindgen_test]
async fn a_handler_that_fails_or_panics_leaves_the_form_as_it_was() {
    ignore_deliberate_panics();
    let form = start().submit(async |note: Note, _| match note.title.as_str() {
        "panic" => panic!("deliberate"),
        "fail" => Err(ToolError::new("Offline.")),
        _ => Ok(note),
    });
    let page = show(form, note).await;
    page.fill("[name=title]", "Mine").await;
    for title in ["fail", "panic"] {
        page.call("save", json!({"title": title})).await.unwrap_err();
        page.until(|| page.value("[name=title]") == "Mine").await;
    }
    assert_eq!(saved(&page, json!({"title": "Next"})).await["title"], "Next");
}

#[wasm_bindgen_test]
async fn many_fields_are_filled_in_order_and_each_is_touched_once() {
    type Values = std::collections::BTreeMap<String, String>;
    let names: Vec<_> = (0..1_000).rev().map(|index| format!("f{index}")).collect();
    let inputs: Html = names.iter().map(|name| html!(<input name={name.clone()} />)).collect();
    let page = show(echo(start::<Values>()), move |_, _| inputs.clone()).await;
    js_now(
        "window.fills = {order: [], reads: 0};
        document.forms[0].addEventListener('input', event => fills.order.push(event.target.name));
        document.forms[0].addEventListener('formdata', () => fills.reads++)",
    );
    let sent = json!(names.iter().map(|name| (name.clone(), name.clone())).collect::<Values>());
    assert_eq!(saved(&page, sent.clone()).await, sent);
    assert_eq!(js_now("return [fills.order, fills.reads < 20]"), json!([names, true]));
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

#[wasm_bindgen_test]
async fn an_emptied_control_clears_a_patch_field_and_never_becomes_a_default() {
    fn fast() -> String {
        "fast".into()
    }
    fn present<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Option<u8>>, D::Error> {
        serde::Deserialize::deserialize(field).map(Some)
    }
    values!(Patch {
        #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
        cost: Option<Option<u8>>,
        #[serde(default = "fast")]
        speed: String,
    });
    let page = show(
        echo(start::<Patch>()),
        |_, _| html!(<><input name="cost" /><input name="speed" /></>),
    )
    .await;
    assert_eq!(
        saved(&page, json!({"cost": 3, "speed": "slow"})).await,
        json!({"cost": 3, "speed": "slow"})
    );
    assert_eq!(saved(&page, json!({"cost": null})).await, json!({"cost": null, "speed": "slow"}));
    let schema = page.tool("save").await.input_schema;
    assert_eq!(schema["properties"]["cost"]["type"], json!(["integer", "null"]));
    assert_eq!(
        issues(page.call("save", json!({"speed": ""})).await),
        [r#"/speed: Cannot be emptied: it would become "fast"."#]
    );
}

#[wasm_bindgen_test]
async fn an_enums_variant_brings_its_own_controls() {
    #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
    #[serde(tag = "by", rename_all = "snake_case")]
    enum Delivery {
        Post { street: String },
        Pickup { shop: u8, note: Option<String> },
    }
    let page = show(echo(start::<Delivery>().partial()), |_, model| html! {
        <>
            <select name="by" onchange={model.store("by")}>{ options(&["post", "pickup"]) }</select>
            if model.get("by") == "pickup" {
                <p><input name="shop" /><input name="note" /></p>
            } else {
                <input name="street" />
            }
        </>
    }).await;
    page.fill("[name=street]", "Mine").await;
    assert_eq!(saved(&page, json!({"by": "post"})).await, json!({"by": "post", "street": "Mine"}));
    issues(page.call("save", json!({"by": "pickup"})).await);
    assert_eq!(page.value("[name=street]"), "Mine");
    let sent = json!({"by": "pickup", "shop": 2, "note": null});
    assert_eq!(saved(&page, sent.clone()).await, sent);
}
