//! Finding and calling tools from inside the page.

mod pending;
mod watch;

use implicit_clone::unsync::IString;
use serde::Serialize;
use yew_webmcp_schema::Reply;

pub use pending::{Canceller, PendingCall};
pub use watch::{Activity, Watch};

use crate::{
    Call, CallError, Outcome, ToolInfo,
    registry::{self, Target},
    tool::arguments_json,
};

/// Lists and calls tools, for an assistant inside the page.
///
/// It goes through the browser's WebMCP, and so also sees other scripts' and frames' tools. Where
/// there is no WebMCP, it serves this app's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Client {
    origins: Vec<IString>,
}

impl Client {
    /// A client for the tools of this document and its same-origin frames.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also sees the tools that frames of these origins have exposed to this one.
    #[must_use]
    pub fn from_origins(mut self, origins: impl IntoIterator<Item: Into<IString>>) -> Self {
        self.origins = origins.into_iter().map(Into::into).collect();
        self
    }

    /// The tools that can be called now, by name.
    pub async fn tools(&self) -> Result<Vec<ToolInfo>, CallError> {
        let mut tools = match registry::look_for_host() {
            Some(host) => host.tools(&self.origins).await.map_err(CallError::Unavailable)?,
            None => {
                let current = registry::owners()
                    .into_iter()
                    .filter_map(|owner| Target::new(&owner).current().ok());
                current
                    .map(|(tool, schema)| ToolInfo::of(&tool.parts.definition, Some(&schema)))
                    .collect()
            }
        };
        tools.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(tools)
    }

    /// Starts a call with typed arguments, a JSON value or `()`. Dropping the result cancels it.
    pub fn call(&self, tool: &ToolInfo, arguments: impl Serialize) -> PendingCall {
        self.call_json(tool, arguments_json(&arguments))
    }

    fn call_json(&self, tool: &ToolInfo, arguments: Result<String, CallError>) -> PendingCall {
        match (registry::host().zip(tool.entry.as_ref()), arguments) {
            (Some((host, entry)), Ok(arguments)) => {
                let call = Call::new();
                let answer = host.execute(entry, arguments, &call.signal());
                let (client, tool, token) = (self.clone(), tool.clone(), call.clone());
                PendingCall::new(
                    call,
                    Box::pin(async move {
                        match answer.await {
                            _ if token.is_cancelled() => Err(CallError::Cancelled),
                            answer => client.interpret(&tool, answer).await,
                        }
                    }),
                )
            }
            (_, arguments) => {
                PendingCall::local(registry::owner(&tool.name).as_ref().map(Target::new), arguments)
            }
        }
    }

    async fn interpret(&self, tool: &ToolInfo, answer: Result<Reply, String>) -> Outcome {
        match answer {
            Ok(reply) => {
                reply.to_error().map_or(Ok(reply), |error| Err(CallError::from_tool_error(error)))
            }
            // Hosts give one vague error both for a tool that is gone and for one that threw.
            Err(reason) => match self.tools().await {
                Ok(tools) if !tools.iter().any(|other| other.is_same_tool(tool)) => {
                    Err(CallError::Gone)
                }
                _ => Err(CallError::Unavailable(reason)),
            },
        }
    }
}
