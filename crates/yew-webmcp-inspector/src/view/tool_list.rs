//! The searchable list of tools.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::call_parts::{count, frame_badge};
use crate::model::{
    rows::Row,
    session::{Edit, Session},
};

/// Rows are drawn a page at a time, so that a thousand tools stay quick.
const PAGE: usize = 100;

#[derive(Properties, PartialEq)]
pub struct ToolListProps {
    pub session: UseReducerHandle<Session>,
}

#[component]
pub fn ToolList(ToolListProps { session }: &ToolListProps) -> Html {
    let (limit, matching) = (use_state(|| PAGE), &session.matching);
    let onchoose =
        use_callback(session.dispatcher(), |row, session| session.dispatch(Edit::Choose(row)));
    let oninput = session.dispatcher().to_callback().reform(|event: InputEvent| {
        Edit::Filter(event.target_unchecked_into::<HtmlInputElement>().value())
    });
    let onkeydown = {
        let session = session.clone();
        move |key: KeyboardEvent| match (key.key().as_str(), session.matching.first()) {
            _ if key.is_composing() => {}
            ("Escape", _) if !session.filter.is_empty() => {
                key.prevent_default();
                session.dispatch(Edit::Filter(String::new()));
            }
            ("Enter", Some(first)) => session.dispatch(Edit::Choose(first.clone())),
            _ => {}
        }
    };
    let show_more = {
        let limit = limit.clone();
        move |_| limit.set(*limit + PAGE)
    };
    let is_chosen = |row| session.chosen.as_ref().is_some_and(|chosen| Rc::ptr_eq(chosen, row));
    html! {
        <nav aria-label="Tools" tabindex="-1">
            <input type="search" placeholder="Filter" aria-label="Filter the tools" value={&session.filter} {oninput} {onkeydown} />
            if let Some(error) = &session.error {
                <p class="problem">{ format!("The browser lists no tools: {error}") }</p>
            }
            if matching.is_empty() {
                <p class="empty" role="status">
                    { if session.rows.is_empty() { "This page offers no tools." } else { "No tool matches." } }
                </p>
            }
            <ul>
                for row in matching.iter().take(*limit) {
                    <Item {row} is_chosen={is_chosen(row)} onchoose={&onchoose} />
                }
                if matching.len() > *limit {
                    <li><button class="more" onclick={show_more}>{ format!("Show more of {}", matching.len()) }</button></li>
                }
            </ul>
        </nav>
    }
}

#[derive(Properties, PartialEq)]
struct ItemProps {
    row: Rc<Row>,
    is_chosen: bool,
    onchoose: Callback<Rc<Row>>,
}

#[component]
fn Item(ItemProps { row, is_chosen, onchoose }: &ItemProps) -> Html {
    let badge = match (row.hindrance(), row.info.lints().len()) {
        (Some(why), _) => {
            html!(<span class={classes!("badge", why.is_fault.then_some("bad"))}>{ why.word }</span>)
        }
        (None, 0) => Html::default(),
        (None, lints) => html!(<span class="badge warn">{ count(lints, "lint") }</span>),
    };
    let choice = row.clone();
    html! {
        <li>
            <button aria-current={is_chosen.to_string()} onclick={onchoose.reform(move |_| choice.clone())}>
                <code>{ &row.info.name }</code>{ frame_badge(&row.identity) }{ badge }
            </button>
        </li>
    }
}
