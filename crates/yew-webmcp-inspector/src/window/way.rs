//! Folds the panel while it would cover the form or dialog that a call is waiting on.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gloo_timers::callback::Interval;
use web_sys::Element;
use yew::prelude::*;

use super::{
    area::Area,
    dom::{capture, document, elements, now},
    obstacle::Obstacles,
};

/// Pages scroll and move without an event that could be relied on.
const LOOK_MS: u32 = 100;
/// The panel holds still for this long after a press, for the second half of a double click.
const STEADY_MS: f64 = 400.0;
/// By preference.
const CORNERS: [&str; 4] = ["bottom right", "top right", "bottom left", "top left"];

#[derive(Clone)]
pub struct Way {
    /// While the panel is folded, the classes that put it in a corner.
    pub corner: Option<&'static str>,
    /// Folds or unfolds it at the developer's wish.
    pub toggle: Callback<()>,
}

#[derive(Default)]
struct Watch {
    obstacles: RefCell<Obstacles>,
    pressed: Cell<f64>,
    by_hand: Cell<bool>,
    corner: Cell<Option<&'static str>>,
}

#[hook]
pub fn use_way(panel: &NodeRef, is_running: bool) -> Way {
    let (watch, redraw) = (use_ref(Watch::default), use_force_update());
    watch.obstacles.borrow_mut().set_running(is_running);
    let (watching, redrawing) = (watch.clone(), redraw.clone());
    use_effect_with(panel.clone(), move |panel| {
        let guards = panel.cast().and_then(|panel| start(watching, panel, redrawing));
        move || drop(guards)
    });
    let corner = watch.corner.get();
    // The best corner depends on the folded size. Found any later, it would jump from under a pointer.
    let (watching, redrawing, node) = (watch.clone(), redraw.clone(), panel.clone());
    use_effect_with(corner.is_some(), move |&is_folded| {
        if is_folded && let Some(panel) = node.cast() {
            watching.look(&panel, &redrawing);
        }
    });
    let toggle = Callback::from(move |()| {
        let folds = watch.corner.get().is_none();
        if !folds {
            watch.obstacles.borrow_mut().dismiss();
        }
        watch.by_hand.set(folds);
        watch.corner.set(folds.then_some(CORNERS[0]));
        redraw.force_update();
    });
    Way { corner, toggle }
}

fn start(watch: Rc<Watch>, panel: Element, redraw: UseForceUpdateHandle) -> Option<impl Sized> {
    let document = document()?;
    // Whoever opens the panel over a waiting form wants to see the panel.
    watch.obstacles.borrow_mut().dismiss();
    let listeners = Obstacles::EVENTS.map(|kind| {
        let watch = watch.clone();
        capture(&document, kind, move |event| {
            watch.obstacles.borrow_mut().note(event).unwrap_or_default()
        })
    });
    let pressing = watch.clone();
    let presses = capture(&document, "pointerdown", move |_| pressing.pressed.set(now()));
    let looks = Interval::new(LOOK_MS, move || watch.look(&panel, &redraw));
    Some((listeners, presses, looks))
}

impl Watch {
    fn look(&self, panel: &Element, redraw: &UseForceUpdateHandle) {
        let corner = self.corner_for(panel);
        if now() - self.pressed.get() > STEADY_MS && self.corner.replace(corner) != corner {
            redraw.force_update();
        }
    }

    fn corner_for(&self, panel: &Element) -> Option<&'static str> {
        let current = self.corner.get();
        let Some(obstacle) = self.obstacles.borrow_mut().current() else {
            return current.filter(|_| self.by_hand.get());
        };
        let (own, whole) = (Area::of(panel), Area::of(&obstacle));
        let Some(current) = current else {
            let opener = panel.previous_element_sibling().map(|opener| Area::of(&opener));
            let covers = opener.into_iter().chain([own]).any(|part| part.overlap(whole) > 0.0);
            return covers.then_some(CORNERS[0]);
        };
        let controls = elements(obstacle.query_selector_all("a, button, input, select, textarea"));
        let controls: Vec<_> = controls.iter().map(Area::of).collect();
        let harm = |corner: &&str| {
            let there = own.in_corner(corner);
            let covered: f64 = controls.iter().map(|control| there.overlap(*control)).sum();
            (covered as u64, there.overlap(whole) as u64)
        };
        // The first of equals wins, so it moves only to gain something.
        [current].into_iter().chain(CORNERS).min_by_key(harm)
    }
}
