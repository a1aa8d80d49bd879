//! One tool: what an agent sees, and a way to run it.

use serde_json::Value;
use yew::prelude::*;
use yew_webmcp::{Canceller, ToolStatus};

use crate::{
    arguments::Arguments,
    calls::result,
    catalogue::Row,
    log::{self, Log, Shown, readable},
};

#[derive(Properties, PartialEq)]
pub struct ToolViewProps {
    pub row: Row,
    pub log: UseReducerHandle<Log>,
}

enum Run {
    NotYet,
    Running(Canceller),
    Ended(Shown),
}

#[component]
pub fn ToolView(ToolViewProps { row, log }: &ToolViewProps) -> Html {
    let (info, run) = (&row.info, use_state(|| Run::NotYet));
    let lints = use_memo(info.clone(), |info| info.lints());
    let onrun = {
        let (row, log, run) = (row.clone(), log.clone(), run.setter());
        move |arguments: Value| {
            let ended = run.to_callback().reform(|outcome| Run::Ended(Shown::of(&outcome)));
            run.set(Run::Running(log::run(&log, &row, &arguments, ended)));
        }
    };
    let oncancel = match &*run {
        Run::Running(canceller) => Some(canceller.clone()),
        _ => None,
    };
    let oncancel = oncancel.map(|canceller| Callback::from(move |()| canceller.cancel()));
    let hints = [
        (info.annotations.read_only, "read-only"),
        (info.annotations.consequential, "consequential"),
        (info.annotations.untrusted_content, "untrusted content"),
        (info.annotations.debugging, "debugging"),
    ];
    let schema = |label: &str, schema: &Value| {
        html!(if !schema.is_null() {
            <details><summary>{ label }</summary><pre tabindex="0">{ readable(&schema.to_string()) }</pre></details>
        })
    };
    html! {
        <article>
            <h2><code>{ &info.name }</code>{ info.title.as_ref().map(|title| html!(<span>{ title }</span>)) }</h2>
            <p class="hints">
                for (_, hint) in hints.iter().filter(|(on, _)| *on) { <span class="badge">{ *hint }</span> }
                <span class="origin">{ &info.origin }</span>
            </p>
            <p class="description">{ &info.description }</p>
            if let ToolStatus::Failed(reason) = &row.status {
                <p class="problem">{ format!("Not registered, because {reason}.") }</p>
            } else if row.status == ToolStatus::Disabled {
                <p class="aside">{ "The app has disabled this tool, so agents do not see it." }</p>
            }
            for lint in lints.iter() { <p class="lint">{ &lint.message }</p> }
            if row.is_callable() || oncancel.is_some() {
                <Arguments schema={info.input_schema.clone()} {onrun} {oncancel} />
            }
            <div role="status">if let Run::Ended(shown) = &*run { { result(shown) } }</div>
            { schema("Input schema", &info.input_schema) }
            { schema("Output schema", &info.output_schema) }
        </article>
    }
}
