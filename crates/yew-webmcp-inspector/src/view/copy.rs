//! Copy JSON, and its passing notice.

use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::JsFuture;
use yew::{platform::spawn_local, prelude::*};

use crate::model::rows::Rows;

const NOTICE_MS: u32 = 2_000;

/// The notice, and the button's `onclick`.
#[hook]
pub fn use_copy(rows: &Rows) -> (&'static str, Callback<MouseEvent>) {
    let (notice, timer) = (use_state(|| ""), use_mut_ref(|| None));
    let (rows, setter) = (rows.clone(), notice.setter());
    let onclick = Callback::from(move |_| {
        let (text, notice, timer) = (rows.to_file().to_string(), setter.clone(), timer.clone());
        spawn_local(async move {
            notice.set(if copy(&text).await.is_some() {
                "Copied"
            } else {
                "The browser refused to copy"
            });
            timer.replace(Some(Timeout::new(NOTICE_MS, move || notice.set(""))));
        });
    });
    (*notice, onclick)
}

async fn copy(text: &str) -> Option<()> {
    let window = web_sys::window().filter(web_sys::Window::is_secure_context)?;
    JsFuture::from(window.navigator().clipboard().write_text(text)).await.ok().map(drop)
}
