//! Lakes and seas.

pub mod look;
pub mod patterns;
pub mod rings;
pub mod sea;
pub mod settings;
pub mod waves;
