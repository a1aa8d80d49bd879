//! The owner's side of a tool.

use std::{fmt, rc::Rc};

use serde::Serialize;
use yew_webmcp_schema::Outcome;

use crate::{
    client::{PendingCall, arguments_json},
    platform::in_browser,
    runtime::{Framework, Owner, Slot, Target, changed, page, run, use_framework},
    tool::{Progress, Tool, ToolStatus},
};

/// Keeps a tool registered, until it is dropped. Outside a browser it does nothing.
#[derive(Debug)]
#[must_use = "dropping this unregisters the tool"]
pub struct Registration(ToolState);

/// A live view of a [`Registration`] that does not keep it alive.
#[derive(Clone)]
pub struct ToolState(Rc<Slot>);

impl Registration {
    /// A registration with no tool yet. Nothing reaches the browser before [`set`](Self::set).
    pub fn new(framework: Framework) -> Self {
        use_framework(framework);
        Self(ToolState(Rc::default()))
    }

    /// One whose tool the browser offers by itself. Only [`ToolState::call`] reaches it.
    pub fn unlisted(framework: Framework) -> Self {
        use_framework(framework);
        Self(ToolState(Rc::new(Slot { unlisted: true, ..Slot::default() })))
    }

    /// Replaces the tool. Unless something that agents see has changed, only the handler is swapped.
    pub fn set(&self, tool: Tool) {
        let slot = &self.0.0;
        let old = slot.tool.replace(Some(tool.clone()));
        slot.commits.set(slot.commits.get().wrapping_add(1));
        if slot.suspended_since.take().is_some() {
            page().wake_sleepers();
        }
        let new = tool.definition();
        let stays = match &old {
            Some(old) if old.switch == tool.switch && old.definition() == new => return,
            Some(old) => {
                old.is_enabled()
                    && old.name() == tool.name()
                    && old.definition().exposed_to == new.exposed_to
            }
            None => false,
        };
        slot.schema.take();
        self.redefine(stays && tool.is_enabled(), tool.is_enabled());
    }

    fn redefine(&self, stays: bool, is_enabled: bool) {
        let slot = &self.0.0;
        slot.tenure.set(slot.tenure.get().wrapping_add((!stays).into()));
        if in_browser() && !slot.unlisted {
            let has_host = changed(slot);
            let status = match (is_enabled, has_host) {
                (false, _) => ToolStatus::Disabled,
                (true, true) => ToolStatus::Registering,
                (true, false) => ToolStatus::Unsupported,
            };
            slot.set_status(status, has_host);
        }
    }

    /// Says who is to hear of changes to the state.
    pub fn set_owner(&self, owner: Rc<dyn Owner>) {
        self.0.0.owner.replace(Some(owner));
    }

    /// The status and the calls.
    pub fn state(&self) -> ToolState {
        self.0.clone()
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let slot = &self.0.0;
        slot.owner.take();
        if slot.tool.take().is_some() {
            self.redefine(false, false);
        }
        let running = slot.running.borrow().clone();
        running.iter().filter(|(_, depends)| *depends).for_each(|(call, _)| call.cancel());
    }
}

impl ToolState {
    /// Whether agents can see the tool.
    pub fn status(&self) -> ToolStatus {
        self.0.shown_status()
    }

    /// How many calls have started and not ended.
    pub fn running(&self) -> usize {
        self.0.running.borrow().len()
    }

    /// What the newest running call that reports its progress has last reported.
    pub fn progress(&self) -> Option<Progress> {
        self.0.running.borrow().iter().rev().find_map(|(call, _)| call.progress())
    }

    /// How the latest call ended.
    pub fn last_outcome(&self) -> Option<Outcome> {
        self.0.last_outcome.borrow().clone()
    }

    /// Brings the tool a call that the browser has had from an agent by another way.
    pub fn call(&self, arguments: impl Serialize) -> PendingCall {
        let (target, arguments) = (Target::new(&self.0), arguments_json(&arguments));
        PendingCall::new(|call| Ok(run(target, arguments?, call, true)))
    }
}

impl PartialEq for ToolState {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for ToolState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ToolState").field("status", &self.status()).finish_non_exhaustive()
    }
}
