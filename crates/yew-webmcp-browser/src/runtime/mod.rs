//! The page's one piece of global state, and all that acts on it: it carries out the registry's and
//! the queue's effects, and makes every call into the app's code, guarded against panics.
//!
//! | From the top | Modules |
//! |---|---|
//! | What hooks and guards call | `seam` |
//! | A call's way | `incoming`, `gateway`, `run`, `start` |
//! | Keeping the host's list current | `settle`, `listing` |
//! | What the host says of calls | `activity` |
//! | The state, and time | `clock`, `page` |
//! | Its parts | `job`, `events`, `slot`, `schemas` |

mod activity;
mod clock;
mod events;
mod gateway;
mod incoming;
mod job;
mod listing;
mod page;
mod run;
mod schemas;
mod seam;
mod settle;
mod slot;
mod start;

pub(crate) use activity::begin_observing;
pub(crate) use clock::{until, within};
pub use events::{Activity, CallControl, CallId, Event, ToolVersion};
pub(crate) use job::{Job, Transit, Wrap};
pub(crate) use listing::compiled;
pub use page::Framework;
pub(crate) use page::{Observer, page};
pub(crate) use run::run;
pub(crate) use schemas::{check, info};
pub use seam::{
    Loading, announce, is_supported, limit_listed_tools, out_of_turn, settled, to_response,
};
pub(crate) use seam::{changed, give_up_turn, schedule, settle_own, use_framework};
pub use slot::{Change, Owner};
pub(crate) use slot::{Slot, Target};
