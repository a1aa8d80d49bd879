//! Which features the app uses. Where nothing marks one, the optimiser drops the code that it guards.
//!
//! A function pointer could do the same, but would keep that code in a split build's first module.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) static DERIVED_INPUT: Feature = Feature::unused();
pub(crate) static DERIVED_OUTPUT: Feature = Feature::unused();
pub(crate) static REFINEMENTS: Feature = Feature::unused();
pub(crate) static OBSERVERS: Feature = Feature::unused();
pub(crate) static OUT_OF_TURN: Feature = Feature::unused();

pub(crate) struct Feature(AtomicBool);

// Inlined, since the optimiser gives up on a static whose address is passed around.
impl Feature {
    const fn unused() -> Self {
        Self(AtomicBool::new(false))
    }

    #[inline(always)]
    pub fn mark(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn is_marked(&self) -> bool {
        self.0.load(Relaxed)
    }
}
