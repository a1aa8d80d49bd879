//! An agent inside the page, for visitors whose browsers bring none.
//!
//! ```
//! use yew::prelude::*;
//! use yew_webmcp_assistant::{Assistant, STYLESHEET};
//!
//! #[component]
//! fn Help() -> Html {
//!     html! {
//!         <aside>
//!             <style>{ STYLESHEET }</style>
//!             <Assistant endpoint="/api/chat" model="default" />
//!         </aside>
//!     }
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Show a chat | [`Assistant`] |
//! | Choose its tools, approvals and limits | [`Options`] |
//! | Draw your own | [`use_assistant`] |
//! | Bring another kind of model | [`model::Model`], [`Chat`] |

mod chat;
mod conversation;
mod history;
mod hook;
pub mod model;
mod openai;
mod options;
mod reply;
mod run;
mod session;
mod text;
mod tools;

pub use chat::{Assistant, AssistantProps, Chat, ChatProps};
pub use conversation::{Author, CallState, Failure, Message, Status, ToolCall};
pub use hook::{NotSent, UseAssistantHandle, use_assistant};
pub use openai::ChatCompletions;
pub use options::Options;
pub use session::Approval;

/// Optional styles for [`Assistant`] and [`Chat`], to put in a `<style>`. They take the page's font
/// and colours, and the accent from `--webmcp-assistant-accent`.
pub const STYLESHEET: &str = include_str!("chat/style.css");
