//! What observers are told.

use implicit_clone::{ImplicitClone, unsync::IString};
use yew_webmcp_schema::{Outcome, Repair};

use crate::tool::Progress;

/// Something that happened to this page's tools.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The tools or their statuses may have changed.
    ToolsChanged,
    /// A call has arrived, from any caller.
    CallArrived {
        /// Pairs this with its `CallEnded`.
        id: CallId,
        /// The tool's name.
        tool: IString,
        /// The JSON that was sent.
        arguments: IString,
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
pub struct CallId(pub(super) u64);

/// What an agent is doing with one of this document's tools, which is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Activity {
    /// A call has begun: WebMCP's `toolactivated`.
    Activated(IString),
    /// A call was cancelled: WebMCP's `toolcancel`.
    Cancelled(IString),
}

impl ImplicitClone for CallId {}
impl ImplicitClone for Activity {}
