//! Keeps keys and clicks that were meant for the page from answering a dialog that has just opened.

use std::{cell::Cell, rc::Rc};

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_timers::callback::Timeout;
use js_sys::{Date, Reflect};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

/// No one reads a question and answers it sooner.
const REACTION_MS: u32 = 500;
/// Someone who has not pressed a key for this long has stopped typing.
const PAUSE_MS: f64 = 1_000.0;
const TEXT_CONTROLS: &str = "textarea, input:read-write, [contenteditable]:read-write";

fn listen(kind: &'static str, hear: impl Fn(&Event) + 'static) -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(js_sys::global().unchecked_ref(), kind, options, hear)
}

/// Autofill sends key events that have no key.
fn key_of(event: &Event) -> String {
    Reflect::get(event, &"key".into()).ok().and_then(|key| key.as_string()).unwrap_or_default()
}

fn is_letter(key: &str) -> bool {
    key != " " && key.chars().count() == 1 || matches!(key, "Backspace" | "Process" | "Dead")
}

/// When the person last typed or tabbed, unless they have taken to the pointer since.
#[derive(Default, PartialEq)]
pub(super) struct Keyboard(Cell<f64>);

impl Keyboard {
    pub fn follow(self: &Rc<Self>) -> [EventListener; 2] {
        let (keys, pointer) = (self.clone(), self.clone());
        [
            listen("keydown", move |event| {
                let key = key_of(event);
                if is_letter(&key) || key == "Tab" {
                    keys.0.set(Date::now());
                }
            }),
            listen("pointerdown", move |_| pointer.0.set(0.0)),
        ]
    }
}

/// Guards one dialog until it is dropped.
pub(super) struct Guard {
    _listeners: [EventListener; 2],
    _reaction: Timeout,
}

struct Keys {
    /// Until then no key counts.
    typing_until: Cell<f64>,
    /// Until then only Tab and Escape count, which no one presses at an idle page by chance.
    reading_until: Cell<f64>,
    /// Space presses a button as it comes up, so that must follow a press that counted.
    space_counts: Cell<bool>,
}

impl Keys {
    fn counts(&self, key: &str, is_repeat: bool) -> bool {
        let now = Date::now();
        let is_typing = now < self.typing_until.get();
        if is_letter(key) || key == " " && is_typing {
            self.typing_until.set(now + PAUSE_MS);
        }
        match key {
            " " | "Enter" => !is_typing && !is_repeat && now >= self.reading_until.get(),
            "Escape" => !is_typing && !is_repeat,
            "Tab" if is_typing => false,
            "Tab" => {
                self.reading_until.set(now);
                true
            }
            _ => true,
        }
    }
}

impl Guard {
    pub fn new(keyboard: &Keyboard, actions: HtmlElement) -> Self {
        let focus = actions.owner_document().and_then(|document| document.active_element());
        let is_in_text = focus.is_some_and(|focus| focus.matches(TEXT_CONTROLS) == Ok(true));
        let now = Date::now();
        let keys = Rc::new(Keys {
            typing_until: Cell::new(if is_in_text { now } else { keyboard.0.get() } + PAUSE_MS),
            reading_until: Cell::new(now + f64::from(REACTION_MS)),
            space_counts: Cell::new(false),
        });

        let _ = actions.style().set_property("pointer-events", "none");
        let reaction = Timeout::new(REACTION_MS, move || {
            let _ = actions.style().remove_property("pointer-events");
        });

        let released = keys.clone();
        let down = listen("keydown", move |event| {
            let (key, repeat) = (key_of(event), Reflect::get(event, &"repeat".into()));
            // A question's details can hold a control of their own.
            let target = event.target().and_then(|target| target.dyn_into::<HtmlElement>().ok());
            let is_in_text = target.is_some_and(|target| target.matches(TEXT_CONTROLS) == Ok(true));
            let counts =
                is_in_text || keys.counts(&key, repeat.is_ok_and(|repeat| repeat.is_truthy()));
            if key == " " {
                keys.space_counts.set(counts);
            }
            if !counts {
                event.prevent_default();
            }
        });
        let up = listen("keyup", move |event| {
            if key_of(event) == " " && !released.space_counts.take() {
                event.prevent_default();
            }
        });
        Self { _listeners: [down, up], _reaction: reaction }
    }
}
