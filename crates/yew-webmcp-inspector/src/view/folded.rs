//! What is left of the panel while it makes way for the page.

use yew::prelude::*;

use super::call_parts::{cancel_button, progress, state_badge};
use crate::model::log::Log;

#[derive(Properties, PartialEq)]
pub struct FoldedProps {
    pub log: UseReducerHandle<Log>,
    pub onunfold: Callback<()>,
}

#[component]
pub fn Folded(FoldedProps { log, onunfold }: &FoldedProps) -> Html {
    let running = log.entries.iter().filter(|entry| entry.is_under_way());
    // The oldest has the turn. One line covers little, and the log has the rest.
    let (shown, others) = (running.clone().next().or(log.entries.last()), running.skip(1).count());
    html! {
        <div class="strip line">
            if let Some(entry) = shown {
                <code>{ &entry.tool }</code>
                { state_badge(entry) }
                { progress(entry) }
                if others > 0 { <small>{ format!("+{others}") }</small> }
                { cancel_button(entry, &log.dispatcher()) }
            } else {
                <small>{ "No calls yet" }</small>
            }
            <button class="unfold" onclick={onunfold.reform(drop)}>{ "Expand" }</button>
        </div>
    }
}
