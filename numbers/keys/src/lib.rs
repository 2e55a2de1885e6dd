//! How the keys of a scene are defined and checked, with no GPU. `meniscus-pack` offers the same items.

mod color;
mod problem;
pub mod schema;

pub use color::Color;
pub use problem::{At, Problem, Result, at_most, each, suggestion};

/// The coordinates that a scene may use, in metres.
pub const ANYWHERE: std::ops::RangeInclusive<f64> = -1e7..=1e7;
