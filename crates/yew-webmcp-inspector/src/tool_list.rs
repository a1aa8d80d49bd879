//! The searchable list of tools, beside the chosen one.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew_webmcp::ToolStatus;

use crate::{catalogue::Row, log::Log, tool_view::ToolView};

/// Rows are drawn a page at a time, so that a thousand tools stay quick.
const PAGE: usize = 100;

#[derive(Properties, PartialEq)]
pub struct ToolListProps {
    pub rows: Rc<Vec<Row>>,
    pub log: UseReducerHandle<Log>,
}

#[component]
pub fn ToolList(ToolListProps { rows, log }: &ToolListProps) -> Html {
    let (filter, limit, choice) =
        (use_state(String::new), use_state(|| PAGE), use_state(|| None::<Row>));
    let onchoose = use_callback(choice.setter(), |row, choice| choice.set(Some(row)));
    let matching = use_memo((rows.clone(), (*filter).clone()), |(rows, filter)| {
        let matches = |row: &&Row| {
            [&row.info.name, &row.info.description]
                .iter()
                .any(|text| text.to_lowercase().contains(filter))
        };
        rows.iter().filter(matches).cloned().collect::<Vec<_>>()
    });
    let chosen = choice.as_ref().and_then(|choice| {
        let mut same_name = rows.iter().filter(|row| row.info.is_same_tool(&choice.info));
        same_name.clone().find(|row| row.status == choice.status).or(same_name.next())
    });
    let chosen = chosen.or(matching.first());

    let oninput = {
        let filter = filter.setter();
        move |event: InputEvent| {
            filter.set(event.target_unchecked_into::<HtmlInputElement>().value().to_lowercase())
        }
    };
    let show_more = {
        let limit = limit.clone();
        move |_| limit.set(*limit + PAGE)
    };
    html! {
        <>
            <nav aria-label="Tools">
                <input type="search" placeholder="Filter" aria-label="Filter the tools" {oninput} />
                <ul>
                    for row in matching.iter().take(*limit) {
                        <Item row={row.clone()} chosen={chosen == Some(row)} onchoose={&onchoose} />
                    }
                    if matching.len() > *limit {
                        <li><button class="more" onclick={show_more}>{ format!("Show more of {}", matching.len()) }</button></li>
                    }
                </ul>
            </nav>
            if let Some(row) = chosen {
                <ToolView key={row.info.name.as_str()} row={row.clone()} log={log.clone()} />
            } else {
                <p class="empty">{ if rows.is_empty() { "This page offers no tools." } else { "No tool matches." } }</p>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ItemProps {
    row: Row,
    chosen: bool,
    onchoose: Callback<Row>,
}

#[component]
fn Item(ItemProps { row, chosen, onchoose }: &ItemProps) -> Html {
    let lints = row.info.lints().len();
    let badge = match row.status {
        ToolStatus::Disabled => html!(<span class="badge">{ "disabled" }</span>),
        ToolStatus::Registering => html!(<span class="badge">{ "registering" }</span>),
        ToolStatus::Failed(_) => html!(<span class="badge bad">{ "failed" }</span>),
        _ if lints > 0 => {
            html!(<span class="badge warn">{ lints }{ if lints == 1 { " lint" } else { " lints" } }</span>)
        }
        _ => Html::default(),
    };
    let choice = row.clone();
    html! {
        <li>
            <button aria-current={chosen.to_string()} onclick={onchoose.reform(move |_| choice.clone())}>
                <code>{ &row.info.name }</code>{ badge }
            </button>
        </li>
    }
}
