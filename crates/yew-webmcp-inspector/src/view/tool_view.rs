//! One tool: what an agent sees, and a way to run it.

use std::rc::Rc;

use serde_json::Value;
use web_sys::Element;
use yew::prelude::*;

use super::{
    arguments::Arguments,
    call_parts::{Outcome, cancel_button, frame_badge, progress, state_badge, then_described},
};
use crate::model::{
    entry::{Caller, Entry},
    identity::Identity,
    json::readable,
    launch::launch,
    log::Log,
    rows::{Fate, Row},
    session::{Edit, Session},
};

const REVEALED_PIXELS: f64 = 90.0;

#[derive(Properties, PartialEq)]
pub struct ToolViewProps {
    pub row: Rc<Row>,
    pub session: UseReducerHandle<Session>,
    pub log: UseReducerHandle<Log>,
}

#[component]
pub fn ToolView(ToolViewProps { row, session, log }: &ToolViewProps) -> Html {
    let (info, edit) = (&row.info, session.dispatcher().to_callback());
    let lints = use_memo(info.clone(), |info| info.lints());
    let schemas = use_memo(
        info.clone(),
        |info| html!(<>{ schema("Input schema", &info.input_schema) }{ schema("Output schema", &info.output_schema) }</>),
    );
    let pane = use_node_ref();
    use_effect_with((info.name.clone(), pane.clone()), |(_, pane)| {
        pane.cast::<Element>().inspect(|pane| pane.set_scroll_top(0));
    });
    let run = last_run(log, row);
    let is_running = run.is_some_and(|run| run.is_under_way());
    let ending = use_node_ref();
    let ended = run.filter(|_| !is_running).map(|run| run.number);
    use_effect_with((ended, pane.clone(), ending.clone()), |(ended, pane, ending)| {
        if let (Some(_), Some(pane), Some(ending)) = (ended, pane.cast(), ending.cast()) {
            reveal(&pane, &ending);
        }
    });
    let onrun = {
        let (row, log, edit) = (row.clone(), log.clone(), edit.clone());
        move |arguments: String| {
            if !last_run(&log, &row).is_some_and(|run| run.is_under_way()) {
                edit.emit(Edit::Choose(row.clone()));
                launch(&log.dispatcher(), &row, arguments.into(), Caller::Run);
            }
        }
    };
    let hints = [
        (info.annotations.read_only, "read-only"),
        (info.annotations.consequential, "consequential"),
        (info.annotations.untrusted_content, "untrusted content"),
        (info.annotations.debugging, "debugging"),
        (matches!(row.identity, Identity::Form { .. }), "declarative form"),
        (
            matches!(row.identity, Identity::Other { .. }) && !info.is_in_other_frame(),
            "another script's",
        ),
    ];
    let controls = match (session.rows.fate(&info.name, &row.identity), row.hindrance()) {
        (Fate::Gone, _) => {
            html!(<p class="gone" role="status">{ "This tool has left the page." }</p>)
        }
        (Fate::Replaced(heir), _) => {
            let heir = heir.clone();
            html! {
                <p class="gone" role="status">
                    { "This tool has left the page, and another now has its name. " }
                    <button class="heir" onclick={edit.reform(move |_| Edit::Choose(heir.clone()))}>{ "Show the new one" }</button>
                </p>
            }
        }
        (_, Some(why)) => {
            html!(<p class={if why.is_fault { "problem" } else { "aside" }}>{ why.sentence }</p>)
        }
        (_, None) => {
            html!(<Arguments key={info.name.as_str()} {row} {session} {is_running} {onrun} />)
        }
    };
    html! {
        <article ref={pane} tabindex="-1">
            <h2><code>{ &info.name }</code>{ info.title.as_ref().map(|title| html!(<span>{ title }</span>)) }</h2>
            <p class="hints">
                for (_, hint) in hints.iter().filter(|(on, _)| *on) { <span class="badge">{ *hint }</span> }
                { frame_badge(&row.identity) }
                <span class="origin">{ &info.origin }</span>
            </p>
            <p class="description">{ &info.description }</p>
            for lint in lints.iter() { <p class="lint">{ &lint.message }</p> }
            { controls }
            <div ref={ending} role="status">
                if let Some(run) = run {
                    if run.identity != row.identity {
                        <p class="gone">{ "The tool has changed since this call." }{ then_described(&run.identity, Some(row)) }</p>
                    }
                    if is_running {
                        <p class="line">{ state_badge(run) }{ progress(run) }{ cancel_button(run, &log.dispatcher()) }</p>
                    }
                    <Outcome entry={run} />
                }
            </div>
            { (*schemas).clone() }
        </article>
    }
}

fn last_run<'a>(log: &'a Log, row: &Row) -> Option<&'a Rc<Entry>> {
    log.entries.iter().rfind(|entry| {
        entry.caller == Caller::Run
            && entry.tool == row.info.name
            && entry.identity.lives_on_as(&row.identity)
    })
}

/// Scrolls until the first lines of `part` show.
fn reveal(pane: &Element, part: &Element) {
    let (view, part) = (pane.get_bounding_client_rect(), part.get_bounding_client_rect());
    let hidden = part.top() + part.height().min(REVEALED_PIXELS) - view.bottom();
    pane.set_scroll_top(pane.scroll_top() + hidden.max(0.0) as i32);
}

fn schema(label: &str, schema: &Value) -> Html {
    html!(if !schema.is_null() {
        <details><summary>{ label }</summary><pre tabindex="0">{ readable(&schema.to_string()) }</pre></details>
    })
}
