//! One owner's place on the page, which lasts through every version of its tool.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use implicit_clone::unsync::IString;
use yew_webmcp_schema::{CallError, InputSchema, Outcome};

use crate::{
    platform::guarded,
    tool::{Call, Tool, ToolStatus},
};

/// What changed about a registration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Its status.
    Status,
    /// How many calls are running, or the last outcome.
    Calls,
    /// A running call's progress.
    Progress,
}

/// The hook or guard that holds a registration.
pub trait Owner {
    /// Whether it wants to hear of this kind of change.
    fn follows(&self, change: Change) -> bool;

    /// Hears of such a change.
    fn notify(&self);

    /// Asks for a render if the owner may have been suspended since its last, and says whether it
    /// did. An owner that is not suspended then sets its tool again.
    fn ask_for_render(&self) -> bool {
        false
    }
}

#[derive(Default)]
pub(crate) struct Slot {
    /// Takes no name: the browser offers this tool by itself, and the owner brings its calls.
    pub unlisted: bool,
    pub owner: RefCell<Option<Rc<dyn Owner>>>,
    pub tool: RefCell<Option<Tool>>,
    /// Counts the times that the tool was set.
    pub commits: Cell<u32>,
    /// Since when the owner is known not to render.
    pub suspended_since: Cell<Option<f64>>,
    /// Counts the times that the tool was withdrawn. A call belongs to one tenure.
    pub tenure: Cell<u32>,
    /// Whether the definition has changed since the registry last heard of it.
    pub is_dirty: Cell<bool>,
    pub is_declared: Cell<bool>,
    /// The tenure and name that the registry knows.
    pub claimed: Cell<Option<(u32, IString)>>,
    /// Of the current definition, once compiled.
    pub schema: RefCell<Option<Rc<InputSchema>>>,

    /// What holds in our own registry, which also works without a host.
    pub status: RefCell<ToolStatus>,
    pub has_host: Cell<bool>,
    /// Each with whether it is to be cancelled with the owner.
    pub running: RefCell<Vec<(Call, bool)>>,
    pub last_outcome: RefCell<Option<Outcome>>,
    pub warned_of_size: Cell<bool>,
}

/// A tool in one tenure: a claim on its name, and what a call is addressed to.
#[derive(Clone)]
pub(crate) struct Target {
    pub slot: Rc<Slot>,
    pub tenure: u32,
}

impl Target {
    pub fn new(slot: &Rc<Slot>) -> Self {
        Self { slot: slot.clone(), tenure: slot.tenure.get() }
    }

    /// The newest version of the tool, unless it has been withdrawn since.
    pub fn current(&self) -> Result<Tool, CallError> {
        match self.slot.tool().ok_or(CallError::Gone)? {
            tool if tool.is_enabled() && self.slot.tenure.get() == self.tenure => Ok(tool),
            tool => Err(tool.absence()),
        }
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.slot, &other.slot) && self.tenure == other.tenure
    }
}

impl Slot {
    pub fn tool(&self) -> Option<Tool> {
        self.tool.borrow().clone()
    }

    pub fn owner(&self) -> Option<Rc<dyn Owner>> {
        self.owner.borrow().clone()
    }

    pub fn shown_status(&self) -> ToolStatus {
        if self.has_host.get() { self.status.borrow().clone() } else { ToolStatus::Unsupported }
    }

    /// Says whether that may cause a render.
    pub fn set_status(&self, status: ToolStatus, has_host: bool) -> bool {
        let shown = self.shown_status();
        self.status.replace(status);
        self.has_host.set(has_host);
        self.shown_status() != shown && self.notify(Change::Status)
    }

    /// Says whether that may cause a render.
    pub fn notify(&self, change: Change) -> bool {
        let Some(owner) = self.owner().filter(|owner| owner.follows(change)) else { return false };
        guarded(&mut || owner.notify());
        true
    }
}
