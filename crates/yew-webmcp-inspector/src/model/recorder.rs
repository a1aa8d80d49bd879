//! Feeds the log. This is all that a closed inspector asks of the library.

use yew::prelude::*;
use yew_webmcp::devtools::{Event, observe};

use super::log::{Action, Log};

#[hook]
pub fn use_log() -> UseReducerHandle<Log> {
    let log = use_reducer(Log::default);
    use_effect_with(log.dispatcher(), |log| {
        let log = log.clone();
        let observer = observe(move |event| {
            if !matches!(event, Event::ToolsChanged) {
                log.dispatch(Action::Heard(event.clone()));
            }
        });
        move || drop(observer)
    });
    log
}
