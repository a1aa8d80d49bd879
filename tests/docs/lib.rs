//! Compiles the code in the README and in `docs/`, as doctests.
#![cfg(any(test, doctest))]

#[cfg(all(test, not(target_arch = "wasm32")))]
mod diagnostics;

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/inputs.md")]
mod inputs {}

#[doc = include_str!("../../docs/results.md")]
mod results {}

#[doc = include_str!("../../docs/lifecycle.md")]
mod lifecycle {}

#[doc = include_str!("../../docs/scopes.md")]
mod scopes {}

#[doc = include_str!("../../docs/interceptors.md")]
mod interceptors {}

#[doc = include_str!("../../docs/browsers.md")]
mod browsers {}

#[doc = include_str!("../../docs/client.md")]
mod client {}

#[doc = include_str!("../../docs/assistant.md")]
mod assistant {}

#[doc = include_str!("../../docs/confirmation.md")]
mod confirmation {}

#[doc = include_str!("../../docs/forms.md")]
mod forms {}

#[doc = include_str!("../../docs/inspector.md")]
mod inspector {}

#[doc = include_str!("../../docs/recipes.md")]
mod recipes {}

#[doc = include_str!("../../docs/testing.md")]
mod testing {}

#[doc = include_str!("../../docs/writing-tools.md")]
mod writing_tools {}
