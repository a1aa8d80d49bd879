//! Finding the host, learning its ways, and offering it tools.

use js_sys::{Function, JSON, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, Event};

use super::bindings::{answer, invoke, message, object, origins, prototype_of, set};
use crate::{
    platform::{get, get_text, global, in_browser, next_task, origin},
    tool::{Descriptor, RegistrationError},
};

#[derive(Clone, PartialEq)]
pub(crate) struct Host {
    pub(super) context: JsValue,
    /// Whether this is Chromium's own API, which reports activity for any call.
    pub is_chromium: bool,
    /// Whether a string that a tool returns reaches the agent as it is. The spec has it serialised.
    pub(super) passes_text: bool,
    /// Whether it can say that its list has changed. The one known host that cannot is ChatGPT's
    /// shim, which also limits that list.
    pub has_events: bool,
}

/// Tells the script in `index.html` that the first tools are registered.
pub(crate) fn announce_ready() {
    if let Ok(event) = Event::new("webmcp-ready") {
        let _ = invoke(&js_sys::global(), "dispatchEvent", &[&event]);
    }
}

/// The bytes that a host adds to each descriptor: the origin, and the page's address.
pub(crate) fn entry_overhead() -> usize {
    origin().len() + get_text(&global("location"), "href").len()
}

impl Host {
    /// The object that is the host now, if there is one.
    pub fn find() -> Option<JsValue> {
        let context = in_browser().then(|| get(&global("document"), "modelContext"))?;
        get(&context, "registerTool").is_function().then_some(context)
    }

    pub fn new(context: JsValue) -> Self {
        // A page can wrap the object's methods, so its prototype tells what it is.
        let prototype = prototype_of(&context).unwrap_or_default();
        let source = invoke(&get(&prototype, "registerTool"), "toString", &[]).unwrap_or_default();
        let is_chromium = source == "function registerTool() { [native code] }";
        Self {
            is_chromium,
            // Only measured versions count, since the other way is right on every host.
            passes_text: is_chromium && get(&prototype, "waitForToolsUntil").is_undefined(),
            has_events: get(&context, "addEventListener").is_function(),
            context,
        }
    }

    pub fn is(&self, context: &JsValue) -> bool {
        self.context == *context
    }

    /// Whether this is Chromium 150, or near it.
    pub(super) fn is_old_chromium(&self) -> bool {
        self.is_chromium && get(&global("navigator"), "modelContext").is_object()
    }

    /// Waits until a host that passes no signal has got a result out, so that its tool may go.
    pub async fn delivered(&self) {
        if self.is_chromium {
            // It answers in order, so by then the calls that were on their way have arrived too.
            let _ = answer(invoke(&self.context, "getTools", &[])).await;
        } else if !get(&self.context, "__isWebMCPPolyfill").is_truthy() {
            // Only MCP-B's bare polyfill is known to have the result at once.
            next_task().await;
        }
    }

    pub fn on_list_changed(&self, until: &AbortController, callback: fn()) {
        self.listen("toolchange", until, Box::new(move |_| callback()));
    }

    /// `callback` is given the tool's name.
    pub fn on_activated(&self, until: &AbortController, callback: fn(String)) {
        self.listen("toolactivated", until, with_tool_name(callback));
    }

    pub fn on_cancelled(&self, until: &AbortController, callback: fn(String)) {
        self.listen("toolcancel", until, with_tool_name(callback));
    }

    /// Older hosts fire the events of calls on the window.
    fn listen(&self, event: &str, until: &AbortController, listener: Listener) {
        let listener = Closure::wrap(listener).into_js_value();
        let options = object(&[("signal", &until.signal())]);
        for target in [&self.context, &js_sys::global()] {
            let _ = invoke(target, "addEventListener", &[&event.into(), &listener, &options]);
        }
    }

    /// Registers a tool until `controller` aborts. Never abort after a refusal: older hosts would
    /// then remove a later tool of the same name.
    pub fn register(
        &self,
        tool: &Descriptor,
        execute: &JsValue,
        controller: &AbortController,
        replaces: bool,
    ) -> impl Future<Output = Result<(), RegistrationError>> + use<> {
        let descriptor = JSON::parse(&tool.json).unwrap_or_default();
        let execute = invoke(execute, "bind", &[&JsValue::UNDEFINED, &tool.name.as_str().into()]);
        set(&descriptor, "execute", &execute.unwrap_or_default());
        let options =
            object(&[("signal", &controller.signal()), ("exposedTo", &origins(&tool.exposed_to))]);
        let answer = answer(if self.is_chromium {
            let then = |promise: &JsValue, function: &JsValue, first: &JsValue| {
                let bound = invoke(function, "bind", &[&self.context, first])?;
                invoke(promise, "then", &[&bound])
            };
            // Chromium 150 fails the calls that are on their way to a tool that it removes, and
            // would then run them on its successor. So they are given time to find none.
            let options = match replaces && self.is_old_chromium() {
                true => invoke(&self.context, "getTools", &[])
                    .and_then(|listed| then(&listed, &global("Object"), &options)),
                false => Ok(Promise::resolve(&options).into()),
            };
            // Called from a promise job: with DevTools attached, the browser records each
            // registration's stack, and wasm frames make that slow.
            options.and_then(|options| {
                then(&options, &get(&self.context, "registerTool"), &descriptor)
            })
        } else {
            invoke(&self.context, "registerTool", &[&descriptor, &options])
        });
        let is_exposed = !tool.exposed_to.is_empty();
        async move { answer.await.map(drop).map_err(|error| refusal(&error, is_exposed)) }
    }

    /// Asks consumers to wait for the tool list until the result is called, where the host can.
    pub fn hold_consumers(context: &JsValue) -> Option<Function> {
        get(context, "waitForToolsUntil").is_function().then_some(())?;
        let mut release = None;
        let ready = Promise::new(&mut |resolve, _| release = Some(resolve));
        invoke(context, "waitForToolsUntil", &[&ready]).ok().and(release)
    }
}

type Listener = Box<dyn Fn(JsValue)>;

fn with_tool_name(callback: fn(String)) -> Listener {
    Box::new(move |event| callback(get_text(&event, "toolName")))
}

/// Hosts agree on an error's name, not on its text. Names and descriptions were checked earlier.
fn refusal(error: &JsValue, is_exposed: bool) -> RegistrationError {
    let message = message(error);
    match get_text(error, "name").as_str() {
        "InvalidStateError" => RegistrationError::DuplicateName,
        // ChatGPT's shim rejects a duplicate with a bare `{}`.
        "" if error.is_object() && message.is_empty() => RegistrationError::DuplicateName,
        "NotAllowedError" => RegistrationError::PermissionsPolicy,
        "SecurityError" if is_exposed && global("originAgentCluster") != false => {
            RegistrationError::InsecureOrigin
        }
        "SecurityError" => RegistrationError::NotOriginKeyed,
        _ => RegistrationError::Browser(message),
    }
}
