//! Keeps packs and players of the first release working beside the clock. No built-in pack needs any of it.

#![allow(deprecated)]

mod bridge;
mod self_timed;

pub use self::bridge::Bridge;
pub(crate) use self::self_timed::SelfTimed;
