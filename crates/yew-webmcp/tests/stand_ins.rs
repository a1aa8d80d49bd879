//! Browsers that are older or newer than the Chromium that these tests run in.
#![cfg(target_arch = "wasm32")]

mod support;

use serde_json::{Value, json};
use support::*;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;
use yew_webmcp::{Tool, WaitForTools, use_webmcp_tool};
use yew_webmcp_testing::Page;

fn install(old: bool) {
    js_now(&format!("const old = {old}; {}", include_str!("support/stand_in.js")));
}

async fn page_with(old: bool, content: Html) -> Page {
    let page = Page::mount(Html::default()).await;
    install(old);
    page.render(content).await;
    page
}

#[wasm_bindgen_test]
async fn an_old_host_throws_and_a_refused_registration_is_never_aborted() {
    let insecure =
        Tool::new("a", "A.").exposed_to(["http://example.com"]).execute(async |(), _| Ok(()));
    let page = page_with(true, html!(<Offers tool={insecure} />)).await;
    assert_eq!(page.text(".status"), "Failed(InsecureOrigin)");
    js_now(
        "document.modelContext.registerTool({name: 'a', description: 'The script.'}, new AbortController())",
    );
    page.unmount().await;
    assert_eq!(page.tool_names().await, ["a"]);
}

#[wasm_bindgen_test]
async fn an_old_host_gets_the_result_of_a_tool_that_removes_itself() {
    #[component]
    fn Account() -> Html {
        let signed_in = use_state(|| true);
        let setter = signed_in.setter();
        use_webmcp_tool(Tool::new("log_out", "Logs out.").enabled(*signed_in).execute(
            async move |(), _| {
                setter.set(false);
                Ok("bye")
            },
        ));
        Html::default()
    }
    let page = page_with(true, html!(<Account />)).await;
    assert_eq!(
        *page.tool("log_out").await.input_schema,
        json!({"type": "object", "properties": {}})
    );
    assert_eq!(page.call("log_out", ()).await.unwrap().as_str(), "bye");
    assert!(page.tools().await.is_empty());
}

#[wasm_bindgen_test]
async fn nothing_that_a_host_sends_causes_a_panic() {
    let tool = Tool::new("echo", "Echoes.")
        .input_schema(json!({}))
        .execute(async |input: Value, _| Ok(input));
    let _page = page_with(false, html!(<Offers {tool} />)).await;
    let replies = js(r#"
        const cyclic = {}; cyclic.self = cyclic;
        let deep = {}; for (let i = 0; i < 100000; i++) deep = {deep};
        const inputs = [null, 1, "text", [], () => {}, {a: 1n}, cyclic, deep, {a: "\ud800"}, {a: "x".repeat(17 << 20)}];
        const call = (...parameters) => document.modelContext.execute("echo", ...parameters);
        return [
            (await Promise.all(inputs.map(input => call(input, null)))).map(reply => reply.issues.length),
            await call(), await call({}, {signal: 1}), await call({}, {signal: {}}),
            await call({}, {signal: AbortSignal.abort(7)}).catch(error => error.name),
        ]"#).await;
    assert_eq!(replies, json!([vec![1; 10], {}, {}, {}, "AbortError"]));
}

#[wasm_bindgen_test]
async fn a_new_host_gets_an_output_schema_only_on_request() {
    let counted =
        Tool::new("counted", "Counts.").derive_output_schema().execute(async |(), _| Ok(1u64));
    let page = page_with(
        false,
        html!(<><Offers tool={counted} /><Offers tool={answering("plain", 1)} /></>),
    )
    .await;
    let members = json!({"error": {"type": "string"}, "isError": {"type": "boolean"}});
    let error = json!({"type": "object", "properties": members, "required": ["error"]});
    assert_eq!(
        *page.tool("counted").await.output_schema,
        json!({"anyOf": [{"type": "integer", "minimum": 0}, error]})
    );
    assert!(page.tool("plain").await.output_schema.is_null());
    assert!(!page.tool("plain").await.is_in_other_frame());
}

#[wasm_bindgen_test]
async fn a_new_hosts_consumers_wait_until_the_tools_are_there() {
    js_now("window.ready = false; addEventListener('webmcp-ready', () => ready = true)");
    let page = page_with(false, html!(<WaitForTools />)).await;
    assert_eq!(js_now("return document.modelContext.waits.at(-1)"), "pending");
    page.render(html!(<Offers tool={answering("a", 1)} />)).await;
    page.until(|| {
        js_now(
            "return ready && document.modelContext.waits.slice(-2).every(listed => listed == 'a')",
        ) == true
    })
    .await;
}

#[wasm_bindgen_test]
async fn a_late_host_is_noticed_by_one_timer_and_nothing_is_installed() {
    js_now("delete document.modelContext");
    let page =
        Page::mount(html!(for name in ["a", "b", "c"] { <Offers tool={answering(name, 1)} /> }))
            .await;
    assert_eq!(
        (page.text(".status"), js_now("return 'modelContext' in document")),
        ("Unsupported".into(), json!(false))
    );
    js_now(
        "window.looks = []; Object.defineProperty(document, 'modelContext', {configurable: true, get: () => void looks.push(Date.now())})",
    );
    page.until(|| js_now("return looks.length >= 3") == true).await;
    assert_eq!(
        js_now("return looks[2] - looks[0] >= 50"),
        true,
        "three timers would look at the same moment"
    );
    js_now("delete document.modelContext");
    install(false);
    page.until(|| page.text(".status") == "Registered").await;
    assert_eq!(page.tool_names().await, ["a", "b", "c"]);
}

#[wasm_bindgen_test]
async fn no_host_can_harm_the_app() {
    #[component]
    fn Counter() -> Html {
        let count = use_state(|| 0);
        let (state, client) =
            (count.clone(), yew_webmcp::use_webmcp_client(yew_webmcp::Client::new()));
        yew_webmcp::use_webmcp_activity(drop);
        use_webmcp_tool(answering("count", *count));
        html!(<button onclick={move |_| state.set(*state + 1)}>{ client.tools().len() }</button>)
    }
    js_now(
        "window.problems = []; onerror = onunhandledrejection = problem => problems.push(String(problem.reason ?? problem))",
    );
    let helpers = "const fail = () => { throw null }, never = () => new Promise(() => {}), registerTool = () => {};
        const throwing = new Proxy({}, {get: fail, getPrototypeOf: fail});";
    for host in [
        "7",
        "{}",
        "throwing",
        "{registerTool: 1}",
        "Object.freeze({registerTool})",
        "{registerTool: never}",
        "{registerTool: tool => tool.execute({}, throwing)}",
        "{registerTool, addEventListener: fail, getTools: fail, executeTool: fail, waitForToolsUntil: fail}",
        "{registerTool, get addEventListener() { fail() }, get getTools() { fail() }}",
        "{registerTool, getTools: () => [null, 1, throwing], executeTool: fail}",
        "{registerTool, getTools: () => new Proxy([], {get: (_, key) => key == 'then' ? undefined : fail()}), executeTool: fail}",
        "{registerTool, getTools: () => [{name: 'count'}], executeTool: () => Promise.reject(throwing)}",
        "{registerTool, getTools: () => 'none', executeTool: never, addEventListener: (_, listener) => listener(throwing)}",
    ] {
        let page = Page::mount(Html::default()).await;
        js_now(&format!(
            "{helpers} Object.defineProperty(document, 'modelContext', {{value: {host}, configurable: true}})"
        ));
        page.render(html!(<Counter />)).await;
        page.click("button").await;
        assert_eq!(page.call("count", ()).await.unwrap().to_value(), 1, "{host}");
        page.until(|| page.text("button") == "1").await;
    }
    for refusal in ["fail", "() => Promise.reject(throwing)", "() => ({ get then() { fail() } })"] {
        let page = Page::mount(Html::default()).await;
        js_now(&format!(
            "{helpers} Object.defineProperty(document, 'modelContext', {{value: {{registerTool: {refusal}}}}})"
        ));
        page.render(html!(<Offers tool={answering("a", 1)} />)).await;
        assert!(page.text(".status").starts_with("Failed"), "{refusal}");
    }
    assert_eq!(js_now("delete document.modelContext; return problems"), json!([]));
}

#[wasm_bindgen_test]
async fn the_client_knows_what_each_of_the_specs_errors_proves() {
    let page = page_with(false, Html::default()).await;
    for (name, kind) in [
        ("NotFoundError", json!("gone")),
        ("DataError", json!("invalid_arguments")),
        ("OperationError", Value::Null),
        ("UnknownError", json!("unavailable")),
    ] {
        js_now(&format!(
            "const execute = () => Promise.reject(new DOMException('', '{name}'));
             document.modelContext.registerTool({{name: '{name}', execute}}, new AbortController())"
        ));
        let error = page.call(name, ()).await.unwrap_err().to_tool_error();
        assert_eq!(serde_json::to_value(&error).unwrap()["errorKind"], kind);
        assert_eq!(
            error.message().contains("nothing was done"),
            matches!(name, "NotFoundError" | "DataError")
        );
    }
}
