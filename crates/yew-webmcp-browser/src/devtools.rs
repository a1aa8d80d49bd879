//! A view of this page's own tools and calls, for inspectors, tests and logging.

use std::{fmt, rc::Rc};

use implicit_clone::{ImplicitClone, unsync::IString};
use yew_webmcp_schema::{
    CallError,
    lint::{self, Lint, Usage},
};

pub use crate::runtime::{CallControl, CallId, Event, ToolVersion};
use crate::{
    host::entry_overhead,
    late,
    platform::{in_browser, spawn},
    runtime::{self, Slot, Target, compiled, info, page, run},
    tool::{Call, ToolInfo, ToolStatus},
};

/// A tool that this page has declared, whether or not agents can see it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeclaredTool {
    /// Its definition.
    pub info: ToolInfo,
    /// Its status. Here `Disabled` and `Failed` also show without WebMCP, so `Unsupported` means
    /// that the tool works, but only for callers inside the page.
    pub status: ToolStatus,
    /// Why it is disabled, if the app has said.
    pub disabled_because: Option<IString>,
    /// Tells it from other tools that have, or had, its name.
    pub version: ToolVersion,
}

impl DeclaredTool {
    /// Calls this very tool with exactly this JSON text, as an agent's call but not through the
    /// browser. Observers hear of the call, and of its end, under the id that is returned.
    pub fn start(&self, arguments: &str) -> Result<CallId, CallError> {
        let target = Target::new(&self.version.slot.upgrade().ok_or(CallError::Gone)?);
        if target.current()?.name() != self.info.name {
            return Err(CallError::Gone);
        }
        if let ToolStatus::Failed(reason) = &*target.slot.status.borrow() {
            return Err(CallError::Unavailable(reason.to_string()));
        }
        let id = CallId(page().calls_made.get());
        let outcome = late::entry(|| run(target, arguments.into(), Call::new(), false));
        spawn(Box::pin(async { drop(outcome.await) }));
        Ok(id)
    }
}

impl ImplicitClone for DeclaredTool {}

/// Every tool that this page has declared, by name.
///
/// In a split build the list is empty until the runtime is there, which `ToolsChanged` tells.
pub fn declared_tools() -> Vec<DeclaredTool> {
    if late::is_loaded() {
        return late::entry(describe_slots);
    }
    if !page().needs_runtime.replace(true) {
        runtime::schedule();
    }
    Vec::new()
}

fn describe_slots() -> Vec<DeclaredTool> {
    let declared = |slot: &Rc<Slot>| {
        let tool = slot.tool()?;
        Some(DeclaredTool {
            info: info(tool.definition(), compiled(slot, &tool).ok().as_deref()),
            status: slot.status.borrow().clone(),
            disabled_because: tool.switch.reason.clone(),
            version: ToolVersion::new(slot, &tool),
        })
    };
    let slots = page().slots.borrow().clone();
    let mut tools: Vec<_> = slots.iter().filter_map(declared).collect();
    tools.sort_by(|a, b| a.info.name.cmp(&b.info.name));
    tools
}

/// How much of a limited host's patience the page has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Catalogue {
    /// How often the list of tools has changed. A host may have seen fewer changes.
    pub changes: usize,
    /// Whether the host's limits apply here, by its own nature or through `limit_listed_tools`.
    pub is_limited: bool,
    /// Whether the list has changed for the last time.
    pub is_fixed: bool,
}

impl ImplicitClone for Catalogue {}

impl Catalogue {
    /// Whether this visit has changed the list more often than a host that we cannot detect allows.
    pub fn lint(&self) -> Option<Lint> {
        lint::list(&[], &lint::usage(0, 0, self.changes)).pop()
    }
}

/// The state of the list that the host has.
pub fn catalogue() -> Catalogue {
    let registry = page().registry.borrow();
    Catalogue {
        changes: registry.changes(),
        is_limited: registry.is_limited(),
        is_fixed: registry.is_fixed(),
    }
}

/// How much of each host's limits a page with these tools uses. Changes are this visit's so far.
pub fn usage(tools: &[ToolInfo]) -> Vec<Usage> {
    let overhead = if in_browser() { entry_overhead() } else { 0 };
    let bytes = tools.iter().map(|tool| tool.to_json().to_string().len() + overhead).sum();
    lint::usage(tools.len(), bytes, catalogue().changes)
}

/// What could keep a host from taking these tools as one list. [`ToolInfo::lints`] has each tool's own.
///
/// Limits that the library keeps to by itself, through `limit_listed_tools`, are left out.
pub fn lint_list(tools: &[ToolInfo]) -> Vec<Lint> {
    let (mut usage, cap) = (usage(tools), page().cap.get());
    usage.retain(|usage| usage.unit != "changes");
    usage.retain(|usage| {
        cap.is_none_or(|cap| usage.unit == "tools" && cap.min(lint::MAX_LISTED_TOOLS) > usage.limit)
    });
    lint::list(&tools.iter().map(|tool| tool.name.as_str()).collect::<Vec<_>>(), &usage)
}

/// Calls `callback` for each event, until the result is dropped.
pub fn observe(callback: impl Fn(&Event) + 'static) -> Observer {
    let callback: runtime::Observer = Rc::new(callback);
    if in_browser() {
        page().observers.borrow_mut().push(callback.clone());
        runtime::begin_observing();
        runtime::schedule();
    }
    Observer(callback)
}

/// Keeps a callback of [`observe`] subscribed.
#[must_use = "dropping this ends the subscription"]
pub struct Observer(runtime::Observer);

impl Drop for Observer {
    fn drop(&mut self) {
        page().observers.borrow_mut().retain(|other| !Rc::ptr_eq(other, &self.0));
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Observer").finish_non_exhaustive()
    }
}
