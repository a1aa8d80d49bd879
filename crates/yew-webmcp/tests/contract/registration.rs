use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use yew::{prelude::*, suspense::use_future_with};
use yew_webmcp::{RegistrationError, Tool, ToolStatus, devtools::declared_tools, use_webmcp_tool};

use crate::support::*;

/// The names that should have reached the browser.
fn expect_registered(names: Value) {
    assert_eq!(registrations(), if has_host() { names } else { json!([]) });
}

#[wasm_bindgen_test]
async fn it_follows_mount_enabled_and_unmount() {
    let tool = answering("a", 1);
    let page = mount(html!(<Offers tool={tool.clone()} />)).await;
    assert_eq!(
        (page.tool_names().await, page.text(".status")),
        (vec!["a".into()], shown("Registered").into())
    );
    page.render(html!(<Offers tool={tool.clone().enabled(false)} />)).await;
    assert_eq!((page.tool_names().await, page.text(".status")), (vec![], shown("Disabled").into()));
    page.render(html!(<Offers {tool} />)).await;
    assert_eq!(page.tool_names().await, ["a"]);
    page.unmount().await;
    assert!(page.tools().await.is_empty() && declared_tools().is_empty());
    assert_eq!(js_now("return [seen.warnings, seen.rejections]"), json!([[], []]));
}

#[wasm_bindgen_test]
async fn a_new_closure_does_not_register_again() {
    let page = mount(html!(<Offers tool={answering("a", 1)} />)).await;
    page.render(html!(<Offers tool={answering("a", 2)} />)).await;
    assert_eq!(page.call("a", ()).await.unwrap().to_value(), 2);
    expect_registered(json!(["a"]));
}

#[wasm_bindgen_test]
async fn each_visible_change_registers_again() {
    let base = || Tool::new("a", "First.");
    let choosing = |choice: &str| {
        let schema = json!({"type": "object", "properties": {"c": {"enum": [choice]}}});
        base().input_schema(schema).execute(async |input: Value, _| Ok(input))
    };
    let page = mount(html!(<Offers tool={choosing("x")} />)).await;
    page.render(html!(<Offers tool={choosing("x")} />)).await;
    page.render(html!(<Offers tool={choosing("y")} />)).await;
    assert!(page.call("a", json!({"c": "x"})).await.is_err());
    assert_eq!(page.tool("a").await.input_schema["properties"]["c"]["enum"], json!(["y"]));
    for builder in [
        base(),
        base().title("A"),
        Tool::new("a", "Second."),
        base().read_only().untrusted_content(),
    ] {
        let tool = builder.execute(async |(), _| Ok(()));
        page.render(html!(<Offers tool={tool.clone()} />)).await;
        let (listed, expected) = (page.tool("a").await, tool.info().unwrap());
        assert_eq!(
            (listed.title, listed.description, listed.annotations),
            (expected.title, expected.description, expected.annotations)
        );
    }
    expect_registered(json!(vec!["a"; 6]));
}

#[wasm_bindgen_test]
async fn a_faulty_tool_fails_with_a_typed_reason() {
    let not_an_object = Tool::new("a", "A.").execute(async |_: u8, _| Ok(()));
    for (tool, reason) in [
        (answering("no spaces", 1), RegistrationError::InvalidName),
        (answering("n".repeat(129), 1), RegistrationError::InvalidName),
        (Tool::new("a", "").execute(async |(), _| Ok(())), RegistrationError::EmptyDescription),
        (not_an_object, RegistrationError::Schema(yew_webmcp::SchemaError::NotAnObject)),
    ] {
        let page = mount(html!(<Offers {tool} />)).await;
        let status = ToolStatus::Failed(reason);
        page.until(|| page.text(".status") == shown(&format!("{status:?}"))).await;
        assert_eq!(declared_tools()[0].status, status);
        assert!(page.tools().await.is_empty());
    }
}

#[wasm_bindgen_test]
async fn the_browsers_refusal_is_not_reported_as_success() {
    if host().ends_with("Shim") {
        // It ignores frames, and so has no rule for origins.
        return;
    }
    let (statuses, insecure) =
        (Trace::default(), Tool::new("a", "A.").exposed_to(["http://example.com"]));
    let page = mount(
        html!(<Offers tool={insecure.execute(async |(), _| Ok(()))} statuses={statuses.clone()} />),
    )
    .await;
    assert_eq!(page.text(".status"), shown("Failed(InsecureOrigin)"));
    assert!(!statuses.take().contains(&"Registered".into()));
    assert_eq!(js_now("return seen.rejections"), json!([]));
}

#[wasm_bindgen_test]
async fn unmounting_before_the_browser_answers_is_silent() {
    #[component]
    fn Brief() -> Html {
        let shown = use_state(|| true);
        let hide = shown.setter();
        use_effect_with((), move |()| {
            yew::platform::spawn_local(async move {
                // By microtasks, since the browser answers in a later task. Yew may yield to one too.
                for hops in (1..).take_while(|_| has_host() && registrations() == json!([])) {
                    js(if hops % 50 == 0 { "await new Promise(go => setTimeout(go))" } else { "" })
                        .await;
                }
                hide.set(false);
            });
        });
        html!(if *shown { <Offers tool={answering("brief", 1)} /> })
    }
    let page = mount(Html::default()).await;
    page.render(html!(<Brief />)).await;
    page.until(|| page.query(".status").is_none()).await;
    assert!(page.tools().await.is_empty());
    expect_registered(json!(["brief"]));
    assert_eq!(js_now("return [seen.warnings, seen.rejections]"), json!([[], []]));
}

#[wasm_bindgen_test]
async fn a_component_can_suspend_before_and_after_registering() {
    #[derive(Properties)]
    struct Props {
        round: usize,
        gate: Gate,
    }
    impl PartialEq for Props {
        fn eq(&self, other: &Self) -> bool {
            self.round == other.round
        }
    }
    #[component]
    fn Slow(props: &Props) -> HtmlResult {
        use_webmcp_tool(answering("round", props.round));
        let gate = props.gate.clone();
        use_future_with(props.round, async move |_| gate.pass().await)?;
        Ok(html!(<p id="round">{ props.round }</p>))
    }
    let view =
        |round, gate: &Gate| html!(<Suspense><Slow {round} gate={gate.clone()} /></Suspense>);
    let (first, second) = (Gate::new(), Gate::new());
    let page = mount(view(1, &first)).await;
    assert!(page.tools().await.is_empty());
    first.open();
    page.until(|| page.query("#round").is_some()).await;
    page.render(view(2, &second)).await;
    let waiting = page.start("round", ()).await;
    second.open();
    assert_eq!(waiting.outcome().await.unwrap().to_value(), 2);
    expect_registered(json!(["round"]));
}
