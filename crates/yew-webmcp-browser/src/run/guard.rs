//! Surviving a panic in the app's code.

use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn apply(
        function: &mut dyn FnMut(),
        receiver: &JsValue,
        arguments: &Array,
    ) -> Result<(), JsValue>;
}

/// Runs `work` under a JavaScript frame. A panic in wasm is a trap, which only JavaScript can
/// catch; `work` then stops where it was, with no destructors run.
pub(super) fn guarded(work: &mut dyn FnMut()) {
    thread_local!(static NO_ARGUMENTS: Array = Array::new());
    // The panic hook has already told the console, and an agent must not see the text.
    let _ = NO_ARGUMENTS.with(|arguments| apply(&mut || work(), &JsValue::UNDEFINED, arguments));
}
