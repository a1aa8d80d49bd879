//! The ways in which a call can end.

use std::{error::Error, fmt};

use yew_webmcp_schema::{Reply, ToolError};

/// How a call ended.
pub type Outcome = Result<Reply, CallError>;

/// Why a call gave no result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CallError {
    /// The arguments were refused, and the handler did not run.
    InvalidArguments(ToolError),
    /// The handler returned this error.
    Tool(ToolError),
    /// The tool was disabled or removed before the call started.
    Gone,
    /// The call was cancelled.
    Cancelled,
    /// The call waited too long behind one running call of the same tool, and did not start.
    Busy,
    /// The handler panicked.
    Panicked,
    /// The page did not finish rendering in time. If the handler had run, this is what it returned.
    Stalled(Option<Reply>),
    /// The browser could not make the call, for the reason given.
    Unavailable(String),
}

impl CallError {
    /// The error reply that an agent gets for this.
    pub fn to_tool_error(&self) -> ToolError {
        match self {
            Self::InvalidArguments(error) | Self::Tool(error) => error.clone(),
            Self::Stalled(Some(reply)) => {
                ToolError::new(self.message()).with("result", reply.as_str())
            }
            _ => ToolError::new(self.message()),
        }
    }

    /// The error behind a reply that came through the browser.
    pub(crate) fn from_tool_error(error: ToolError) -> Self {
        let result = error.field("result").and_then(|result| result.as_str());
        let stalled = Self::Stalled(result.map(|text| Reply::from_text(text.into())));
        let ours = [Self::Gone, Self::Busy, Self::Panicked, stalled];
        match ours.into_iter().find(|ours| ours.message() == error.message()) {
            Some(ours) => ours,
            None if error.issues().is_empty() => Self::Tool(error),
            None => Self::InvalidArguments(error),
        }
    }

    fn message(&self) -> &str {
        match self {
            Self::InvalidArguments(error) | Self::Tool(error) => error.message(),
            Self::Gone => {
                "This tool is no longer available, so nothing was done. List the tools again."
            }
            Self::Cancelled => "The call was cancelled.",
            Self::Busy => {
                "An earlier call of this tool is still running, so nothing was done. Try again when it ends."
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
            Self::Unavailable(reason) => reason,
        }
    }
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl Error for CallError {}
