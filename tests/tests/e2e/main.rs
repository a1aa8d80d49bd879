//! The built apps, in a real Chromium.

mod examples;
mod lifecycle;
mod policies;
mod shop;
