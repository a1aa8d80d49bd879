//! Keeps the session's rows current while the panel is open.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{AbortController, AddEventListenerOptions, EventTarget};
use yew::prelude::*;
use yew_webmcp::Client;

use super::session::{Edit, Session};

#[hook]
pub fn use_listing(session: &UseReducerHandle<Session>) {
    let (rows, dispatcher) = (RefCell::new(session.rows.clone()), session.dispatcher());
    let departures = use_state(|| 0);
    use_effect_with(*departures, move |_| {
        let watch = Client::new().watch_tools(move |offered| {
            let next = rows.borrow().next(offered.as_deref().unwrap_or_default());
            rows.replace(next.clone());
            dispatcher.dispatch(Edit::List(next, offered.err()));
        });
        move || drop(watch)
    });
    // Chromium reports no change when a frame takes its tools away with it.
    use_effect_with(session.rows.clone(), move |rows| {
        let count = Closure::<dyn Fn()>::new(move || departures.set(*departures + 1));
        // Unlike removing the listeners, a signal also works once a frame has gone to another origin.
        let (options, listening) = (AddEventListenerOptions::new(), AbortController::new().ok());
        listening.iter().for_each(|listening| options.set_signal(&listening.signal()));
        for frame in rows.iter().filter_map(|row| row.info.frame()) {
            let _ = frame
                .unchecked_ref::<EventTarget>()
                .add_event_listener_with_callback_and_add_event_listener_options(
                    "pagehide",
                    count.as_ref().unchecked_ref(),
                    &options,
                );
        }
        move || {
            listening.iter().for_each(AbortController::abort);
            drop(count);
        }
    });
}
