//! What observers are told.

use std::{
    fmt,
    rc::{Rc, Weak},
};

use implicit_clone::{ImplicitClone, unsync::IString};
use yew_webmcp_schema::{CallError, Outcome, Repair};

use super::slot::Slot;
use crate::tool::{Call, Definition, Progress, Tool};

/// Something that happened to this page's tools.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The tools or their statuses may have changed.
    ToolsChanged,
    /// A call has arrived, from any caller.
    #[non_exhaustive]
    CallArrived {
        /// Pairs this with its `CallEnded`.
        id: CallId,
        /// The tool's name.
        tool: IString,
        /// The JSON that was sent.
        arguments: IString,
        /// Which tool of that name it is for.
        version: ToolVersion,
        /// Cancels it.
        control: CallControl,
    },
    /// A call has had its turn and passed the interceptors.
    #[non_exhaustive]
    CallStarted {
        /// The call.
        id: CallId,
        /// The tool that takes it, which may have changed while the call waited.
        version: ToolVersion,
    },
    /// A host's call has reached no tool, as when a fixed catalogue's entry is no longer live.
    #[non_exhaustive]
    CallRefused {
        /// The name that was called.
        tool: IString,
        /// The JSON that was sent.
        arguments: IString,
        /// What the agent is told.
        error: CallError,
    },
    /// A running call has reported how far it is.
    CallProgressed {
        /// The call.
        id: CallId,
        /// What it reported.
        progress: Progress,
    },
    /// A call has ended, and the page has rendered.
    CallEnded {
        /// Pairs this with its `CallArrived`.
        id: CallId,
        /// The tool's name.
        tool: IString,
        /// The first hundred repairs made to its arguments.
        repairs: Vec<Repair>,
        /// How it ended.
        outcome: Outcome,
    },
    /// An agent did something with any tool of this document, also another script's.
    Activity(Activity),
}

/// Tells one call from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallId(pub(crate) u64);

/// Cancels a call that an observer has heard of, whoever made it.
#[derive(Clone, Debug)]
pub struct CallControl(pub(super) Call);

impl CallControl {
    /// Cancels the call, and says whether that came in time: before its end, and before its handler
    /// committed.
    pub fn cancel(&self) -> bool {
        if !self.0.is_committed() {
            self.0.cancel();
        }
        self.0.is_cancelled()
    }
}

/// One hook's or guard's tool, as it was defined at one moment. It does not keep the tool alive.
///
/// Two are equal if they are the [same tool](Self::is_same_tool) with the same definition.
#[derive(Clone)]
pub struct ToolVersion {
    pub(crate) slot: Weak<Slot>,
    definition: Rc<Definition>,
    is_declarative: bool,
}

impl ToolVersion {
    pub(crate) fn new(slot: &Rc<Slot>, tool: &Tool) -> Self {
        let definition = Rc::new(tool.definition().clone());
        Self { slot: Rc::downgrade(slot), definition, is_declarative: slot.unlisted }
    }

    /// Whether `other` has the same owner and name. A tool stays the same while it is disabled or
    /// described anew, and a component that mounts again has another.
    pub fn is_same_tool(&self, other: &Self) -> bool {
        self.slot.ptr_eq(&other.slot) && self.definition.name == other.definition.name
    }

    /// The description that it had.
    pub fn description(&self) -> &IString {
        &self.definition.description
    }

    /// Whether it is the handler of a form that the browser offers by itself.
    pub fn is_declarative(&self) -> bool {
        self.is_declarative
    }
}

impl PartialEq for ToolVersion {
    fn eq(&self, other: &Self) -> bool {
        self.slot.ptr_eq(&other.slot) && self.definition == other.definition
    }
}

impl fmt::Debug for ToolVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("ToolVersion").field(&self.definition.name).finish_non_exhaustive()
    }
}

/// What an agent is doing with one of this document's tools, which is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Activity {
    /// A call has begun: WebMCP's `toolactivated`.
    Activated(IString),
    /// A call was cancelled: WebMCP's `toolcancel`.
    Cancelled(IString),
}

impl ImplicitClone for CallId {}
impl ImplicitClone for CallControl {}
impl ImplicitClone for ToolVersion {}
impl ImplicitClone for Activity {}
