//! The frame around the three views.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::{
    calls::Calls,
    copy::use_copy,
    folded::Folded,
    limits::{Limits, Report},
    tool_list::ToolList,
    tool_view::ToolView,
};
use crate::{
    model::{
        listing::use_listing,
        log::Log,
        session::{Edit, Session, View},
    },
    window::{use_escape, use_homing, use_way},
};

#[derive(Properties, PartialEq)]
pub struct PanelProps {
    pub session: UseReducerHandle<Session>,
    pub log: UseReducerHandle<Log>,
}

#[component]
pub fn Panel(PanelProps { session, log }: &PanelProps) -> Html {
    let (node, edit) = (use_node_ref(), session.dispatcher().to_callback());
    use_listing(session);
    use_escape(&node, edit.reform(|()| Edit::Toggle));
    use_effect_with(node.clone(), |node| {
        drop(node.cast::<HtmlElement>().map(|panel| panel.focus()))
    });
    let is_running = log.entries.iter().any(|entry| entry.is_under_way());
    let way = use_way(&node, is_running);
    let is_folded = way.corner.is_some();
    use_homing(&node, is_folded, (!is_running).then_some(log.total));
    let (notice, copy) = use_copy(&session.rows);
    let report = use_memo(session.rows.clone(), Report::of);

    let tab = |class: &'static str, view: View, label: Html| {
        let onclick = edit.reform(move |_| Edit::Show(view));
        html!(<button {class} aria-pressed={(session.view == view).to_string()} {onclick}>{ label }</button>)
    };
    let close = edit.reform(|_: MouseEvent| Edit::Toggle);
    let count =
        if session.is_listed { format!(" ({})", session.rows.len()) } else { String::new() };
    html! {
        <section ref={node} class={classes!("panel", is_folded.then_some("folded"), way.corner)} aria-label="WebMCP inspector" tabindex="-1">
            // Hidden rather than removed, so that it unfolds as it was.
            <div class="body" inert={is_folded}>
                <header>
                    { tab("tab", View::Tools, html!({ format!("Tools{count}") })) }
                    { tab("tab", View::Calls, html!({ format!("Calls ({})", log.entries.len()) })) }
                    <button class="copy" onclick={copy}>{ "Copy JSON" }</button>
                    <button class="close" aria-label="Close the inspector" onclick={close}>{ "×" }</button>
                </header>
                if session.is_listed {
                    <div class="tools" hidden={session.view != View::Tools}>
                        <ToolList {session} />
                        if let Some(row) = &session.chosen {
                            <ToolView {row} {session} {log} />
                        }
                    </div>
                    if session.view == View::Calls {
                        <Calls rows={&session.rows} {log} edit={&edit} />
                    } else if session.view == View::Limits {
                        <Limits report={report.clone()} />
                    }
                }
                <footer>
                    { tab("show-limits", View::Limits, html!(<>{ "Limits" }{ report.badges() }</>)) }
                    <span class="notice" role="status">{ notice }</span>
                    <button class="fold" onclick={way.toggle.reform(drop)}>{ "Minimise" }</button>
                </footer>
            </div>
            if is_folded {
                <Folded {log} onunfold={way.toggle} />
            }
        </section>
    }
}
