//! Colours, and textures made on the CPU.

mod noise_map;
pub mod texture;

pub(crate) use self::noise_map::noise_map;

pub use meniscus_geometry::color;
