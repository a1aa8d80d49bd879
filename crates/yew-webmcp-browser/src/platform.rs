//! What the library needs of JavaScript itself, with or without WebMCP.

use std::pin::Pin;

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

pub(crate) type LocalFuture<T> = Pin<Box<dyn Future<Output = T>>>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn apply(
        function: &mut dyn FnMut(),
        receiver: &JsValue,
        arguments: &Array,
    ) -> Result<(), JsValue>;

    /// Milliseconds on a clock that never jumps.
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub(crate) fn monotonic_now() -> f64;
}

/// Whether there is a page, as opposed to a server or a native test.
pub(crate) fn in_browser() -> bool {
    thread_local!(static HAS_DOCUMENT: bool = global("document").is_object());
    cfg!(all(target_arch = "wasm32", target_os = "unknown")) && HAS_DOCUMENT.with(|has| *has)
}

/// One copy of the executor's generic code serves every task.
pub(crate) fn spawn(task: LocalFuture<()>) {
    wasm_bindgen_futures::spawn_local(task);
}

/// Runs `work` under a JavaScript frame. A panic in wasm is a trap, which only JavaScript can
/// catch; `work` then stops where it was, with no destructors run.
pub(crate) fn guarded(work: &mut dyn FnMut()) {
    thread_local!(static NO_ARGUMENTS: Array = Array::new());
    if !in_browser() {
        return work();
    }
    // The panic hook has already told the console, and an agent must not see the text.
    let _ = NO_ARGUMENTS.with(|arguments| apply(&mut || work(), &JsValue::UNDEFINED, arguments));
}

/// Waits for a new task. Unlike a timer, a message is not delayed in a hidden tab.
pub async fn next_task() {
    let Ok(channel) = MessageChannel::new() else { return };
    let message = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        let _ = JsFuture::from(message).await;
    }
    channel.port1().close();
}

/// Tells the developer, in the console.
pub fn warn(text: &str) {
    if in_browser() {
        web_sys::console::warn_1(&format!("yew-webmcp: {text}").into());
    }
}

pub(crate) fn origin() -> String {
    if in_browser() { get_text(&js_sys::global(), "origin") } else { String::new() }
}

pub(crate) fn global(member: &str) -> JsValue {
    get(&js_sys::global(), member)
}

/// A member of any value, or `undefined`: hosts differ in what they leave out, and in what throws.
pub(crate) fn get(object: &JsValue, member: &str) -> JsValue {
    match object.is_object() || object.is_function() {
        true => js_sys::Reflect::get(object, &member.into()).unwrap_or_default(),
        false => JsValue::UNDEFINED,
    }
}

pub(crate) fn get_text(object: &JsValue, member: &str) -> String {
    get(object, member).as_string().unwrap_or_default()
}
