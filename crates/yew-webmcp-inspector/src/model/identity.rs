//! Which tool is meant. A name does not say: frames share names, and components come and go.

use wasm_bindgen::JsValue;
use web_sys::Element;
use yew::AttrValue;
use yew_webmcp::{ToolInfo, devtools::ToolVersion};

use crate::window::select_all;

/// A tool as it was at one moment.
#[derive(Clone, PartialEq)]
pub enum Identity {
    /// A hook's or a guard's.
    App(ToolVersion),
    /// A declarative form of this document.
    Form { element: Element, description: AttrValue },
    /// Another script's or frame's. It has a new `arrival` if it has left the list and come back, or
    /// if its frame has a new `document`.
    Other { info: ToolInfo, document: Option<JsValue>, arrival: u32 },
    /// One in this document, of which only the name is known.
    Named,
}

impl Identity {
    /// The tool in this document that has `name` and is not a hook's or a guard's.
    pub fn outside_the_app(name: &str) -> Self {
        let has_name =
            |form: &Element| form.get_attribute("toolname").is_some_and(|own| own == name);
        select_all("form[toolname]").into_iter().find(has_name).map_or(Self::Named, Self::of_form)
    }

    pub fn of_form(element: Element) -> Self {
        let description = element.get_attribute("tooldescription").unwrap_or_default().into();
        Self::Form { element, description }
    }

    /// Whether `now`, which has the same name, is this tool, perhaps described anew.
    pub fn lives_on_as(&self, now: &Self) -> bool {
        match (self, now) {
            (Self::App(then), Self::App(now)) => then.is_same_tool(now),
            (Self::Form { element: then, .. }, Self::Form { element: now, .. }) => then == now,
            (Self::Other { arrival: then, .. }, Self::Other { arrival: now, .. }) => then == now,
            (Self::Named, Self::Other { .. }) => now.frame().is_none(),
            _ => false,
        }
    }

    /// The window of the frame that offers it, unless that is this one.
    pub fn frame(&self) -> Option<&JsValue> {
        match self {
            Self::Other { info, .. } => info.frame(),
            _ => None,
        }
    }

    pub fn description(&self) -> Option<&AttrValue> {
        match self {
            Self::App(version) => Some(version.description()),
            Self::Form { description, .. } => Some(description),
            Self::Other { info, .. } => Some(&info.description),
            Self::Named => None,
        }
    }
}
