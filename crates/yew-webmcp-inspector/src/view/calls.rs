//! The log on screen. Its rows hold still under the pointer.

use web_sys::Element;
use yew::prelude::*;

use super::call_item::CallItem;
use crate::model::{
    log::{Action, Log},
    rows::Rows,
    session::Edit,
};

/// This near the end, in pixels, the list follows new calls.
const NEAR_END: i32 = 24;

#[derive(Properties, PartialEq)]
pub struct CallsProps {
    pub rows: Rows,
    pub log: UseReducerHandle<Log>,
    pub edit: Callback<Edit>,
}

#[component]
pub fn Calls(CallsProps { rows, log, edit }: &CallsProps) -> Html {
    let (list, act) = (use_node_ref(), log.dispatcher().to_callback());
    let edit = use_memo((), |()| edit.clone());
    let is_at_end =
        |list: Element| list.scroll_height() - list.scroll_top() - list.client_height() <= NEAR_END;
    // Measured before this render reaches the page.
    let follows = !log.is_held && list.cast().is_none_or(is_at_end);
    let to_end = {
        let list = list.clone();
        Callback::from(move |()| {
            list.cast::<Element>().iter().for_each(|list| list.set_scroll_top(list.scroll_height()))
        })
    };
    let follow = to_end.clone();
    use_effect_with(log.total, move |_| {
        if follows {
            follow.emit(());
        }
    });
    use_effect_with(log.dispatcher(), |log| {
        let log = log.clone();
        move || log.dispatch(Action::Hold(false))
    });
    // A finger leaves after each tap, so its hold lasts until the view goes.
    let release = act.reform(|left: PointerEvent| Action::Hold(left.pointer_type() == "touch"));
    let running = log.entries.iter().filter(|entry| entry.is_under_way()).count();
    html! {
        <div class="calls" tabindex="-1">
            <div class="toolbar">
                <small>{ if running > 0 { format!("{running} running") } else { "Oldest first".into() } }</small>
                <button class="newest" onclick={to_end.reform(drop)}>{ "Newest" }</button>
                <button class="clear" title="Removes the calls that have ended" onclick={act.reform(|_| Action::Clear)}>{ "Clear" }</button>
            </div>
            if log.entries.is_empty() {
                <p class="empty">{ "No calls yet. Run a tool, or let an agent call one." }</p>
            }
            <ol ref={list} onpointerenter={act.reform(|_| Action::Hold(true))} onpointerleave={release}>
                for entry in &log.entries {
                    <CallItem key={entry.number} {entry} {rows} log={log.dispatcher()} edit={&*edit} />
                }
            </ol>
        </div>
    }
}
