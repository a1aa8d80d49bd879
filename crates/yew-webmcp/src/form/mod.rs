//! Forms as tools. Each group of modules imports only the groups below it.

// The hooks.
mod builder;
mod declarative;
mod handle;
mod hook;

// An agent's call.
mod call;
mod caller;
mod draft;
mod fill;
mod ledger;
mod markup;
mod overwritten;
mod schema;
mod state;

// Submitting, whoever does it.
mod desk;
mod feedback;
mod handler;
mod kept;
mod listeners;
mod person;
mod privacy;
mod review;
mod wording;

// From controls to values and back.
mod control;
mod field;
mod names;
mod pristine;
mod shape;
mod spelling;

pub use builder::{Form, FormBuilder};
pub use declarative::use_declarative_form;
pub use handle::{UseDeclarativeFormHandle, UseFormHandle};
pub use hook::use_webmcp_form;
pub use state::waiting_forms;
