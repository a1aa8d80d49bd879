//! A mounted component, and its tools as an agent finds them.

use std::{
    cell::{Cell, RefCell},
    fmt,
    rc::Rc,
};

use futures_util::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use serde::Serialize;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, EventInit, HtmlElement, Window};
use yew::{AppHandle, prelude::*};
use yew_webmcp::{
    Client, Outcome, PendingCall, ToolInfo, ToolStatus,
    devtools::{self, Event as ToolEvent, declared_forms, declared_tools, lint_list},
    settled,
};

const PATIENCE_MS: u32 = 15_000;

thread_local! {
    /// Kept here because a failed wasm test runs no destructors, so the next one has to clean up.
    static MOUNTED: RefCell<Option<Mounted>> = const { RefCell::new(None) };
}

struct Mounted {
    app: AppHandle<Root>,
    root: Element,
    address: String,
}

#[derive(Properties, PartialEq)]
struct RootProps {
    content: Html,
}

#[component]
fn Root(props: &RootProps) -> Html {
    props.content.clone()
}

/// The page of one wasm-bindgen-test. Each step returns once Yew has rendered and the tool list is
/// current, so tests need no sleeps. A step that fails says which tools were there.
///
/// There is one page at a time: mounting removes the last one, and restores the address.
///
/// ```no_run
/// # use yew::prelude::*;
/// # #[component] fn Counter() -> Html { Html::default() }
/// use serde_json::json;
/// use yew_webmcp_testing::Page;
///
/// async fn adding_shows_on_the_page() {
///     let page = Page::mount(html!(<Counter />)).await;
///     page.call("add", json!({"amount": 2})).await.unwrap();
///     assert_eq!(page.text("p"), "2");
/// }
/// ```
#[derive(Debug)]
pub struct Page {
    root: Element,
}

/// A call that has reached its tool. [`Page::start`] makes one.
#[must_use = "dropping this cancels the call"]
pub struct StartedCall {
    tool: ToolInfo,
    call: PendingCall,
    ended: Rc<Cell<bool>>,
    _observer: devtools::Observer,
}

impl fmt::Debug for StartedCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("StartedCall")
            .field("tool", &self.tool.name)
            .field("ended", &self.ended.get())
            .finish_non_exhaustive()
    }
}

fn window() -> Window {
    web_sys::window()
        .expect("a `Page` needs a browser: add `wasm_bindgen_test_configure!(run_in_browser)`")
}

/// Lets everything that is ready to run do so.
async fn idle() {
    settled().await;
    TimeoutFuture::new(0).await;
    settled().await;
}

/// Panics with `problem` and the state of every tool.
#[track_caller]
fn fail(problem: &str) -> ! {
    let describe = |tool: &devtools::DeclaredTool| match &tool.status {
        ToolStatus::Failed(reason) => format!("\n- {}: failed, because {reason}", tool.info.name),
        ToolStatus::Disabled => format!("\n- {}: disabled", tool.info.name),
        _ => format!("\n- {}", tool.info.name),
    };
    let tools: String = declared_tools().iter().map(describe).collect();
    panic!("{problem}. The page's tools:{}", if tools.is_empty() { " none" } else { &tools })
}

async fn until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = js_sys::Date::now() + f64::from(PATIENCE_MS);
    while !condition() {
        if js_sys::Date::now() > deadline {
            fail(&format!("gave up waiting until {what}"));
        }
        idle().await;
    }
    settled().await;
}

async fn outcome(tool: &ToolInfo, call: PendingCall) -> Outcome {
    match select(call, TimeoutFuture::new(PATIENCE_MS)).await {
        Either::Left((outcome, _)) => outcome,
        Either::Right(_) => fail(&format!("the call of `{}` did not end", tool.name)),
    }
}

fn remove_mounted() {
    if let Some(Mounted { app, root, address }) = MOUNTED.take() {
        app.destroy();
        root.remove();
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address)));
    }
}

impl Page {
    /// Mounts `content` in a new element.
    pub async fn mount(content: Html) -> Self {
        remove_mounted();
        settled().await;
        let document = window().document().expect("a window has a document");
        let root = document.create_element("div").expect("`div` is a valid name");
        document
            .body()
            .expect("the test page has a body")
            .append_child(&root)
            .expect("a body takes a `div`");
        // Yew would otherwise replace the test runner's panic hook, which reports failures.
        // After a failed test the hook can no longer be touched, but by then this has run.
        if !std::thread::panicking() {
            yew::set_custom_panic_hook(std::panic::take_hook());
        }
        let address = window().location().href().unwrap_or_default();
        let app = yew::Renderer::<Root>::with_root_and_props(root.clone(), RootProps { content })
            .render();
        MOUNTED.set(Some(Mounted { app, root: root.clone(), address }));
        idle().await;
        Self { root }
    }

    /// Renders `content` in place of what is there, as a parent would with new props.
    pub async fn render(&self, content: Html) {
        let mut mounted = MOUNTED
            .take()
            .filter(|mounted| mounted.root == self.root)
            .expect("a later `Page` has replaced this one");
        mounted.app.update(RootProps { content });
        MOUNTED.set(Some(mounted));
        settled().await;
    }

    /// Unmounts the content. Dropping the page does so too, without waiting.
    pub async fn unmount(&self) {
        self.render(Html::default()).await;
    }

    /// The tools that an agent would find, by name.
    pub async fn tools(&self) -> Vec<ToolInfo> {
        Client::new()
            .tools()
            .await
            .unwrap_or_else(|error| fail(&format!("the tools cannot be listed: {error}")))
    }

    /// Those tools' names.
    pub async fn tool_names(&self) -> Vec<String> {
        self.tools().await.iter().map(|tool| tool.name.to_string()).collect()
    }

    /// The tool with this name. Panics if an agent would not find it.
    pub async fn tool(&self, name: &str) -> ToolInfo {
        let found = self.tools().await.into_iter().find(|tool| tool.name == name);
        found.unwrap_or_else(|| fail(&format!("no tool `{name}` is offered")))
    }

    /// Calls a tool as an agent would, with JSON or typed arguments.
    pub async fn call(&self, name: &str, arguments: impl Serialize) -> Outcome {
        let tool = self.tool(name).await;
        outcome(&tool, Client::new().call(&tool, arguments)).await
    }

    /// Starts a call of one of the app's tools, and returns once it is running or queued.
    pub async fn start(&self, name: &str, arguments: impl Serialize) -> StartedCall {
        let tool = self.tool(name).await;
        let (id, ended) = (Rc::new(Cell::new(None)), Rc::new(Cell::new(false)));
        let (name, seen_id, seen_end) = (tool.name.clone(), id.clone(), ended.clone());
        let _observer = devtools::observe(move |event| match event {
            ToolEvent::CallArrived { id, tool, .. } if *tool == name && seen_id.get().is_none() => {
                seen_id.set(Some(*id))
            }
            ToolEvent::CallEnded { id, .. } if seen_id.get() == Some(*id) => seen_end.set(true),
            _ => {}
        });
        let call = Client::new().call(&tool, arguments);
        until("the call arrives", || id.get().is_some()).await;
        idle().await;
        StartedCall { tool, call, ended, _observer }
    }

    /// Panics unless every tool that the page declares is free of lints.
    #[track_caller]
    pub fn assert_lint_free(&self) {
        crate::assert_no_lints(
            &declared_tools().into_iter().map(|tool| tool.info).collect::<Vec<_>>(),
        );
    }

    /// Panics unless every host would take the tools that the page offers now as one list: there
    /// are not too many or too large ones, and no two names that a model API would take for one.
    #[track_caller]
    pub fn assert_list_lint_free(&self) {
        let offered = declared_tools()
            .into_iter()
            .filter(|tool| !matches!(tool.status, ToolStatus::Disabled | ToolStatus::Failed(_)));
        let forms = declared_forms().into_iter().map(|form| form.info);
        let tools: Vec<_> = offered.map(|tool| tool.info).chain(forms).collect();
        let report: String = lint_list(&tools).iter().map(|lint| format!("\n- {lint}")).collect();
        assert!(report.is_empty(), "the page's list of tools has lints:{report}");
    }

    /// Waits until `condition` holds, for work that the app does on its own, such as a fetch.
    pub async fn until(&self, condition: impl FnMut() -> bool) {
        until("the condition holds", condition).await;
    }

    /// The first element that matches a CSS selector, if any.
    pub fn query(&self, selector: &str) -> Option<Element> {
        self.root.query_selector(selector).expect("the selector is valid CSS")
    }

    /// The text of the first element that matches. Panics if none does.
    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.element(selector).text_content().unwrap_or_default()
    }

    /// The value of the first control that matches. Panics if none does.
    #[track_caller]
    pub fn value(&self, selector: &str) -> String {
        js_sys::Reflect::get(&self.element(selector), &"value".into())
            .ok()
            .and_then(|value| value.as_string())
            .unwrap_or_default()
    }

    /// Clicks the first element that matches, as the person.
    pub async fn click(&self, selector: &str) {
        self.element(selector).unchecked_into::<HtmlElement>().click();
        idle().await;
    }

    /// Types `text` into the first control that matches, in place of its value.
    pub async fn fill(&self, selector: &str, text: &str) {
        let (control, init) = (self.element(selector), EventInit::new());
        init.set_bubbles(true);
        let _ = js_sys::Reflect::set(&control, &"value".into(), &text.into());
        for event in
            ["input", "change"].iter().flat_map(|kind| Event::new_with_event_init_dict(kind, &init))
        {
            let _ = control.dispatch_event(&event);
        }
        idle().await;
    }

    #[track_caller]
    fn element(&self, selector: &str) -> Element {
        match self.query(selector) {
            Some(element) => element,
            None => fail(&format!("nothing matches `{selector}` in {}", self.root.inner_html())),
        }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        if MOUNTED.with_borrow(|mounted| {
            mounted.as_ref().is_some_and(|mounted| mounted.root == self.root)
        }) {
            remove_mounted();
        }
    }
}

impl StartedCall {
    /// Waits for the call to end.
    pub async fn outcome(self) -> Outcome {
        outcome(&self.tool, self.call).await
    }

    /// Cancels the call as an agent would, and returns once the tool has heard of it and rolled back.
    pub async fn cancel(self) {
        let heard = Rc::new(Cell::new(false));
        let (name, hear) = (self.tool.name.clone(), heard.clone());
        let _watch = Client::new().watch_activity(move |activity| {
            hear.set(hear.get() || activity == yew_webmcp::Activity::Cancelled(name.clone()));
        });
        self.call.canceller().cancel();
        // Without WebMCP the tool hears at once. A browser takes a trip through another process.
        let direct = declared_tools().iter().any(|tool| tool.status == ToolStatus::Unsupported);
        until("the tool hears of the cancellation", || direct || heard.get() || self.ended.get())
            .await;
        idle().await;
    }
}
