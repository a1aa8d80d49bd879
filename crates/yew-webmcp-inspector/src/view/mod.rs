//! The open inspector.

mod arguments;
mod call_item;
mod call_parts;
mod calls;
mod copy;
mod field;
mod folded;
mod limits;
mod panel;
mod tool_list;
mod tool_view;

pub use panel::Panel;
