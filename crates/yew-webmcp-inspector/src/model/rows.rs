//! One list from three: the app's tools, its declarative forms, and what else the browser offers.

use std::{cell::Cell, collections::HashSet, ops::Deref, rc::Rc};

use js_sys::Reflect;
use yew::{AttrValue, html::ImplicitClone};
use yew_webmcp::{
    ToolInfo, ToolStatus,
    devtools::{DeclaredTool, ToolFile, declared_forms, declared_tools},
};

use super::identity::Identity;

#[derive(PartialEq)]
pub struct Row {
    pub info: ToolInfo,
    pub identity: Identity,
    pub access: Access,
}

/// How a tool is called.
#[derive(PartialEq)]
pub enum Access {
    /// Directly, so that no host changes the arguments or withholds a cancellation.
    App(Box<DeclaredTool>),
    Browser,
    /// It is a form that this browser does not offer.
    None,
}

/// Why a tool cannot be called.
pub struct Hindrance {
    pub word: &'static str,
    pub sentence: String,
    pub is_fault: bool,
}

impl Row {
    pub fn hindrance(&self) -> Option<Hindrance> {
        let (word, sentence) = match &self.access {
            Access::Browser => return None,
            Access::None => ("not offered", "This browser does not offer the form as a tool. Chromium with WebMCP turned on does.".into()),
            Access::App(tool) => match (&tool.status, &tool.disabled_because) {
                (ToolStatus::Failed(reason), _) => {
                    let sentence = format!("Not registered, because {reason}.");
                    return Some(Hindrance { word: "failed", sentence, is_fault: true });
                }
                (ToolStatus::Disabled, Some(reason)) => ("disabled", format!("The app has disabled this tool: {reason}")),
                (ToolStatus::Disabled, None) => ("disabled", "The app has disabled this tool, so agents cannot call it.".into()),
                _ => return None,
            },
        };
        Some(Hindrance { word, sentence, is_fault: false })
    }

    pub fn is_callable(&self) -> bool {
        self.hindrance().is_none()
    }
}

/// What has become of a tool.
pub enum Fate<'a> {
    Same(&'a Rc<Row>),
    /// It is defined differently.
    Changed(&'a Rc<Row>),
    /// It has gone, and this one has its name.
    Replaced(&'a Rc<Row>),
    Gone,
}

/// The tools by name. Each listing is a new one, so lists compare by address.
#[derive(Clone, Default)]
pub struct Rows(Rc<[Rc<Row>]>);

impl Rows {
    /// The page's tools now. `offered` is the client's list.
    pub fn next(&self, offered: &[ToolInfo]) -> Self {
        let of_app = |tool: DeclaredTool| Row {
            info: tool.info.clone(),
            identity: Identity::App(tool.version.clone()),
            access: Access::App(Box::new(tool)),
        };
        let mut rows: Vec<_> = declared_tools().into_iter().map(of_app).collect();
        let own: HashSet<AttrValue> =
            rows.iter().filter(|row| row.is_callable()).map(|row| row.info.name.clone()).collect();
        let mut forms = declared_forms();
        for info in
            offered.iter().filter(|info| info.is_in_other_frame() || !own.contains(&info.name))
        {
            let identity = match forms.iter().position(|form| form.info.is_same_tool(info)) {
                Some(index) => Identity::of_form(forms.remove(index).element.into()),
                None => self.identify(info),
            };
            rows.push(Row { info: info.clone(), identity, access: Access::Browser });
        }
        rows.extend(forms.into_iter().map(|form| Row {
            info: form.info,
            identity: Identity::of_form(form.element.into()),
            access: Access::None,
        }));
        // The browser's order among frames can vary.
        let arrival = |row: &Row| match row.identity {
            Identity::Other { arrival, .. } => arrival,
            _ => 0,
        };
        rows.sort_by(|a, b| (&a.info.name, arrival(a)).cmp(&(&b.info.name, arrival(b))));
        Self(rows.into_iter().map(Rc::new).collect())
    }

    fn identify(&self, tool: &ToolInfo) -> Identity {
        thread_local!(static ARRIVALS: Cell<u32> = const { Cell::new(0) });
        let document = tool.frame().and_then(|frame| Reflect::get(frame, &"document".into()).ok());
        let known = self.named(&tool.name).find_map(|row| match &row.identity {
            Identity::Other { info, document: then, arrival } if info.is_same_tool(tool) => {
                (*then == document).then_some(*arrival)
            }
            _ => None,
        });
        let arrival = known.unwrap_or_else(|| {
            ARRIVALS.set(ARRIVALS.get().wrapping_add(1));
            ARRIVALS.get()
        });
        Identity::Other { info: tool.clone(), document, arrival }
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Rc<Row>> {
        let start = self.0.partition_point(|row| row.info.name.as_str() < name);
        self.0[start..].iter().take_while(move |row| row.info.name == name)
    }

    pub fn fate(&self, name: &str, then: &Identity) -> Fate<'_> {
        match self.named(name).find(|row| then.lives_on_as(&row.identity)) {
            Some(row) if row.identity == *then || *then == Identity::Named => Fate::Same(row),
            Some(row) => Fate::Changed(row),
            None => {
                let heirs = self.named(name).filter(|row| row.identity.frame() == then.frame());
                heirs.min_by_key(|row| !row.is_callable()).map_or(Fate::Gone, Fate::Replaced)
            }
        }
    }

    /// What a test stores for this page, with other scripts' and frames' tools too.
    pub fn to_file(&self) -> ToolFile {
        let mut file = ToolFile::new();
        file.add_page();
        let others = self.iter().filter(|row| matches!(row.identity, Identity::Other { .. }));
        others.for_each(|row| file.add(&row.info));
        file
    }
}

impl Deref for Rows {
    type Target = [Rc<Row>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl ImplicitClone for Rows {}
