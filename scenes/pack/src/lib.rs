//! What a content pack is written against.
//!
//! A [`Pack`] claims some top-level keys of the scene file. Its [`settings!`] define them once, for the parser, the
//! inspector, the JSON Schema and the reference. From them it loads [`Content`], which fills each frame's stage.

mod color;
mod contain;
mod content;
mod custom;
pub mod files;
mod images;
mod interface;
mod liquid;
mod loader;
mod model;
mod problem;
pub mod schema;
mod solid;
pub mod surface;
pub mod table;
mod track;
mod wakes;

pub use color::Color;
pub use contain::contain;
pub use content::{Content, Pack};
pub use custom::{CustomShader, Parameter};
pub use images::{Texels, decode as decode_image};
pub use interface::{Grip, Interface, Press};
pub use liquid::{Liquid, SurfacePoint, highest_surface};
pub use loader::{Cache, Loader};
pub use problem::{At, Problem, Result, at_most, each, suggestion};
pub use solid::{FinishName, MeshSettings, Motion, Solid};
pub use track::Track;
pub use wakes::{Wake, Wakes};

/// The coordinates that a scene may use, in metres.
pub const ANYWHERE: std::ops::RangeInclusive<f64> = -1e7..=1e7;
