//! The page's use of each host's limits.

use std::rc::Rc;

use yew::prelude::*;
use yew_webmcp::devtools::{Catalogue, Lint, Usage, catalogue, lint_list, usage};

use super::call_parts::count;
use crate::model::rows::Rows;

#[derive(PartialEq)]
pub struct Report {
    usage: Vec<Usage>,
    lints: Vec<Lint>,
    catalogue: Catalogue,
}

impl Report {
    pub fn of(rows: &Rows) -> Self {
        let offered = rows.iter().filter(|row| row.is_callable());
        let (tools, catalogue) = (Vec::from_iter(offered.map(|row| row.info.clone())), catalogue());
        let mut lints = lint_list(&tools);
        lints.extend(catalogue.lint());
        Self { usage: usage(&tools), lints, catalogue }
    }

    pub fn badges(&self) -> Html {
        html! {
            <>
                if self.catalogue.is_fixed { <span class="badge">{ "fixed" }</span> }
                if !self.lints.is_empty() { <span class="badge warn">{ count(self.lints.len(), "lint") }</span> }
            </>
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct LimitsProps {
    pub report: Rc<Report>,
}

#[component]
pub fn Limits(LimitsProps { report }: &LimitsProps) -> Html {
    let state = match report.catalogue {
        Catalogue { is_fixed: true, .. } => {
            "The list is now a fixed catalogue, and changes no more in this visit. Agents find every live tool through list_tools, and call it through call_tool."
        }
        Catalogue { is_limited: true, .. } => {
            "The list follows the page. Before it would pass a limit, it becomes a fixed catalogue."
        }
        _ => {
            "The list follows the page. Call limit_listed_tools to have it become a fixed catalogue before it would pass a limit."
        }
    };
    html! {
        <div class="limits" tabindex="0">
            <table>
                <caption>{ "The tools that can be called now, and this visit's changes" }</caption>
                <tbody>
                    for Usage { host, unit, used, limit, .. } in &report.usage {
                        <tr class={classes!((used > limit).then_some("bad"))}>
                            <th scope="row">{ *host }</th>
                            <td>{ format!("{used} of {limit} {unit}") }</td>
                            <td><progress value={used.to_string()} max={limit.to_string()} aria-hidden="true" /></td>
                        </tr>
                    }
                </tbody>
            </table>
            <p class="catalogue">{ state }</p>
            for lint in &report.lints { <p class="lint">{ &lint.message }</p> }
        </div>
    }
}
