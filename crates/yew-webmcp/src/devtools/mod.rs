//! A view of this page's own tools and calls, for inspectors, tests and logging.

mod file;
mod form_schema;
mod forms;

pub use file::ToolFile;
pub use forms::{DeclaredForm, declared_forms};
pub use yew_webmcp_browser::devtools::*;
pub use yew_webmcp_schema::{
    Repair,
    lint::{Lint, LintKind, Usage, result as lint_result},
};

pub use crate::form::waiting_forms;
