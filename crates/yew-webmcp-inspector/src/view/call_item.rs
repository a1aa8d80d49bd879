//! One row of the log.

use std::rc::Rc;

use yew::prelude::*;
use yew_webmcp::devtools::catalogue;

use super::call_parts::{
    Outcome, cancel_button, frame_badge, progress, state_badge, then_described,
};
use crate::model::{
    draft::Draft,
    entry::{Caller, Entry, State},
    identity::Identity,
    json::{check, indent, readable},
    launch::launch,
    log::Log,
    rows::{Fate, Row, Rows},
    session::Edit,
};

#[derive(Properties, PartialEq)]
pub struct CallItemProps {
    pub entry: Rc<Entry>,
    pub rows: Rows,
    pub log: UseReducerDispatcher<Log>,
    pub edit: Callback<Edit>,
}

#[component]
pub fn CallItem(CallItemProps { entry, rows, log, edit }: &CallItemProps) -> Html {
    let (open, fate) = (use_state(|| false), rows.fate(&entry.tool, &entry.identity));
    let replay = replay(entry, &fate);
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    let onreplay = {
        let (replay, log, open) = (replay.clone(), log.clone(), open.setter());
        move |_| match &replay {
            Ok((row, arguments)) => launch(&log, row, arguments.clone(), Caller::Replay),
            // A finger and a keyboard get no tooltip.
            Err(_) => open.set(true),
        }
    };
    let (note, now) = match fate {
        Fate::Same(row) => (row.hindrance().map(|why| why.word), Some(row)),
        Fate::Changed(row) => (Some("changed"), Some(row)),
        Fate::Replaced(row) => (Some("replaced"), Some(row)),
        Fate::Gone => (Some("gone"), None),
    };
    let note = note.filter(|_| entry.identity != Identity::Named);
    let onedit =
        now.filter(|row| row.is_callable()).zip(entry.arguments.clone()).map(|(row, arguments)| {
            let row = row.clone();
            edit.reform(move |_| Edit::Type(row.clone(), Draft::raw(indent(&arguments))))
        });
    let caller = match entry.caller {
        Caller::Outside => "Arguments",
        Caller::Run => "Arguments, from Run",
        Caller::Replay => "Arguments, from Replay",
    };
    html! {
        <li tabindex="-1">
            <div class="line">
                <button class="summary" aria-expanded={open.to_string()} onclick={toggle}>
                    <code>{ &entry.tool }</code>
                    { state_badge(entry) }
                    { frame_badge(&entry.identity) }
                    if !entry.repairs.is_empty() { <span class="badge warn">{ "repaired" }</span> }
                    if let Some(note) = note { <span class="badge note">{ "tool " }{ note }</span> }
                    { progress(entry) }
                    if let State::Ended { millis, .. } = entry.state { <small class="time">{ format!("{millis:.1} ms") }</small> }
                </button>
                { cancel_button(entry, log) }
                <button class="replay" aria-disabled={replay.is_err().to_string()} title={replay.clone().err()} onclick={onreplay}>{ "Replay" }</button>
            </div>
            if *open {
                if let Err(reason) = replay {
                    <p class="gone">{ reason }{ then_described(&entry.identity, now) }</p>
                }
                if let Some(arguments) = &entry.arguments {
                    <h3>{ caller }</h3>
                    <pre tabindex="0">{ readable(arguments) }</pre>
                }
                <Outcome {entry} />
                if let Some(onclick) = onedit { <button class="edit" {onclick}>{ "Edit and run" }</button> }
            }
        </li>
    }
}

/// What Replay would call, or why it cannot.
fn replay(entry: &Entry, fate: &Fate) -> Result<(Rc<Row>, AttrValue), String> {
    let reason = match (fate, &entry.arguments, &entry.identity) {
        (_, None, Identity::Form { .. }) => {
            "An agent called this declarative form. The browser tells only its name, until a use_declarative_form handler gets the submit."
        }
        (_, None, _) if entry.tool == "list_tools" && catalogue().is_fixed => {
            "An agent asked the fixed catalogue for the live tools."
        }
        (_, None, _) => "This tool belongs to another script, so the browser tells only its name.",
        (_, Some(arguments), _) if check(arguments).is_err() => {
            "The arguments are not JSON, or were too long to keep."
        }
        (Fate::Same(row), Some(arguments), _) => {
            return row
                .hindrance()
                .map_or(Ok((Rc::clone(row), arguments.clone())), |why| Err(why.sentence));
        }
        (_, _, Identity::Named) => "This call reached no tool that is on the page.",
        (Fate::Changed(_), ..) => {
            "The tool has changed since this call, so a replay might do something else."
        }
        (Fate::Replaced(_), ..) => {
            "The tool that ran has left the page, and another now has its name."
        }
        (Fate::Gone, ..) => "The tool that ran has left the page.",
    };
    Err(reason.into())
}
