//! The procedural things that scenes are furnished with. Each fills the cube from -0.5 to 0.5, so that a scale gives
//! its full extents.

mod block;
pub mod boats;
mod boulder;
mod ice;
mod land;
mod rock;

pub use boulder::boulder;
pub use ice::ice;
pub use land::{island, terrain};
pub use rock::rock;
