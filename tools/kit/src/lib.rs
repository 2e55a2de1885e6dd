//! The port kit: [`export`] writes all that it takes to draw one frame elsewhere, and [`Comparer`] checks a port
//! against it. `docs/porting.md` describes the format.

mod compare;
mod export;
mod flip;
mod look;
mod manifest;
mod pixels;
mod translate;

pub use compare::{Comparer, Difference, Report, Slip};
pub use export::{Exported, export};
pub use translate::{Translation, translate};
