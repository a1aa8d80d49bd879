//! Calls into a host, none of which lets an exception through. web-sys has no WebMCP yet, and
//! members are looked up by name, since a host may lack any of them.

use js_sys::{Array, Function, Promise, Reflect};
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
