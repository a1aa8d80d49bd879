//! Finds the form or dialog that a call is waiting on.

use std::rc::Rc;

use web_sys::{Element, Event};

use super::{
    area::Area,
    dom::{elements, is, lineage, now, origin_of, select_all},
};

/// Most calls that fill a form are over sooner, in milliseconds, and the panel would only flicker.
const LASTING_MS: f64 = 100.0;

/// The newest call that may be waiting for the person.
#[derive(Clone, PartialEq)]
pub struct Waiting {
    /// Of its arguments.
    pub keys: Rc<Vec<String>>,
    /// Whether it has ended, and left a draft.
    pub is_draft: bool,
}

#[derive(Default)]
pub struct Obstacles {
    waiting: Option<Waiting>,
    since: f64,
    /// The form or dialog that was last filled or focused meanwhile.
    touched: Option<Element>,
    /// One that the panel may cover.
    dismissed: Option<Element>,
}

impl Obstacles {
    pub const EVENTS: [&str; 4] = ["input", "focusin", "submit", "reset"];

    pub fn set_waiting(&mut self, waiting: Option<Waiting>) {
        match (&self.waiting, &waiting) {
            (None, Some(_)) => self.since = now(),
            (Some(_), None) => (self.touched, self.dismissed) = (None, None),
            _ => {}
        }
        self.waiting = waiting;
    }

    pub fn note(&mut self, event: &Event) -> Option<()> {
        let path: Vec<_> = lineage(origin_of(event)).collect();
        let is_ours = path.iter().any(|element| is(element, "webmcp-inspector"));
        let asking = path
            .into_iter()
            .rfind(|element| !is_ours && is(element, "form, dialog, [role$=dialog]"))?;
        match event.type_().as_str() {
            "submit" | "reset" if self.waiting.as_ref()?.is_draft => {
                self.dismissed = Some(asking.clone())
            }
            // A new fill asks anew.
            "input" if !event.is_trusted() => self.dismissed = None,
            _ => {}
        }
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
        found.filter(|found| {
            self.dismissed.as_ref() != Some(found) && now() - self.since > LASTING_MS
        })
    }

    fn find(&mut self) -> Option<Element> {
        self.touched.take_if(|element| self.waiting.is_none() || Area::of(element).size() == 0.0);
        // A form that already holds the values hears of no input.
        let unchanged = || form_with(&self.waiting.as_ref()?.keys);
        self.touched
            .clone()
            .or_else(|| select_all("form:tool-form-active").pop())
            .or_else(unchanged)
    }
}

/// The form, other than a declarative one, that has a control for each key.
fn form_with(keys: &[String]) -> Option<Element> {
    keys.first()?;
    select_all("form:not([toolname])").into_iter().find(|form| {
        let controls = elements(form.query_selector_all("[name]"));
        let names: Vec<_> =
            controls.iter().filter_map(|control| control.get_attribute("name")).collect();
        keys.iter().all(|key| names.iter().any(|name| name.split(['.', '[']).next() == Some(key)))
    })
}
