//! A tool's state as a component sees it.

use std::{cell::Cell, fmt, rc::Rc};

use yew::UseForceUpdateHandle;
use yew_webmcp_browser::{Change, Outcome, Registration, ToolState, ToolStatus};

use crate::barrier::renders_done;

/// The state of a tool that a hook keeps registered.
///
/// The component renders again only for what it has read: the status, or the calls. Handles stop
/// being equal when that changes, so they work as props and as dependencies.
#[derive(Clone)]
pub struct UseToolHandle {
    pub(crate) state: ToolState,
    pub(crate) snapshot: Snapshot,
}

impl UseToolHandle {
    /// Whether agents can see the tool.
    pub fn status(&self) -> ToolStatus {
        self.snapshot.interest.reads_status.set(true);
        self.state.status()
    }

    /// How many calls have started and not ended.
    pub fn running(&self) -> usize {
        self.snapshot.interest.reads_calls.set(true);
        self.state.running()
    }

    /// How the latest call ended, if any has.
    pub fn last_outcome(&self) -> Option<Outcome> {
        self.snapshot.interest.reads_calls.set(true);
        self.state.last_outcome()
    }
}

impl PartialEq for UseToolHandle {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.snapshot == other.snapshot
    }
}

impl fmt::Debug for UseToolHandle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("UseToolHandle")
            .field("status", &self.status())
            .field("running", &self.running())
            .finish_non_exhaustive()
    }
}

/// What a component has read of one hook's tools, and so must render again for.
pub(crate) struct Interest {
    reads_status: Cell<bool>,
    reads_calls: Cell<bool>,
    version: Cell<u32>,
    component: UseForceUpdateHandle,
}

/// An [`Interest`] as of one render.
#[derive(Clone)]
pub(crate) struct Snapshot {
    interest: Rc<Interest>,
    version: u32,
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.interest, &other.interest) && self.version == other.version
    }
}

impl Interest {
    pub fn new(component: UseForceUpdateHandle) -> Rc<Self> {
        Rc::new(Self {
            reads_status: Cell::new(false),
            reads_calls: Cell::new(false),
            version: Cell::new(0),
            component,
        })
    }

    /// A registration, with no tool yet, whose changes reach the component.
    pub fn registration(self: &Rc<Self>) -> Registration {
        let (registration, interest) = (Registration::new(renders_done), self.clone());
        registration.on_change(move |change| {
            let reads = match change {
                Change::Status => &interest.reads_status,
                Change::Calls => &interest.reads_calls,
            };
            if reads.get() {
                interest.version.set(interest.version.get().wrapping_add(1));
                interest.component.force_update();
            }
        });
        registration
    }

    pub fn snapshot(self: &Rc<Self>) -> Snapshot {
        Snapshot { interest: self.clone(), version: self.version.get() }
    }
}
