//! Colours, and textures made on the CPU.

pub mod color;
mod noise_map;
pub mod texture;

pub(crate) use self::noise_map::noise_map;
