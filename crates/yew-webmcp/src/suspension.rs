//! Spares an app that never suspends the render by which a suspended component is found out.

use std::{cell::Cell, fmt::Write};

use yew::suspense::Suspension;

/// Whether the app has ever made a `Suspension`.
///
/// Yew numbers them from 1, and shows the number only in their `Debug` text. So while each that is
/// made here has the next number, there is no other. Any other text counts as a yes, which is safe.
pub(crate) fn app_may_suspend() -> bool {
    thread_local!(static ALL_OURS: Cell<Option<usize>> = const { Cell::new(Some(0)) });
    let Some(made) = ALL_OURS.get() else { return true };
    let mut text = UpToComma(String::new());
    let _ = write!(text, "{:?}", Suspension::new().0);
    let number = text.0.strip_prefix("Suspension { id: ").and_then(|number| number.parse().ok());
    ALL_OURS.set(number.filter(|&number| number == made + 1));
    ALL_OURS.get().is_none()
}

/// Stops the formatting after the first field.
struct UpToComma(String);

impl Write for UpToComma {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        (!text.starts_with(',')).then(|| self.0.push_str(text)).ok_or(std::fmt::Error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_apps_own_suspensions_count() {
        assert!(!app_may_suspend() && !app_may_suspend());
        drop(Suspension::new());
        assert!(app_may_suspend() && app_may_suspend());
    }
}
