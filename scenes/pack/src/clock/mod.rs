//! One clock for every simulation of a scene.
//!
//! A [`Simulation`] holds nothing that changes. What changes is a [`State`] in the [`World`], which the player copies
//! before it declares a frame, and keeps only if that frame is submitted. So a step may change the world freely, and
//! every other pack may read it.

mod lockstep;
mod simulation;
mod state;
mod world;

#[doc(hidden)]
pub use self::lockstep::{Lockstep, Moment};
pub use self::simulation::{Pace, Simulation, Step, TICK};
pub use self::state::{State, decode, encode};
pub use self::world::{Key, World};
