//! Tests for a Yew app's WebMCP tools.
//!
//! [`call`], [`assert_lint_free`] and [`snapshot`] work on a [`Tool`] in a plain `cargo test`.
//! [`Page`] mounts a component under wasm-bindgen-test, with or without WebMCP in the browser.
//! [`tool_file_test!`] keeps all of an app's tools in a file, for review and for evals.
//!
//! ```
//! use serde_json::json;
//! use yew_webmcp::Tool;
//! use yew_webmcp_testing::{assert_lint_free, call};
//!
//! #[derive(serde::Deserialize, schemars::JsonSchema)]
//! struct Double {
//!     /// The number to double.
//!     number: u16,
//! }
//!
//! let tool = Tool::new("double", "Doubles a number.")
//!     .execute(async |input: Double, _call| Ok(u32::from(input.number) * 2));
//!
//! assert_lint_free(&tool);
//! assert_eq!(call(&tool, json!({"number": "21"})).unwrap().to_value(), 42);
//! assert!(call(&tool, json!({"number": -1})).is_err());
//! ```

mod page;
#[doc(hidden)]
pub mod stored;

use serde::Serialize;
use yew_webmcp::{Outcome, Tool, ToolInfo};

pub use page::{Page, StartedCall};
pub use yew_webmcp::devtools::ToolFile;

/// Calls `tool` with JSON or typed arguments, through the same checks and repairs as an agent's
/// call, and blocks until it ends. In a browser, await [`Tool::call`] instead.
pub fn call(tool: &Tool, arguments: impl Serialize) -> Outcome {
    futures_executor::block_on(tool.call(arguments))
}

/// Panics with a list of what is wrong, unless `tool` can be registered and has no lints.
#[track_caller]
pub fn assert_lint_free(tool: &Tool) {
    assert_no_lints(&[info(tool)]);
}

/// All that an agent sees of `tool`, as indented JSON with sorted keys, for `insta` or a stored file.
///
/// Panics if the tool cannot be registered.
#[track_caller]
pub fn snapshot(tool: &Tool) -> String {
    let mut definition = info(tool).to_json();
    definition.sort_all_objects();
    format!("{definition:#}")
}

#[track_caller]
fn info(tool: &Tool) -> ToolInfo {
    match tool.info() {
        Ok(info) => info,
        Err(reason) => panic!("the tool `{}` cannot be registered: {reason}", tool.name()),
    }
}

#[track_caller]
fn assert_no_lints(tools: &[ToolInfo]) {
    let lines = |tool: &ToolInfo| {
        tool.lints().iter().map(|lint| format!("\n- {}: {lint}", tool.name)).collect::<String>()
    };
    let report: String = tools.iter().map(lines).collect();
    assert!(report.is_empty(), "tools have lints:{report}");
}
