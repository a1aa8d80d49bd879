//! The built apps, in a real Chromium.

mod assistant;
mod examples;
mod forms;
mod hosts;
mod inspector;
mod lifecycle;
mod outside_data;
mod policies;
mod shop;
mod split;
mod tracker;
