//! How a call is drawn, wherever it shows.

use std::rc::Rc;

use yew::prelude::*;
use yew_webmcp::{CallError, devtools::lint_result};

use crate::{
    model::{
        entry::{Entry, State},
        identity::Identity,
        json::readable,
        launch::cancel,
        log::Log,
        rows::Row,
    },
    window::frame_label,
};

pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub fn frame_badge(identity: &Identity) -> Html {
    html!(if let Some(frame) = identity.frame() { <span class="badge">{ frame_label(frame) }</span> })
}

pub fn state_badge(entry: &Entry) -> Html {
    let (class, word) = match &entry.state {
        State::Reported => ("", "called"),
        State::Waiting => ("busy", "waiting"),
        State::Running if entry.is_committed => ("busy", "committed"),
        State::Running => ("busy", "running"),
        State::Ended { outcome: Ok(_), .. } => ("good", "ok"),
        State::Ended { outcome: Err(CallError::Cancelled), .. } => ("", "cancelled"),
        State::Ended { .. } => ("bad", "error"),
    };
    html!(<span class={classes!("badge", class)}>{ word }</span>)
}

pub fn progress(entry: &Entry) -> Html {
    html!(if let Some(progress) = entry.progress.filter(|_| entry.is_under_way()) {
        <progress value={progress.fraction().to_string()} aria-hidden="true" />
        <small class="steps">{ format!("{} of {}", progress.done, progress.total) }</small>
    })
}

pub fn cancel_button(entry: &Rc<Entry>, log: &UseReducerDispatcher<Log>) -> Html {
    let (call, log) = (entry.clone(), log.clone());
    // The second half of a double click was aimed at whatever was there before.
    let onclick = move |click: MouseEvent| {
        if click.detail() <= 1 {
            cancel(&log, &call);
        }
    };
    html!(if entry.is_under_way() {
        <button class="cancel" aria-disabled={entry.is_committed.to_string()} title={entry.is_committed.then_some(COMMITTED)} {onclick}>
            { "Cancel" }
        </button>
    })
}

const COMMITTED: &str = "The call has passed its point of no return, and runs to its end.";

/// The description that a tool had, unless it still has it.
pub fn then_described(then: &Identity, now: Option<&Rc<Row>>) -> Option<String> {
    let differs = |text: &&AttrValue| now.is_none_or(|now| now.info.description != **text);
    then.description().filter(differs).map(|text| format!(" Its description was: {text}"))
}

#[derive(Properties, PartialEq)]
pub struct OutcomeProps {
    pub entry: Rc<Entry>,
}

#[component]
pub fn Outcome(OutcomeProps { entry }: &OutcomeProps) -> Html {
    let State::Ended { outcome, .. } = &entry.state else {
        return html!(if entry.is_committed { <p class="aside">{ COMMITTED }</p> });
    };
    let ending = match outcome {
        Ok(reply) => html! {
            <>
                <h3>{ "Result" }</h3>
                <pre class="result" tabindex="0">{ readable(reply.as_str()) }</pre>
                if let Some(lint) = lint_result(reply.as_str()) { <p class="lint">{ lint.message }</p> }
            </>
        },
        Err(CallError::Cancelled) => html! {
            <p class="result aside">
                { "The call was cancelled." }
                if matches!(entry.identity, Identity::Other { .. }) { { " Whether the tool stopped is up to its script." } }
            </p>
        },
        Err(error) => html! {
            <>
                <h3>{ "Error" }</h3>
                <pre class="result bad" tabindex="0">{ readable(&error.to_tool_error().to_json()) }</pre>
            </>
        },
    };
    html! {
        <>
            for repair in &entry.repairs { <p class="lint"><code>{ &repair.path }</code>{ ": " }{ &repair.change }</p> }
            { ending }
            if let Some(cause) = &entry.cause {
                <h3>{ "Kept from the agent" }</h3>
                <pre class="cause" tabindex="0">{ readable(cause) }</pre>
            }
        </>
    }
}
