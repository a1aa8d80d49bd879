//! What the inspector knows. None of it belongs to a pane, so it lasts while panes come and go.

pub mod draft;
pub mod entry;
pub mod identity;
pub mod json;
pub mod launch;
pub mod listing;
pub mod log;
pub mod parameter;
pub mod recorder;
pub mod rows;
pub mod session;
