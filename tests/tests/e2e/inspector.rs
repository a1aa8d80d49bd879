//! The inspector under a real pointer and keyboard, since a scripted click also reaches what is
//! covered or inert.

mod arguments;
mod calls;
mod developer;
mod identity;
mod window;
