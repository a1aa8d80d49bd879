//! WebMCP's members, as `webmcp-types` declares them. web-sys has none of them yet.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{EventTarget, SubmitEvent};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = EventTarget)]
    #[derive(Clone, PartialEq)]
    pub type ModelContext;

    #[wasm_bindgen(method, catch, js_name = registerTool)]
    pub fn register_tool(
        this: &ModelContext,
        tool: &JsValue,
        options: &JsValue,
    ) -> Result<JsValue, JsValue>;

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

    /// A `submit` event in a browser with declarative tools.
    #[wasm_bindgen(extends = SubmitEvent)]
    pub type AgentSubmitEvent;

    #[wasm_bindgen(method, catch, js_name = respondWith)]
    pub fn respond_with(this: &AgentSubmitEvent, response: &Promise) -> Result<(), JsValue>;

    /// `Function.prototype.bind`, so that one Rust closure can be every tool's `execute`.
    #[wasm_bindgen(extends = Function)]
    pub type Dispatcher;

    #[wasm_bindgen(method)]
    pub fn bind(this: &Dispatcher, receiver: &JsValue, name: &str) -> JsValue;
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
        let _ = js_sys::Reflect::set(&object, &name.into(), value);
    }
    object
}
