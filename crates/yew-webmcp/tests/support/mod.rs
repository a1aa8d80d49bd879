//! What the component tests share. `cargo xtask` names each run's WebMCP host in the user agent.
#![allow(dead_code, reason = "each suite uses a part")]

pub mod booking;

use std::{cell::RefCell, rc::Rc};

use futures_channel::oneshot;
use futures_util::{
    FutureExt,
    future::{Shared, join_all},
};
use js_sys::{Function, JSON, Promise};
use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;
use yew_webmcp::{Client, Outcome, Tool, ToolStatus, devtools::declared_tools, use_webmcp_tool};
use yew_webmcp_testing::Page;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

pub fn host() -> String {
    let agent = js_now("return navigator.userAgent");
    agent
        .as_str()
        .and_then(|agent| agent.split_once("host="))
        .expect("run this through `cargo xtask test`")
        .1
        .into()
}

pub fn has_host() -> bool {
    host() != "Absent"
}

/// `status` where there is WebMCP, as [`Offers`] prints it.
pub fn shown(status: &str) -> &str {
    if has_host() { status } else { "Unsupported" }
}

/// Runs the body of a JavaScript function.
pub fn js_now(body: &str) -> Value {
    to_value(&Function::new_no_args(body).call0(&JsValue::UNDEFINED).unwrap())
}

/// Runs the body of an async JavaScript function.
pub async fn js(body: &str) -> Value {
    let promise = Function::new_no_args(&format!("return (async () => {{ {body} }})()"))
        .call0(&JsValue::UNDEFINED);
    to_value(&JsFuture::from(Promise::from(promise.unwrap())).await.unwrap())
}

fn to_value(value: &JsValue) -> Value {
    JSON::stringify(value)
        .unwrap()
        .as_string()
        .map_or(Value::Null, |json| serde_json::from_str(&json).unwrap())
}

/// Mounts `content` with this run's host. Afterwards `seen` counts what reached the browser.
pub async fn mount(content: Html) -> Page {
    let (host, spy) = (host(), include_str!("spy.js"));
    drop(Page::mount(Html::default()).await);
    match host.trim_start_matches("Late") {
        "Shim" | "BareShim" => install_shim(host == "BareShim"),
        script @ ("Polyfill" | "Global" | "W3c") => drop(
            js(&format!(
                "window.loaded ??= [(0, eval)(await (await fetch('/target/{script}.js')).text())]"
            ))
            .await,
        ),
        _ => {}
    }
    if host == "Global" {
        // It works off each earlier change on a timer, and answers no registration until then.
        js("const probe = new AbortController();
            await document.modelContext.registerTool({name: 'probe', description: 'Probes.', execute() {}}, probe);
            probe.abort()").await;
    }
    if host != "LatePolyfill" {
        js_now(spy);
        assert_eq!(
            js_now("return !!document.modelContext"),
            has_host(),
            "this browser should be the host {host}"
        );
        return Page::mount(content).await;
    }
    js_now("WebMCPPolyfill.cleanupWebMCPPolyfill()");
    let page = Page::mount(content).await;
    js_now(&format!("WebMCPPolyfill.initializeWebMCPPolyfill(); {spy}"));
    page.until(|| declared_tools().iter().all(|tool| tool.status != ToolStatus::Unsupported)).await;
    page
}

/// Replaces the host with a new stand-in for ChatGPT's shim. `shim` is then its agent.
pub fn install_shim(bare: bool) {
    js_now(&format!("const bare = {bare}; {}", include_str!("shim.js")));
}

/// Defines `agent(name, input)`, which gives the text that an agent outside the library gets, and
/// `listed()`, which gives the names in the host's own list.
pub fn with_agent(body: &str) -> String {
    format!("{} {body}", include_str!("agent.js"))
}

/// The names given to `registerTool` since the mount.
pub fn registrations() -> Value {
    js_now("return seen.registered")
}

/// Makes all the calls in one tick.
pub async fn parallel(page: &Page, calls: &[(&str, impl Serialize)]) -> Vec<Outcome> {
    let tools = page.tools().await;
    let find = |name| tools.iter().find(|tool| tool.name == name).unwrap();
    join_all(
        calls
            .iter()
            .map(|(name, arguments)| Client::new().call(find(*name), arguments))
            .collect::<Vec<_>>(),
    )
    .await
}

/// Keeps the test runner from hearing of panics that say "deliberate".
pub fn ignore_deliberate_panics() {
    // Wasm never unwinds, so this stays true after a panic, and the hook is then in place.
    if std::thread::panicking() {
        return;
    }
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.payload_as_str() != Some("deliberate") {
            hook(panic);
        }
    }));
}

/// Takes longer than the 16 ms after which Yew's scheduler yields.
pub fn render_slowly() {
    let end = js_sys::Date::now() + 20.0;
    while js_sys::Date::now() < end {}
}

pub fn answering(name: impl Into<AttrValue>, answer: impl Serialize + Clone + 'static) -> Tool {
    Tool::new(name, "Answers.").execute(async move |(), _| Ok(answer.clone()))
}

/// Holds handlers up until the test opens it.
#[derive(Clone)]
pub struct Gate(Rc<RefCell<Option<oneshot::Sender<()>>>>, Shared<oneshot::Receiver<()>>);

impl Gate {
    pub fn new() -> Self {
        let (sender, receiver) = oneshot::channel();
        Self(Rc::new(RefCell::new(Some(sender))), receiver.shared())
    }

    pub fn open(&self) {
        self.0.take();
    }

    pub async fn pass(&self) {
        let _ = self.1.clone().await;
    }
}

/// What happened, in order.
#[derive(Clone, Default, PartialEq)]
pub struct Trace(Rc<RefCell<Vec<String>>>);

impl Trace {
    pub fn note(&self, what: impl ToString) {
        self.0.borrow_mut().push(what.to_string());
    }

    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }
}

#[derive(Properties, PartialEq)]
pub struct OffersProps {
    pub tool: Tool,
    #[prop_or_default]
    pub id: Option<AttrValue>,
    /// Gets each status that is rendered.
    #[prop_or_default]
    pub statuses: Trace,
}

#[component]
pub fn Offers(props: &OffersProps) -> Html {
    let tool = use_webmcp_tool(props.tool.clone());
    props.statuses.note(format!("{:?}", tool.status()));
    html! {
        <div id={&props.id}>
            <p class="status">{ format!("{:?}", tool.status()) }</p>
            <p class="running">{ tool.running() }</p>
            <p class="outcome">{ tool.last_outcome().map(|outcome| format!("{:?}", outcome.map(|reply| reply.to_value()))) }</p>
        </div>
    }
}
