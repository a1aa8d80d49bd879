//! The client, and its list of tools.

use std::pin::{Pin, pin};

use implicit_clone::{ImplicitClone, unsync::IString};
use yew_webmcp_schema::CallError;

use crate::{
    host::Rejection,
    late,
    runtime::{compiled, info, page, settle_own, within},
    tool::{ToolInfo, ToolStatus},
};

/// How long a host may take to list its tools.
const LISTING_DEADLINE_MS: f64 = 5_000.0;

/// Lists and calls tools, for an assistant inside the page.
///
/// It goes through the browser's WebMCP, and so also sees other scripts' and frames' tools. Where
/// there is no WebMCP, or one that cannot list and call, it serves this app's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Client {
    pub(super) origins: Vec<IString>,
}

impl ImplicitClone for Client {}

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

    /// The tools that can be called now, by name. It waits for pending renders and registrations.
    pub async fn tools(&self) -> Result<Vec<ToolInfo>, CallError> {
        settle_own().await?;
        late::entry(|| -> Pin<Box<dyn Future<Output = _>>> { Box::pin(self.list()) }).await
    }

    async fn list(&self) -> Result<Vec<ToolInfo>, CallError> {
        let (page, mut listed) = (page(), Ok(Vec::new()));
        if let Some(host) = page.host().filter(|host| host.can_list_and_call()) {
            within(LISTING_DEADLINE_MS, pin!(async { listed = host.tools(&self.origins).await }))
                .await;
        }
        let mut tools = match listed {
            Err(Rejection::Forbidden(reason)) => return Err(CallError::Unavailable(reason)),
            listed => listed.unwrap_or_default(),
        };

        // The host's entries for our own tools can lag, or be a fixed catalogue.
        let registry = page.registry.borrow();
        tools.retain_mut(|tool| {
            let listed = registry.listed(&tool.name).filter(|_| !tool.is_in_other_frame());
            tool.entry.iter_mut().for_each(|entry| entry.is_own = listed.is_some());
            listed.is_none() || registry.is_in_step(&tool.name)
        });
        let owners: Vec<_> = registry.owners().map(|(target, _)| target.clone()).collect();
        drop(registry);
        let by_name = |a: &ToolInfo, b: &ToolInfo| {
            (&a.name, a.is_in_other_frame()).cmp(&(&b.name, b.is_in_other_frame()))
        };
        tools.sort_by(by_name);
        let mut unlisted = Vec::new();
        for target in owners {
            if let Ok(tool) = target.current()
                && !matches!(*target.slot.status.borrow(), ToolStatus::Failed(_))
                && tools
                    .binary_search_by(|other| {
                        (other.name.as_str(), other.is_in_other_frame()).cmp(&(tool.name(), false))
                    })
                    .is_err()
            {
                unlisted
                    .push(info(tool.definition(), compiled(&target.slot, &tool).ok().as_deref()));
            }
        }
        tools.append(&mut unlisted);
        tools.sort_by(by_name);
        Ok(tools)
    }
}
