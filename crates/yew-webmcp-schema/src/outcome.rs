//! The ways in which a call can end, and how each travels in a reply.

use std::{error::Error, fmt};

use serde_json::Value;

use crate::{Reply, ToolError};

/// How a call ended.
pub type Outcome = Result<Reply, CallError>;

/// Why a call gave no result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CallError {
    /// The arguments were refused, and nothing was done.
    InvalidArguments(ToolError),
    /// The handler or an interceptor returned this error.
    Tool(ToolError),
    /// The tool was disabled or removed before the call started.
    Gone,
    /// The tool is disabled, for the reason that the app gave.
    Disabled(String),
    /// The call was cancelled.
    Cancelled,
    /// The call waited too long behind a running call of the tool with this name, and did not start.
    Busy(String),
    /// The handler panicked.
    Panicked,
    /// The page did not finish rendering in time. If the handler had run, this is what it returned.
    Stalled(Option<Reply>),
    /// The page did not finish loading in time. If the handler had run, this is what it returned.
    Loading(Option<Reply>),
    /// The browser failed, as the text says. Whether a call ran is unknown.
    Unavailable(String),
}

pub(crate) const INVALID_ARGUMENTS: &str = "invalid_arguments";

impl CallError {
    /// The error reply that an agent gets for this.
    pub fn to_tool_error(&self) -> ToolError {
        let text = |name, text: &String| Some((name, Value::String(text.clone())));
        let result = |reply: &Option<Reply>| Some(("result", reply.as_ref()?.to_value()));
        let (kind, field) = match self {
            Self::Tool(error) => return error.clone(),
            Self::InvalidArguments(error) => return error.clone().of_kind(INVALID_ARGUMENTS),
            Self::Gone => ("gone", None),
            Self::Disabled(reason) => ("disabled", text("reason", reason)),
            Self::Cancelled => ("cancelled", None),
            Self::Busy(running) => ("busy", text("running", running)),
            Self::Panicked => ("panicked", None),
            Self::Stalled(reply) => ("stalled", result(reply)),
            Self::Loading(reply) => ("loading", result(reply)),
            Self::Unavailable(_) => ("unavailable", None),
        };
        let mut error = ToolError::new(self.to_string()).of_kind(kind);
        error.fields.extend(field.map(|(name, value)| (name.into(), value)));
        error
    }

    /// The inverse of [`to_tool_error`](Self::to_tool_error). It goes by the reply's `errorKind`.
    pub fn from_tool_error(error: ToolError) -> Self {
        let text = |name| error.field(name).and_then(Value::as_str).unwrap_or_default().into();
        let result = || Reply::new(error.field("result")?).ok();
        match error.kind.as_str() {
            INVALID_ARGUMENTS => Self::InvalidArguments(error),
            "gone" => Self::Gone,
            "disabled" => Self::Disabled(text("reason")),
            "cancelled" => Self::Cancelled,
            "busy" => Self::Busy(text("running")),
            "panicked" => Self::Panicked,
            "stalled" => Self::Stalled(result()),
            "loading" => Self::Loading(result()),
            "unavailable" => Self::Unavailable(error.message().into()),
            _ => Self::Tool(error),
        }
    }

    /// What a handler's own error comes to. It may pass on the failure of another tool, whose kind
    /// would be false of a call that has run.
    #[doc(hidden)]
    pub fn from_handler(error: ToolError) -> Self {
        match error.kind.as_str() {
            INVALID_ARGUMENTS => Self::InvalidArguments(error),
            _ => Self::Tool(error.of_kind("")),
        }
    }
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidArguments(error) | Self::Tool(error) => return error.fmt(f),
            Self::Gone => {
                "This tool is no longer available, so nothing was done. List the tools again."
            }
            Self::Disabled(reason) => {
                return write!(f, "This tool is not available now, so nothing was done. {reason}");
            }
            Self::Cancelled => "The call was cancelled.",
            Self::Busy(running) => {
                return write!(
                    f,
                    "A call of \"{running}\" is still running, so nothing was done. Try again when it ends."
                );
            }
            Self::Panicked => {
                "The tool failed because of a fault in the page, and may have done part of its work."
            }
            Self::Stalled(None) => {
                "The page has stopped rendering, so nothing was done. It may need a reload."
            }
            Self::Stalled(Some(_)) => {
                "The tool ran, but the page has stopped rendering. It may need a reload."
            }
            Self::Loading(None) => "The page is still loading, so nothing was done. Try again soon.",
            Self::Loading(Some(_)) => {
                "The tool ran, so do not repeat it, but the page is still loading. List the tools again soon."
            }
            Self::Unavailable(reason) => reason,
        })
    }
}

impl Error for CallError {}

/// The person said no, or the prompt went away. `?` turns it into an error reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declined;

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("The person did not approve this. Do not try again unless they ask you to.")
    }
}

impl Error for Declined {}
