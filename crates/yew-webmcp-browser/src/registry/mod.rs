//! Who owns each tool name on this page, and keeping the host in step with that.

mod claim;
mod discovery;
mod names;
mod offer;
mod registration;
mod settle;
mod status;

pub use claim::Change;
pub(crate) use claim::{Claim, Target};
pub(crate) use discovery::{host, look_for_host};
pub(crate) use names::{claims, offer, owner, owners};
pub(crate) use offer::hold;
pub use registration::{Registration, ToolState};
pub use settle::{LoadingTools, Renderer, settled};
pub(crate) use settle::{rendered, settled_in_time};
pub use status::{RegistrationError, ToolStatus};
