//! The log on screen.

use std::rc::Rc;

use yew::prelude::*;

use crate::{
    catalogue::Row,
    log::{self, Action, Entry, Log, Shown, readable},
};

#[derive(Properties, PartialEq)]
pub struct CallsProps {
    pub rows: Rc<Vec<Row>>,
    pub log: UseReducerHandle<Log>,
}

#[component]
pub fn Calls(CallsProps { rows, log }: &CallsProps) -> Html {
    let replay = |entry: &Entry| {
        let row = rows.iter().find(|row| row.is_callable() && row.info.name == entry.tool)?.clone();
        let (log, json) = (log.clone(), entry.arguments.clone()?);
        Some(Callback::from(move |_| {
            log::run(
                &log,
                &row,
                &serde_json::from_str(&json).unwrap_or_default(),
                Callback::noop(),
            );
        }))
    };
    html! {
        <div class="calls">
            if log.entries.is_empty() {
                <p class="empty">{ "No calls yet. Run a tool, or let an agent call one." }</p>
            } else {
                <ol>
                    for entry in &log.entries {
                        <CallItem key={entry.number} entry={entry.clone()} onreplay={replay(entry)} />
                    }
                </ol>
                <button class="clear" onclick={log.dispatcher().to_callback().reform(|_| Action::Clear)}>{ "Clear" }</button>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct CallItemProps {
    entry: Rc<Entry>,
    onreplay: Option<Callback<MouseEvent>>,
}

#[component]
fn CallItem(CallItemProps { entry, onreplay }: &CallItemProps) -> Html {
    let open = use_state(|| false);
    let (class, state) = match &entry.end {
        Some(end) if end.result.ok => ("good", "ok"),
        Some(_) => ("bad", "error"),
        None if entry.arguments.is_some() => ("", "running"),
        None => ("", "called"),
    };
    let repairs = entry.end.as_ref().map_or(&[][..], |end| &end.repairs);
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    html! {
        <li>
            <div class="line">
                <button class="summary" aria-expanded={open.to_string()} onclick={toggle}>
                    <code>{ &entry.tool }</code>
                    <span class={classes!("badge", class)}>{ state }</span>
                    if !repairs.is_empty() { <span class="badge warn">{ "repaired" }</span> }
                    <small>{ entry.end.as_ref().map(|end| format!("{:.1} ms", end.millis)) }</small>
                </button>
                <button class="replay" disabled={onreplay.is_none()} onclick={onreplay.clone()}>{ "Replay" }</button>
            </div>
            if *open {
                if let Some(arguments) = &entry.arguments {
                    <h3>{ "Arguments" }</h3>
                    <pre tabindex="0">{ readable(arguments) }</pre>
                } else {
                    <p class="aside">{ "This tool belongs to another script, so the browser tells only its name." }</p>
                }
                for repair in repairs { <p class="lint"><code>{ &repair.path }</code>{ ": " }{ &repair.change }</p> }
                { entry.end.as_ref().map(|end| result(&end.result)) }
            }
        </li>
    }
}

pub fn result(shown: &Shown) -> Html {
    html! {
        <>
            <h3>{ if shown.ok { "Result" } else { "Error" } }</h3>
            <pre class={classes!("result", (!shown.ok).then_some("bad"))} tabindex="0">{ &shown.text }</pre>
            if let Some(lint) = &shown.lint { <p class="lint">{ &lint.message }</p> }
        </>
    }
}
