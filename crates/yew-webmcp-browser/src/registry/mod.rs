//! Who owns each tool name, and what the host lists. Events go in, and effects come out.

mod catalogue;
mod listing;
mod names;
#[cfg(test)]
mod tests;

pub(crate) use catalogue::CALL_TOOL;
pub(crate) use listing::{Effect, Ticket};
pub(crate) use names::{Registry, Route};
