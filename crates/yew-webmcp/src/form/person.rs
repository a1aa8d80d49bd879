//! What the person's hands are doing.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use js_sys::Date;

use super::control::{Control, Kind};

/// For this long after a keystroke, someone whose focus has not moved is still typing.
const TYPING_MS: f64 = 5_000.0;
/// A press that follows another this soon is part of the same gesture.
const GESTURE_MS: f64 = 500.0;

/// A moment in the person's edits.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) struct Mark(u64);

/// A run of presses, such as a double click or a held key.
#[derive(Clone, Copy, Default)]
struct Gesture {
    began: f64,
    latest: f64,
    has_repeated: bool,
}

#[derive(Default)]
pub(super) struct Person {
    latest: Cell<Mark>,
    /// When each field was last edited.
    edits: RefCell<BTreeMap<String, Mark>>,
    /// The control that was last typed in, in any form, and when.
    typing: RefCell<Option<(Control, f64)>>,
    gesture: Cell<Gesture>,
    /// How many edits the page has not finished rendering.
    pub edits_rendering: Cell<u32>,
}

impl Person {
    pub fn mark(&self) -> Mark {
        self.latest.get()
    }

    pub fn edit(&self, name: String) {
        self.latest.set(Mark(self.mark().0 + 1));
        self.edits.borrow_mut().insert(name, self.mark());
    }

    pub fn has_edited(&self, name: &str, since: Mark) -> bool {
        self.edits.borrow().get(name).is_some_and(|&edit| edit > since)
    }

    pub fn type_in(&self, control: Option<Control>) {
        let control = control.filter(|control| control.kind == Kind::Text);
        self.typing.replace(control.map(|control| (control, Date::now())));
    }

    pub fn typing_in(&self) -> Option<Control> {
        let (control, when) = self.typing.borrow().clone()?;
        (control.has_focus() && Date::now() - when < TYPING_MS).then_some(control)
    }

    /// Notes a press that can submit or reset. `repeats` is what the browser says, if it knows.
    pub fn press(&self, repeats: Option<bool>) {
        let (now, has_repeated) = (Date::now(), repeats.unwrap_or(self.is_pressing()));
        let began = if has_repeated { self.gesture.get().began } else { now };
        self.gesture.set(Gesture { began, latest: now, has_repeated });
    }

    pub fn end_gesture(&self) {
        self.gesture.take();
    }

    /// Whether a press has only just come.
    pub fn is_pressing(&self) -> bool {
        Date::now() - self.gesture.get().latest < GESTURE_MS
    }

    /// Whether the current press only repeats one that came by `time`.
    pub fn repeats_press_from(&self, time: f64) -> bool {
        let gesture = self.gesture.get();
        self.is_pressing() && gesture.has_repeated && gesture.began <= time
    }
}
