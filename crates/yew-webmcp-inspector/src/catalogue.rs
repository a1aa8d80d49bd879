//! One list from two: what the browser offers, and what this app has declared.

use std::collections::HashSet;

use serde_json::json;
use yew_webmcp::{
    ToolInfo, ToolStatus,
    devtools::{DeclaredTool, declared_tools},
};

#[derive(Clone, PartialEq)]
pub struct Row {
    pub info: ToolInfo,
    /// `Registered` for every tool that can be called.
    pub status: ToolStatus,
    /// Whether the library reports this tool's calls.
    pub is_own: bool,
}

impl Row {
    pub fn is_callable(&self) -> bool {
        self.status == ToolStatus::Registered
    }
}

pub fn rows(offered: &[ToolInfo]) -> Vec<Row> {
    let is_offered = |tool: &DeclaredTool| {
        matches!(tool.status, ToolStatus::Registered | ToolStatus::Unsupported)
    };
    let (live, others): (Vec<_>, Vec<_>) = declared_tools().into_iter().partition(is_offered);
    let own: HashSet<_> = live.iter().map(|tool| tool.info.name.as_str()).collect();
    let offered = offered.iter().map(|info| Row {
        is_own: own.contains(info.name.as_str()) && !info.is_in_other_frame(),
        info: info.clone(),
        status: ToolStatus::Registered,
    });
    let others =
        others.into_iter().map(|tool| Row { info: tool.info, status: tool.status, is_own: true });
    let mut rows: Vec<_> = offered.chain(others).collect();
    rows.sort_by(|a, b| a.info.name.cmp(&b.info.name));
    rows
}

/// The callable tools, in the shape that WebMCP evaluation tools read.
pub fn to_json(rows: &[Row]) -> String {
    let tools: Vec<_> =
        rows.iter().filter(|row| row.is_callable()).map(|row| row.info.to_json()).collect();
    format!("{:#}", json!({"tools": tools}))
}
