//! The Rust contestants, driven from `js/page.js`.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use bench::workloads::{self, Rows};
use schemars::JsonSchema;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use yew::{AppHandle, prelude::*};
use yew_webmcp::{
    Client, Form, Tool, settled, use_webmcp_form, use_webmcp_interceptor, use_webmcp_tool,
    use_webmcp_tools,
};
use yew_webmcp_assistant::Assistant;
use yew_webmcp_inspector::Inspector;

const TOOLS_PER_GROUP: usize = 10;

thread_local! {
    static RENDERS: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Properties, PartialEq)]
struct Props {
    kind: AttrValue,
    names: std::rc::Rc<[AttrValue]>,
    round: u32,
}

fn echo(name: &AttrValue, round: u32) -> Tool {
    Tool::new(name.clone(), "Echoes.").execute(async move |rows: Rows, _| {
        std::hint::black_box(round);
        Ok(rows)
    })
}

#[hook]
fn use_peer_tool(name: AttrValue) {
    use_effect_with(name, |name| {
        let tool = webmcp::Tool::new(name.as_str()).description("Echoes.");
        let handle =
            tool.register_typed(async |rows: Rows| Ok::<_, !>(webmcp::ToolResult::json(&rows)));
        move || drop(handle)
    });
}

/// A component that calls `$hook` for each of its ten names.
macro_rules! group {
    ($component:ident, $hook:ident, $argument:expr) => {
        group!($component, $hook, $argument, 0 1 2 3 4 5 6 7 8 9);
    };
    ($component:ident, $hook:ident, $argument:expr, $($index:literal)*) => {
        #[component]
        fn $component(props: &Props) -> Html {
            let argument: fn(&AttrValue, u32) -> _ = $argument;
            $($hook(argument(&props.names[$index], props.round));)*
            view(props)
        }
    };
}

group!(Ours, use_webmcp_tool, echo);
group!(Peer, use_peer_tool, |name, _| name.clone());

#[component]
fn Bare(props: &Props) -> Html {
    view(props)
}

fn view(props: &Props) -> Html {
    RENDERS.set(RENDERS.get() + 1);
    html!(<p>{ props.round }</p>)
}

#[component]
fn List(props: &Props) -> Html {
    use_webmcp_tools(props.names.iter().map(|name| echo(name, props.round)).collect());
    view(props)
}

#[component]
fn Shapes() -> Html {
    use_webmcp_tool(workloads::shapes_tool());
    Html::default()
}

#[derive(Deserialize, JsonSchema)]
struct Answers {
    answers: BTreeMap<String, u32>,
}

#[component]
fn Survey(props: &Props) -> Html {
    let form = use_webmcp_form(
        Form::new(Tool::new("survey", "Answers."))
            .submit(async |input: Answers, _| Ok(input.answers.len())),
    );
    html!(<form ref={form.node_ref()}>for name in props.names.iter() { <input name={format!("answers.{name}")} /> }</form>)
}

#[component]
fn Intercepted(props: &Props) -> Html {
    use_webmcp_interceptor(async |_, next| next.run().await);
    use_webmcp_interceptor(async |call, next| {
        std::hint::black_box(call.tool_name());
        next.run().await
    });
    use_webmcp_interceptor(async |_, next| {
        next.run().await.inspect(|reply| _ = std::hint::black_box(reply))
    });
    view(props)
}

#[derive(Deserialize, JsonSchema)]
struct Assign {
    assignee: String,
}

#[component]
fn Choosing(props: &Props) -> Html {
    let tool = Tool::new("assign", "Assigns.")
        .choices("assignee", props.names.iter().map(AttrValue::as_str));
    use_webmcp_tool(tool.execute(async |input: Assign, _| Ok(input.assignee)));
    view(props)
}

#[component]
fn Root(props: &Props) -> Html {
    let group = |names: &[AttrValue]| {
        let props = Props { names: names.into(), ..props.clone() };
        match props.kind.as_str() {
            "ours" => html!(<Ours ..props />),
            "peer" => html!(<Peer ..props />),
            _ => html!(<Bare ..props />),
        }
    };
    match props.kind.as_str() {
        "list" => html!(<List ..props.clone() />),
        "shapes" => html!(<Shapes />),
        "survey" => html!(<Survey ..props.clone() />),
        "interceptors" => html!(<Intercepted ..props.clone() />),
        "choices" => html!(<Choosing ..props.clone() />),
        "assistant" => html!(<Assistant endpoint="/chat" model="any" />),
        "inspector" => html!(<Inspector />),
        _ => props.names.chunks(TOOLS_PER_GROUP).map(group).collect(),
    }
}

#[wasm_bindgen]
pub struct App(RefCell<Option<(AppHandle<Root>, Props)>>);

#[wasm_bindgen]
impl App {
    pub async fn mount(root: web_sys::Element, kind: String, names: Vec<String>) -> Self {
        let props = Props {
            kind: kind.into(),
            names: names.into_iter().map(Into::into).collect(),
            round: 0,
        };
        let app = yew::Renderer::<Root>::with_root_and_props(root, props.clone()).render();
        settled().await;
        Self(RefCell::new(Some((app, props))))
    }

    pub async fn rerender(&self) {
        if let Some((app, props)) = &mut *self.0.borrow_mut() {
            props.round += 1;
            app.update(props.clone());
        }
        settled().await;
    }

    pub async fn unmount(&self) {
        if let Some((app, _)) = self.0.take() {
            app.destroy();
        }
        settled().await;
    }
}

#[wasm_bindgen]
pub fn renders() -> u32 {
    RENDERS.get()
}

#[wasm_bindgen]
pub fn limit_listed_tools(max_tools: usize) {
    yew_webmcp::limit_listed_tools(max_tools);
}

#[wasm_bindgen]
pub fn shapes() -> Vec<String> {
    workloads::SHAPES.map(String::from).to_vec()
}

#[wasm_bindgen]
pub fn shape(name: &str, count: usize) -> String {
    workloads::shape(name, count).to_string()
}

/// Lists the tools through the client, and calls the first.
#[wasm_bindgen]
pub async fn list_and_call() -> bool {
    let tools = Client::new().tools().await.unwrap_or_default();
    Client::new().call(&tools[0], workloads::rows(1)).await.is_ok()
}

fn main() {}
