//! Keeps the inspector usable on any page: apart from its styles, above its modal dialogs, out of
//! the way of its forms, and in hold of the focus.

mod area;
mod dom;
mod escape;
mod focus;
mod homing;
mod modal;
mod obstacle;
mod shadow;
mod way;

pub use dom::{frame_label, now, select_all};
pub use escape::use_escape;
pub use homing::use_homing;
pub use shadow::Shadow;
pub use way::use_way;
