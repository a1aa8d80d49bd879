//! What the developer has chosen and typed. It lasts while the panel is closed.

use std::rc::Rc;

use yew::prelude::*;
use yew_webmcp::{CallError, ToolInfo};

use super::{
    draft::Draft,
    rows::{Fate, Row, Rows},
};

#[derive(Clone, Default)]
pub struct Session {
    pub is_open: bool,
    pub view: View,
    pub rows: Rows,
    /// Whether the rows are from this opening.
    pub is_listed: bool,
    /// Why the browser gave no list.
    pub error: Option<CallError>,
    pub filter: AttrValue,
    /// The rows that pass the filter.
    pub matching: Rc<Vec<Rc<Row>>>,
    /// The tool in the pane, as it was last seen.
    pub chosen: Option<Rc<Row>>,
    /// Whether the developer has picked or used that tool. Until then the filter picks one.
    is_deliberate: bool,
    /// By name and frame, so that they outlast a component that mounts again.
    drafts: Vec<(ToolInfo, Rc<Draft>)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
    Tools,
    Calls,
    Limits,
}

pub enum Edit {
    Toggle,
    Show(View),
    List(Rows, Option<CallError>),
    Filter(String),
    Choose(Rc<Row>),
    /// Chooses the tool too.
    Type(Rc<Row>, Draft),
}

impl Session {
    pub fn draft(&self, tool: &ToolInfo) -> Rc<Draft> {
        let found = self.drafts.iter().find(|(other, _)| other.is_same_tool(tool));
        found.map_or_default(|(_, draft)| draft.clone())
    }

    fn choose(&mut self, row: Rc<Row>) {
        (self.chosen, self.is_deliberate, self.view) = (Some(row), true, View::Tools);
    }

    fn apply_filter(&mut self) {
        let wanted = self.filter.trim().to_lowercase();
        let matches = |row: &&Rc<Row>| {
            let ToolInfo { name, title, description, .. } = &row.info;
            let mut texts = [name, description].into_iter().chain(title);
            wanted.is_empty() || texts.any(|text| text.to_lowercase().contains(&wanted))
        };
        self.matching = Rc::new(self.rows.iter().filter(matches).cloned().collect());
    }
}

impl Reducible for Session {
    type Action = Edit;

    fn reduce(self: Rc<Self>, edit: Edit) -> Rc<Self> {
        let mut session = Rc::unwrap_or_clone(self);
        match edit {
            Edit::Toggle => {
                (session.is_open, session.is_listed) = (!session.is_open, false);
                session.chosen.take_if(|_| !session.is_deliberate);
            }
            Edit::Show(view) => session.view = view,
            Edit::List(rows, error) => {
                (session.rows, session.error, session.is_listed) = (rows, error, true);
                session.apply_filter();
                let chosen = session.chosen.take().or_else(|| session.matching.first().cloned());
                session.chosen =
                    chosen.map(|then| match session.rows.fate(&then.info.name, &then.identity) {
                        Fate::Same(now) | Fate::Changed(now) => now.clone(),
                        Fate::Replaced(_) | Fate::Gone => then,
                    });
            }
            Edit::Filter(text) => {
                session.filter = text.into();
                session.apply_filter();
                if let Some(first) = session.matching.first().filter(|_| !session.is_deliberate) {
                    session.chosen = Some(first.clone());
                }
            }
            Edit::Choose(row) => session.choose(row),
            Edit::Type(row, draft) => {
                session.drafts.retain(|(other, _)| !other.is_same_tool(&row.info));
                session.drafts.push((row.info.clone(), Rc::new(draft)));
                session.choose(row);
            }
        }
        Rc::new(session)
    }
}

/// Each edit makes a new session.
impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
