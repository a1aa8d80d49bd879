//! One policy for all tools.

use yew::prelude::*;
use yew_webmcp_browser::{InterceptedCall, Interception, Next};
use yew_webmcp_schema::{Reply, ToolError};

use crate::commit::{Commit, use_committer};

/// While this component is mounted, every call of every tool and form passes through `policy`
/// first. Only the person's own submit does not.
///
/// Interceptors nest in the order in which they were first rendered or registered: a parent's is
/// outside its children's, and of two in one component the first is outside. Each call uses the
/// closure of the newest render. On a server the hook does nothing.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::{ToolError, use_webmcp_interceptor};
///
/// #[component]
/// fn App() -> Html {
///     let signed_in = *use_state(|| false);
///     use_webmcp_interceptor(async move |call, next| {
///         if !signed_in && call.tool_name() != "sign_in" {
///             return Err(ToolError::new("Sign in first."));
///         }
///         next.run().await
///     });
///     Html::default()
/// }
/// ```
#[hook]
pub fn use_webmcp_interceptor<F>(policy: F)
where
    F: AsyncFn(InterceptedCall, Next) -> Result<Reply, ToolError> + 'static,
{
    let scope = use_committer(|_| InterceptorGuard(Interception::new()));
    scope.offer(Box::new(|guard| guard.set(policy)));
}

/// Like [`use_webmcp_interceptor`], until the result is dropped: for stores and plain code.
pub fn register_interceptor<F>(policy: F) -> InterceptorGuard
where
    F: AsyncFn(InterceptedCall, Next) -> Result<Reply, ToolError> + 'static,
{
    let guard = InterceptorGuard(Interception::new());
    guard.set(policy);
    guard
}

/// Keeps an interceptor in place. [`register_interceptor`] makes one.
#[derive(Debug)]
#[must_use = "dropping this removes the interceptor"]
pub struct InterceptorGuard(Interception);

impl InterceptorGuard {
    /// Replaces the policy, which keeps its place among the others.
    pub fn set<F>(&self, policy: F)
    where
        F: AsyncFn(InterceptedCall, Next) -> Result<Reply, ToolError> + 'static,
    {
        self.0.set(policy);
    }
}

impl Commit for InterceptorGuard {
    type Value = Box<dyn FnOnce(&Self)>;

    fn commit(&self, set: Self::Value) {
        set(self);
    }
}
