//! The WebMCP host: a browser's own API, or a polyfill. Every difference between hosts is here.
//!
//! Older hosts throw where newer ones reject, return no promise, pass no signal, start calls from
//! inside `executeTool`, want input as a JSON string, and drop the result of a tool that was
//! unregistered during its call.

mod bindings;
mod consumer;
mod incoming;

use implicit_clone::unsync::IString;
use js_sys::{Array, JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Event, EventTarget};
use yew_webmcp_schema::InputSchema;

use bindings::{Bindable, ModelContext, Resolved, get, get_text, object, set};
pub(crate) use consumer::Entry;
pub use incoming::respond_to_form;

use crate::{Annotations, RegistrationError, tool::Definition};

/// Tells the script in `index.html` that the first tools are registered.
const READY_EVENT: &str = "webmcp-ready";

#[derive(Clone, PartialEq)]
pub(crate) struct Host(ModelContext);

/// Whether there is a page, as opposed to a server or a native test.
pub(crate) fn in_browser() -> bool {
    thread_local!(static HAS_DOCUMENT: bool = global("document").is_object());
    cfg!(all(target_arch = "wasm32", target_os = "unknown")) && HAS_DOCUMENT.with(|has| *has)
}

pub(crate) fn origin() -> String {
    if in_browser() { get_text(&js_sys::global(), "origin") } else { String::new() }
}

pub(crate) fn announce_ready() {
    if let Ok(event) = Event::new(READY_EVENT) {
        let _ = window().dispatch_event(&event);
    }
}

fn global(member: &str) -> JsValue {
    get(&js_sys::global(), member)
}

fn window() -> EventTarget {
    js_sys::global().unchecked_into()
}

/// The answer of a method that may throw, return a promise or return a plain value.
fn answer(returned: Result<JsValue, JsValue>) -> JsFuture {
    JsFuture::from(match returned {
        Ok(value) => Promise::resolve(&value),
        Err(error) => Promise::reject(&error),
    })
}

/// The text of whatever was thrown, which need not be an `Error`.
fn message(error: &JsValue) -> String {
    error.as_string().unwrap_or_else(|| get_text(error, "message"))
}

fn origins(origins: &[IString]) -> JsValue {
    match origins {
        [] => JsValue::UNDEFINED,
        _ => origins.iter().map(|origin| JsValue::from_str(origin)).collect::<Array>().into(),
    }
}

impl Host {
    pub fn find() -> Option<Self> {
        let context = in_browser().then(|| get(&global("document"), "modelContext"))?;
        context.is_object().then(|| Self(context.unchecked_into()))
    }

    pub fn events(&self) -> &EventTarget {
        &self.0
    }

    /// Registers a tool until `controller` aborts. Never abort after a refusal: older hosts would
    /// then remove a later tool of the same name.
    pub fn register(
        &self,
        tool: &Definition,
        input: &InputSchema,
        controller: &AbortController,
    ) -> impl Future<Output = Result<(), RegistrationError>> + use<> {
        let descriptor = JSON::parse(&descriptor(tool, input)).unwrap_or_default();
        set(&descriptor, "execute", &incoming::execute_callback(&tool.name));
        let options =
            object(&[("signal", &controller.signal()), ("exposedTo", &origins(&tool.exposed_to))]);
        // Called from a promise job: with DevTools attached, the browser records each registration's
        // stack, and wasm frames make that slow.
        let register =
            get(&self.0, "registerTool").unchecked_into::<Bindable>().bind(&self.0, &descriptor);
        let answer = answer(register.map(|register| Resolved::resolve(&options).then(&register)));
        let is_exposed = !tool.exposed_to.is_empty();
        async move { answer.await.map(drop).map_err(|error| refusal(&error, is_exposed)) }
    }

    /// Asks consumers to wait for the tool list until the result is called, where the host can.
    pub fn hold_consumers(&self) -> Option<js_sys::Function> {
        get(&self.0, "waitForToolsUntil").is_function().then_some(())?;
        let mut release = None;
        let ready = Promise::new(&mut |resolve, _| release = Some(resolve));
        self.0.wait_for_tools_until(&ready).ok().and(release)
    }
}

/// The tool as JSON text, which crosses to JavaScript in one step. Unset members are left out,
/// since hosts take `null` for a value.
fn descriptor(tool: &Definition, input: &InputSchema) -> String {
    let Annotations { read_only, consequential, untrusted_content, debugging } = tool.annotations;
    let mut json = format!(
        r#"{{"annotations":{{"readOnlyHint":{read_only},"consequentialHint":{consequential},"untrustedContentHint":{untrusted_content},"debugging":{debugging}}},"inputSchema":{}"#,
        input.as_str()
    );
    let text = |text: &IString| serde_json::to_string(text.as_str()).ok();
    for (member, value) in [
        ("name", text(&tool.name)),
        ("title", tool.title.as_ref().and_then(text)),
        ("description", text(&tool.description)),
        (
            "outputSchema",
            tool.output_schema().and_then(|schema| serde_json::to_string(&schema).ok()),
        ),
    ] {
        if let Some(value) = value {
            json += &format!(r#","{member}":{value}"#);
        }
    }
    json + "}"
}

/// Hosts agree on an error's name, not on its text. Names and descriptions were checked earlier.
fn refusal(error: &JsValue, is_exposed: bool) -> RegistrationError {
    match get_text(error, "name").as_str() {
        "InvalidStateError" => RegistrationError::DuplicateName,
        "NotAllowedError" => RegistrationError::PermissionsPolicy,
        "SecurityError" if is_exposed && global("originAgentCluster") != false => {
            RegistrationError::InsecureOrigin
        }
        "SecurityError" => RegistrationError::NotOriginKeyed,
        _ => RegistrationError::Browser(message(error)),
    }
}
