//! Tools outside function components.

use std::rc::Rc;

use yew::Callback;
use yew_webmcp_browser::{Change, Outcome, Owner, Progress, Registration, Tool, ToolStatus};

use crate::barrier::renders_done;

/// Offers `tool` until the result is dropped: for struct components, stores and plain code.
///
/// The same guarantees hold as for the hooks. On a server it does nothing.
///
/// ```
/// use yew_webmcp::{Tool, register_tool};
///
/// let version = Tool::new("get_version", "Tells the app's version.")
///     .read_only()
///     .execute(async |(), _call| Ok("version 1"));
/// let guard = register_tool(version.clone());
/// guard.set(version.enabled(false));
/// ```
pub fn register_tool(tool: Tool) -> ToolGuard {
    let registration = Registration::new(renders_done);
    registration.set(tool);
    ToolGuard(registration)
}

/// Keeps a tool registered. [`register_tool`] makes one.
#[derive(Debug)]
#[must_use = "dropping this unregisters the tool"]
pub struct ToolGuard(Registration);

impl ToolGuard {
    /// Replaces the tool, as a new render does for a hook.
    pub fn set(&self, tool: Tool) {
        self.0.set(tool);
    }

    /// Whether agents can see the tool.
    pub fn status(&self) -> ToolStatus {
        self.0.state().status()
    }

    /// How many calls have started and not ended.
    pub fn running(&self) -> usize {
        self.0.state().running()
    }

    /// How far a running call is, once it has [reported](crate::Call::report) that.
    pub fn progress(&self) -> Option<Progress> {
        self.0.state().progress()
    }

    /// How the latest call ended, if any has.
    pub fn last_outcome(&self) -> Option<Outcome> {
        self.0.state().last_outcome()
    }

    /// Emits `callback` whenever one of those four changes.
    pub fn on_change(&self, callback: Callback<()>) {
        self.0.set_owner(Rc::new(Listener(callback)));
    }
}

struct Listener(Callback<()>);

impl Owner for Listener {
    fn follows(&self, _: Change) -> bool {
        true
    }

    fn notify(&self) {
        self.0.emit(());
    }
}

/// Waits until Yew has rendered all pending changes, and the browser lists the tools that result.
///
/// Every call waits for this before it returns. Use it in a handler that needs its own change in
/// the DOM, and in tests. Outside a browser it returns at once.
pub async fn settled() {
    yew_webmcp_browser::settled(renders_done).await;
}
