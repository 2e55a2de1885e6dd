//! The procedural things that scenes are furnished with. All but [`dew`] fill the cube from -0.5 to 0.5, so that a
//! scale gives their full extents.

mod block;
pub mod boats;
mod boulder;
mod bush;
mod carve;
mod dew;
mod heights;
mod ice;
mod land;
mod landforms;
mod rock;
pub mod ship;
mod surfer;
mod trees;

pub use boulder::boulder;
pub use bush::bush;
pub use dew::{MAX_BEADS, dew};
#[doc(hidden)]
pub use heights::Heights;
pub use ice::ice;
pub use land::{beach, island, terrain};
#[doc(hidden)]
pub use landforms::{Landform, landform};
pub use rock::rock;
pub use surfer::{board, surfer};
pub use trees::{broadleaf, pine};
