//! The compute kernels of Meniscus. Each is a function that adds passes to a graph.

pub mod orbs;
pub mod ripples;
