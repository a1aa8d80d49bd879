//! Awaiting the person's answer inside a handler.

mod dialog;
mod guard;
mod question;
mod queue;

pub use dialog::{ConfirmDialog, ConfirmDialogProps};
pub use question::Question;
pub use queue::{Prompt, UseConfirmHandle, use_confirm};
