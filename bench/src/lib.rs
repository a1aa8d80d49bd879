//! What the benchmark's programs share.

pub mod cart;
pub mod workloads;
