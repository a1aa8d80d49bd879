//! The tools that a page declares in its markup.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::HtmlFormElement;
use yew::html::ImplicitClone;
use yew_webmcp_browser::{Tool, ToolInfo};

use super::form_schema::schema;

/// A `<form>` that asks the browser to offer it as a tool.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeclaredForm {
    /// Its definition, read from the markup by Chromium's rules. To call it, use the entry that a
    /// [`Client`](crate::Client) lists.
    pub info: ToolInfo,
    /// The form.
    pub element: HtmlFormElement,
}

impl ImplicitClone for DeclaredForm {}

/// The document's declarative forms that have a valid name and a description, with or without WebMCP.
pub fn declared_forms() -> Vec<DeclaredForm> {
    let document = cfg!(target_arch = "wasm32").then(|| web_sys::window()?.document()).flatten();
    let Some(Ok(forms)) = document.map(|document| document.query_selector_all("form[toolname]"))
    else {
        return Vec::new();
    };
    (0..forms.length()).filter_map(|index| read(forms.get(index)?.dyn_into().ok()?)).collect()
}

fn read(form: HtmlFormElement) -> Option<DeclaredForm> {
    let tool = Tool::new(form.get_attribute("toolname")?, form.get_attribute("tooldescription")?);
    let mut info = tool.execute(async |(), _| Ok(())).info().ok()?;
    info.title = form.get_attribute("tooltitle").filter(|title| !title.is_empty()).map(Into::into);
    info.input_schema = Rc::new(schema(&form));
    Some(DeclaredForm { info, element: form })
}
