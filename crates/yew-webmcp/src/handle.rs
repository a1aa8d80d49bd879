//! A tool's state as a component sees it.

use std::{cell::Cell, fmt, rc::Rc};

use yew::{UseForceUpdateHandle, html::ImplicitClone};
use yew_webmcp_browser::{Change, Outcome, Owner, Progress, Registration, ToolState, ToolStatus};

use crate::{barrier::renders_done, suspension::app_may_suspend};

/// The state of a tool that a hook keeps registered.
///
/// The component renders again only for what it has read: the status, the calls or the progress.
/// Handles stop being equal when that changes, so they work as props and as dependencies.
#[derive(Clone)]
pub struct UseToolHandle {
    pub(crate) state: ToolState,
    pub(crate) snapshot: Snapshot,
}

impl UseToolHandle {
    /// Whether agents can see the tool.
    pub fn status(&self) -> ToolStatus {
        self.snapshot.interest.follow(Change::Status);
        self.state.status()
    }

    /// How many calls have started and not ended.
    pub fn running(&self) -> usize {
        self.snapshot.interest.follow(Change::Calls);
        self.state.running()
    }

    /// How far a running call is, once it has [reported](crate::Call::report) that.
    pub fn progress(&self) -> Option<Progress> {
        self.snapshot.interest.follow(Change::Progress);
        self.state.progress()
    }

    /// How the latest call ended, if any has.
    pub fn last_outcome(&self) -> Option<Outcome> {
        self.snapshot.interest.follow(Change::Calls);
        self.state.last_outcome()
    }
}

impl PartialEq for UseToolHandle {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.snapshot == other.snapshot
    }
}

impl ImplicitClone for UseToolHandle {}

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
    /// A bit for each kind of change.
    reads: Cell<u8>,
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
        Rc::new(Self { reads: Cell::new(0), version: Cell::new(0), component })
    }

    fn follow(&self, change: Change) {
        self.reads.set(self.reads.get() | 1 << change as u8);
    }

    /// A registration, with no tool yet, whose changes reach the component.
    pub fn registration(self: &Rc<Self>) -> Registration {
        let registration = Registration::new(renders_done);
        registration.set_owner(self.clone());
        registration
    }

    pub fn snapshot(self: &Rc<Self>) -> Snapshot {
        Snapshot { interest: self.clone(), version: self.version.get() }
    }
}

impl Owner for Interest {
    fn follows(&self, change: Change) -> bool {
        self.reads.get() & 1 << change as u8 != 0
    }

    fn notify(&self) {
        self.version.set(self.version.get().wrapping_add(1));
        self.component.force_update();
    }

    fn ask_for_render(&self) -> bool {
        app_may_suspend().then(|| self.component.force_update()).is_some()
    }
}
