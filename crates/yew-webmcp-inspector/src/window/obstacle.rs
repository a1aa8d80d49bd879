//! Finds the form or dialog that a call or a draft is waiting on.

use web_sys::{Element, Event};
use yew_webmcp::devtools::waiting_forms;

use super::{
    area::Area,
    dom::{is, lineage, now, origin_of, select_all},
};

/// Most calls that fill a form are over sooner, in milliseconds, and the panel would only flicker.
const LASTING_MS: f64 = 100.0;

#[derive(Default)]
pub struct Obstacles {
    /// Since when calls have been under way.
    running_since: Option<f64>,
    /// The form or dialog that was last filled or focused meanwhile.
    touched: Option<Element>,
    /// One that the panel may cover.
    dismissed: Option<Element>,
}

impl Obstacles {
    pub const EVENTS: [&str; 2] = ["input", "focusin"];

    pub fn set_running(&mut self, is_running: bool) {
        self.running_since = is_running.then(|| self.running_since.unwrap_or_else(now));
    }

    pub fn note(&mut self, event: &Event) -> Option<()> {
        let path: Vec<_> = lineage(origin_of(event)).collect();
        let is_ours = path.iter().any(|element| is(element, "webmcp-inspector"));
        let asking = path
            .into_iter()
            .rfind(|element| !is_ours && is(element, "form, dialog, [role$=dialog]"))?;
        // A new fill asks anew.
        self.dismissed.take_if(|_| event.type_() == "input" && !event.is_trusted());
        // A call can get this far before the panel has been drawn with it.
        self.touched = Some(asking);
        Some(())
    }

    /// Lets the panel cover what is waiting now.
    pub fn dismiss(&mut self) {
        self.dismissed = self.find();
    }

    pub fn current(&mut self) -> Option<Element> {
        let found = self.find();
        self.dismissed.take_if(|_| found.is_none());
        found.filter(|found| self.dismissed.as_ref() != Some(found))
    }

    fn find(&mut self) -> Option<Element> {
        let since = self.running_since;
        self.touched.take_if(|element| since.is_none() || Area::of(element).size() == 0.0);
        let is_lasting = since.is_some_and(|since| now() - since > LASTING_MS);
        (self.touched.clone().filter(|_| is_lasting))
            .or_else(|| select_all("form:tool-form-active").pop())
            .or_else(|| waiting_forms().pop().map(Into::into))
    }
}
