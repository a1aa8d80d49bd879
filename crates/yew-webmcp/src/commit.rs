//! Hands what a render has built to the runtime, once that render is on the page.
//!
//! An effect does so. The value waits outside it, where the barrier can reach it if effects starve.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    ops::Deref,
    rc::{Rc, Weak},
};

use yew::prelude::*;

/// What a hook keeps from render to render.
pub(crate) trait Commit: 'static {
    type Value;

    fn commit(&self, value: Self::Value);
}

pub(crate) struct Committer<T: Commit> {
    scope: T,
    offered: RefCell<Option<T::Value>>,
    effects: Cell<u32>,
    entrusted: Cell<Option<Rc<dyn Any>>>,
    component: UseForceUpdateHandle,
}

/// A [`Committer`] of any type.
trait Mounted {
    fn commit(&self);
    fn effects(&self) -> u32;
    fn render(&self);
    fn keep(&self, value: Rc<dyn Any>);
}

thread_local!(static MOUNTED: RefCell<Vec<Weak<dyn Mounted>>> = const { RefCell::new(Vec::new()) });

/// Keeps the scope that `make` gives, and commits to it what each render offers.
#[hook]
pub(crate) fn use_committer<T, F>(make: F) -> Rc<Committer<T>>
where
    T: Commit,
    F: FnOnce(&UseForceUpdateHandle) -> T,
{
    let component = use_force_update();
    let committer = use_ref(|| Committer {
        scope: make(&component),
        offered: RefCell::new(None),
        effects: Cell::new(0),
        entrusted: Cell::new(None),
        component,
    });
    let owned = committer.clone();
    use_effect(move || {
        if owned.effects.replace(owned.effects.get().wrapping_add(1)) == 0 {
            enrol(Rc::downgrade(&(owned.clone() as Rc<dyn Mounted>)));
        }
        Mounted::commit(&*owned);
    });
    committer
}

fn enrol(committer: Weak<dyn Mounted>) {
    MOUNTED.with_borrow_mut(|all| {
        if all.len() == all.capacity() {
            all.retain(|other| other.strong_count() > 0);
            all.reserve(all.len());
        }
        all.push(committer);
    });
}

impl<T: Commit> Committer<T> {
    pub fn offer(&self, value: T::Value) {
        self.offered.replace(Some(value));
    }
}

impl<T: Commit> Deref for Committer<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.scope
    }
}

impl<T: Commit> Mounted for Committer<T> {
    fn commit(&self) {
        if let Some(value) = self.offered.take() {
            self.scope.commit(value);
        }
    }

    fn effects(&self) -> u32 {
        self.effects.get()
    }

    fn render(&self) {
        self.component.force_update();
    }

    fn keep(&self, value: Rc<dyn Any>) {
        self.entrusted.set(Some(value));
    }
}

/// Keeps `value`, in place of any earlier one, until every hook that is mounted now has gone.
pub(crate) fn entrust(value: Rc<dyn Any>) {
    for committer in MOUNTED.with_borrow(Vec::clone) {
        committer.upgrade().inspect(|committer| committer.keep(value.clone()));
    }
}

/// Commits what has rendered, without waiting for effects.
pub(crate) fn commit_all() {
    for committer in MOUNTED.with_borrow(Vec::clone) {
        committer.upgrade().inspect(|committer| committer.commit());
    }
}

/// A component that has been asked to render, to see whether its effect follows.
pub(crate) struct Sentinel(Weak<dyn Mounted>, u32);

impl Sentinel {
    pub fn send() -> Option<Self> {
        let committer = MOUNTED.with_borrow(|all| all.iter().find_map(Weak::upgrade))?;
        committer.render();
        Some(Self(Rc::downgrade(&committer), committer.effects()))
    }

    pub fn is_starved(&self) -> bool {
        self.0.upgrade().is_some_and(|committer| committer.effects() == self.1)
    }
}
