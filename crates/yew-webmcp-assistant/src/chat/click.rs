//! Clicks on a button that has taken another's place.

use yew::MouseEvent;

/// Ignores the second half of a double click, which was aimed at the button before this one.
pub fn single(onclick: impl Fn(MouseEvent)) -> impl Fn(MouseEvent) {
    move |click| {
        if click.detail() <= 1 {
            onclick(click);
        }
    }
}
