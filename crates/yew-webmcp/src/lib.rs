//! Offers a Yew app's features to AI agents as tools, through the browser's WebMCP API.
//!
//! Calls are always validated, never lose an update, and return with the page rendered.
//!
//! | To | Use |
//! |---|---|
//! | Offer a tool from a component | [`Tool`], [`use_webmcp_tool`] |
//! | Offer a changing list | [`use_webmcp_tools`] |
//! | Offer one from anywhere else | [`register_tool`] |
//! | Ask the person first | [`use_confirm`], [`ConfirmDialog`] |
//! | Offer a form | [`use_webmcp_form`], [`use_declarative_form`] |
//! | Put one policy around all calls | [`use_webmcp_interceptor`] |
//! | Have calls wait for a page that loads | [`Suspense`], [`WaitForTools`] |
//! | Call tools from the page | [`use_webmcp_client`], [`Client`] |
//! | Show that an agent is at work | [`use_webmcp_activity`] |

mod barrier;
mod client;
mod commit;
mod confirm;
pub mod devtools;
mod form;
mod guard;
mod handle;
mod interceptor;
mod loading;
mod suspension;
mod tool;
mod tools;

pub use client::{UseClientHandle, use_webmcp_activity, use_webmcp_client, use_webmcp_support};
pub use confirm::{
    ConfirmDialog, ConfirmDialogProps, Prompt, Question, UseConfirmHandle, use_confirm,
};
pub use form::{
    Form, FormBuilder, UseDeclarativeFormHandle, UseFormHandle, use_declarative_form,
    use_webmcp_form,
};
pub use guard::{ToolGuard, register_tool, settled};
pub use handle::UseToolHandle;
pub use interceptor::{InterceptorGuard, register_interceptor, use_webmcp_interceptor};
pub use loading::{Suspense, WaitForTools};
pub use tool::use_webmcp_tool;
pub use tools::{UseToolsHandle, use_webmcp_tools};
pub use yew_webmcp_browser::{
    Activity, Annotations, Call, CallError, Canceller, Client, InterceptedCall, Next, Outcome,
    PendingCall, Progress, RegistrationError, Tool, ToolInfo, ToolStatus, Watch,
    limit_listed_tools, out_of_turn,
};
pub use yew_webmcp_schema::{Declined, Issue, Reply, SchemaError, TellAgent, ToolError};

/// The types behind [`Tool::new`] and `execute`, which apps rarely need to name.
pub mod builder {
    pub use yew_webmcp_browser::{
        DerivedInput, DerivedOutput, GivenInput, NoOutput, ToolBuilder, ToolInput, ToolOutput,
    };
}
