//! Blended orbs and skins.

mod grid;
mod kernel;
mod look;
mod median;
mod paths;
pub mod settings;
mod sizing;
pub mod skin;
mod survey;
mod tiles;

pub use self::grid::Grid;
pub use self::kernel::Kernel;
pub use self::look::{Look, Style, detail};
pub use self::median::median_of;
pub use self::paths::{Haze, Volume};
pub use self::sizing::Sizing;
pub use self::skin::Skin;
pub use self::survey::Survey;
pub use self::tiles::Tiles;

/// The fewest particles that are worth a thread.
pub const BATCH: usize = 1 << 15;
