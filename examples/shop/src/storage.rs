//! Keeps the store across reloads, and alike in every tab.

use gloo_events::EventListener;
use web_sys::{Storage, window};
use yew::prelude::*;

use crate::store::{Action, Shop, Store};

const KEY: &str = "steep-and-pour";

/// A browser may deny or run out of storage. The shop then works without it.
fn storage() -> Option<Storage> {
    window()?.local_storage().ok()?
}

fn load() -> Shop {
    let json = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

#[hook]
pub fn use_shop(is_saved: bool) -> Store {
    let store = use_reducer_eq(|| if is_saved { load() } else { Shop::default() });
    let json = serde_json::to_string(&*store).ok().filter(|_| is_saved);
    // What was only just loaded may be older than what another tab has saved since.
    let known = use_mut_ref(|| json.clone());
    let (dispatcher, loaded) = (store.dispatcher(), known.clone());
    use_effect_with(json, move |json| {
        if let (Some(text), Some(storage)) = (json, storage())
            && known.replace(json.clone()) != *json
        {
            let _ = storage.set_item(KEY, text);
        }
    });
    use_effect_with(is_saved, move |&is_saved| {
        let listener = window().filter(|_| is_saved).map(|window| {
            EventListener::new(&window, "storage", move |_| {
                let shop = load();
                loaded.replace(serde_json::to_string(&shop).ok());
                dispatcher.dispatch(Action::Load(shop));
            })
        });
        move || drop(listener)
    });
    store
}
