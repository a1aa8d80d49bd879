//! WebMCP's members, as `webmcp-types` declares them. web-sys has none of them yet.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{EventTarget, SubmitEvent};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = EventTarget)]
    #[derive(Clone, PartialEq)]
    pub type ModelContext;

    #[wasm_bindgen(method, catch, js_name = getTools)]
    pub fn get_tools(this: &ModelContext, options: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = executeTool)]
    pub fn execute_tool(
        this: &ModelContext,
        tool: &JsValue,
        input: &JsValue,
        options: &JsValue,
    ) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = waitForToolsUntil)]
    pub fn wait_for_tools_until(this: &ModelContext, ready: &Promise) -> Result<(), JsValue>;

    /// The second argument of a tool's `execute`, which older hosts leave out.
    pub type ExecuteOptions;

    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &ExecuteOptions) -> JsValue;

    /// A `submit` event in a browser with declarative tools.
    #[wasm_bindgen(extends = SubmitEvent)]
    pub type AgentSubmitEvent;

    #[wasm_bindgen(method, catch, js_name = respondWith)]
    pub fn respond_with(this: &AgentSubmitEvent, response: &Promise) -> Result<(), JsValue>;

    /// `Function.prototype.bind`, and `then` for a function that is not a Rust closure.
    pub type Bindable;

    #[wasm_bindgen(method, catch)]
    pub fn bind(this: &Bindable, receiver: &JsValue, first: &JsValue) -> Result<Bindable, JsValue>;

    #[wasm_bindgen(js_name = Promise)]
    pub type Resolved;

    #[wasm_bindgen(static_method_of = Resolved, js_class = "Promise")]
    pub fn resolve(value: &JsValue) -> Resolved;

    #[wasm_bindgen(method, js_class = "Promise")]
    pub fn then(this: &Resolved, callback: &Bindable) -> JsValue;
}

/// A member of any value, or `undefined`: hosts differ in what they leave out.
pub fn get(object: &JsValue, member: &str) -> JsValue {
    match object.is_object() {
        true => js_sys::Reflect::get(object, &member.into()).unwrap_or_default(),
        false => JsValue::UNDEFINED,
    }
}

pub fn get_text(object: &JsValue, member: &str) -> String {
    get(object, member).as_string().unwrap_or_default()
}

/// A plain object. A member that is `undefined` counts as absent, where `null` would not.
pub fn object(members: &[(&str, &JsValue)]) -> JsValue {
    let object = js_sys::Object::new().into();
    for &(name, value) in members.iter().filter(|(_, value)| !value.is_undefined()) {
        set(&object, name, value);
    }
    object
}

pub fn set(object: &JsValue, member: &str, value: &JsValue) {
    let _ = js_sys::Reflect::set(object, &member.into(), value);
}
