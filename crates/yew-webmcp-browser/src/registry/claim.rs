//! One owner's place in the registry, which lasts through every version of its tool.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use yew_webmcp_schema::InputSchema;

use super::{RegistrationError, ToolStatus};
use crate::{Call, CallError, Outcome, Tool, run::Lane};

/// What changed about a registration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Its status.
    Status,
    /// How many calls are running, or the last outcome.
    Calls,
}

type Listener = Rc<dyn Fn(Change)>;

#[derive(Default)]
pub(crate) struct Claim {
    /// Takes no name, and keeps its calls from observers: they hold what a person typed.
    pub unlisted: bool,
    pub tool: RefCell<Option<Tool>>,
    /// Present while the tool is enabled and sound, and so wants its name.
    pub schema: RefCell<Option<Rc<InputSchema>>>,
    /// Counts changes to what agents see.
    pub revision: Cell<u32>,
    /// Counts the times that the tool was withdrawn. A call belongs to one tenure.
    pub tenure: Cell<u32>,
    pub lane: Rc<Lane>,

    /// What holds in our own registry, which also works without a host.
    pub status: RefCell<ToolStatus>,
    pub has_host: Cell<bool>,
    pub running: Cell<usize>,
    pub last_outcome: RefCell<Option<Outcome>>,
    /// The running calls that are to be cancelled with their owner.
    pub dependants: RefCell<Vec<Call>>,
    pub listener: RefCell<Option<Listener>>,
}

/// The tool that a call was addressed to.
#[derive(Clone)]
pub(crate) struct Target {
    pub claim: Rc<Claim>,
    tenure: u32,
}

impl Target {
    pub fn new(claim: &Rc<Claim>) -> Self {
        Self { claim: claim.clone(), tenure: claim.tenure.get() }
    }

    /// The newest version of the tool, unless it has been withdrawn since the call arrived.
    pub fn current(&self) -> Result<(Tool, Rc<InputSchema>), CallError> {
        let current = self.claim.tool().zip(self.claim.schema.borrow().clone());
        current.filter(|_| self.claim.tenure.get() == self.tenure).ok_or(CallError::Gone)
    }
}

impl Claim {
    pub fn tool(&self) -> Option<Tool> {
        self.tool.borrow().clone()
    }

    pub fn wants_name(&self) -> bool {
        self.schema.borrow().is_some()
    }

    /// Refuses every call that has not started.
    pub fn end_tenure(&self) {
        self.tenure.set(self.tenure.get().wrapping_add(1));
        self.lane.refuse_waiting(&CallError::Gone);
    }

    pub fn shown_status(&self) -> ToolStatus {
        if self.has_host.get() { self.status.borrow().clone() } else { ToolStatus::Unsupported }
    }

    pub fn set_status(&self, status: ToolStatus) {
        let shown = self.shown_status();
        if let ToolStatus::Failed(reason) = &status
            && *self.status.borrow() != status
        {
            self.warn(reason);
        }
        self.status.replace(status);
        self.has_host.set(super::discovery::host().is_some());
        if self.shown_status() != shown {
            self.notify(Change::Status);
        }
    }

    fn warn(&self, reason: &RegistrationError) {
        if let Some(tool) = self.tool() {
            let warning = format!(
                "yew-webmcp: the tool \"{}\" is not registered, because {reason}",
                tool.name()
            );
            web_sys::console::warn_1(&warning.into());
        }
    }

    pub fn notify(&self, change: Change) {
        let listener = self.listener.borrow().clone();
        if let Some(listener) = listener {
            listener(change);
        }
    }
}
