//! Calls into a host, none of which lets an exception through. web-sys has no WebMCP yet, and
//! members are looked up by name, since a host may lack any of them.

use js_sys::{Array, Function, JsString, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::platform::{get, get_text};

#[wasm_bindgen]
extern "C" {
    /// The second argument of a tool's `execute`, which older hosts leave out.
    pub type ExecuteOptions;

    #[wasm_bindgen(method, getter, catch)]
    pub fn signal(this: &ExecuteOptions) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_namespace = Reflect, js_name = getPrototypeOf)]
    pub fn prototype_of(object: &JsValue) -> Result<JsValue, JsValue>;

    type TextEncoder;
    type Encoded;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &JsString, bytes: &mut [u8]) -> Encoded;

    #[wasm_bindgen(method, getter)]
    fn read(this: &Encoded) -> usize;

    #[wasm_bindgen(method, getter)]
    fn written(this: &Encoded) -> usize;
}

/// Copies a string of `length` UTF-16 units into wasm. wasm-bindgen's own way is a loop in
/// JavaScript, which is quicker only for a short one.
pub fn copy_in(text: &JsString, length: usize) -> String {
    thread_local!(static ENCODER: TextEncoder = TextEncoder::new());
    if length < 512 {
        return text.into();
    }
    let mut bytes = vec![0; length];
    let first = ENCODER.with(|encoder| encoder.encode_into(text, &mut bytes));
    bytes.truncate(first.written());
    let mut copy = String::from_utf8(bytes).unwrap_or_default();
    // Only ASCII takes one byte for each unit.
    if first.read() < length {
        copy.push_str(&String::from(text.slice(first.read() as u32, length as u32)));
    }
    copy
}

pub fn invoke(object: &JsValue, method: &str, arguments: &[&JsValue]) -> Result<JsValue, JsValue> {
    let list = Array::new();
    for argument in arguments {
        list.push(argument);
    }
    Reflect::apply(get(object, method).unchecked_ref::<Function>(), object, &list)
}

/// The answer of a method that may throw, return any thenable or return a plain value.
pub fn answer(returned: Result<JsValue, JsValue>) -> JsFuture {
    JsFuture::from(Promise::new(&mut |resolve, reject| {
        let _ = match &returned {
            Ok(value) => resolve.call1(&JsValue::UNDEFINED, value),
            Err(error) => reject.call1(&JsValue::UNDEFINED, error),
        };
    }))
}

/// The text of whatever was thrown, which need not be an `Error`.
pub fn message(error: &JsValue) -> String {
    error.as_string().unwrap_or_else(|| get_text(error, "message"))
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
    let _ = Reflect::set(object, &member.into(), value);
}

/// A list of origins, or `undefined` for none.
pub fn origins(origins: &[impl AsRef<str>]) -> JsValue {
    let list = Array::new();
    for origin in origins {
        list.push(&origin.as_ref().into());
    }
    if origins.is_empty() { JsValue::UNDEFINED } else { list.into() }
}
