//! What the end-to-end tests drive: the built apps on loopback, in a real Chromium.
//!
//! `cargo xtask test` builds the apps and says how to start the browser.

mod devtools;
mod provider;
mod server;
mod tab;

pub use devtools::DevTools;
pub use provider::{Asked, Provider, Streaming, events};
pub use server::{app, app_folder, serve, shop_is_split, with_header};
pub use tab::Tab;
