//! What the CPU works out for water and orbs: their keys, waves, patterns and the sizes of their tables. It needs no
//! GPU, so Meniscus and its Bevy plugin share it.
//!
//! It is internal to those two. What they offer of it keeps their promises, and the rest may change in any release.

#![allow(missing_docs, reason = "what users see of it is documented")]

pub mod daylight;
pub mod orbs;
mod spline;
mod uniforms;
pub mod water;

pub use spline::spline;
pub use uniforms::{Numbers, Uniforms};
