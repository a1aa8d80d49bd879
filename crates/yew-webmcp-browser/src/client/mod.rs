//! Finding and calling tools from inside the page.

mod calling;
mod listing;
mod pending;
mod watch;

pub use listing::Client;
pub(crate) use pending::arguments_json;
pub use pending::{Canceller, PendingCall};
pub use watch::Watch;
