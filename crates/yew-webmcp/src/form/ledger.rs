//! The tool that tells agents what has become of their drafts. Submitting often takes a form and
//! its tool off the page, so this one stays while any tool's component from that time does.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    rc::{Rc, Weak},
};

use serde_json::Value;

use crate::{Tool, ToolGuard, commit::entrust, register_tool};

pub(super) const TOOL_NAME: &str = "get_draft_outcomes";

/// The newest report on each form's draft, by the name of the form's tool.
type Reports = Rc<RefCell<BTreeMap<String, Value>>>;

pub(super) struct Ledger {
    reports: Reports,
    _tool: ToolGuard,
}

impl Ledger {
    /// The page's ledger, which is offered from the first draft on.
    pub fn open() -> Rc<Self> {
        thread_local!(static OPEN: RefCell<Weak<Ledger>> = const { RefCell::new(Weak::new()) });
        let ledger = OPEN.with_borrow(Weak::upgrade).unwrap_or_else(|| Rc::new(Self::new()));
        OPEN.set(Rc::downgrade(&ledger));
        entrust(ledger.clone());
        ledger
    }

    fn new() -> Self {
        let reports = Reports::default();
        let read = reports.clone();
        let description = "Tells what the person did with each form that you drafted: whether it still waits, or they submitted, discarded or left it, and what they changed.";
        let tool = Tool::new(TOOL_NAME, description).read_only().untrusted_content();
        let tool = tool
            .input_schema(Value::Null)
            .execute(async move |_: Value, _| Ok(read.borrow().clone()));
        Self { reports, _tool: register_tool(tool) }
    }

    pub fn record(&self, form: &str, report: Value) {
        self.reports.borrow_mut().insert(form.into(), report);
    }
}
