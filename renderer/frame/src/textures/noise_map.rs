//! The noise that every view binds.

use std::sync::LazyLock;

use glam::{UVec2, Vec4};
use meniscus_geometry::noise::fbm;
use meniscus_graph::Asset;

use super::texture;

const MAP_SIDE: u32 = 256;

/// Fractal noise about 0, its slope along u and v, and a second such noise.
pub(crate) fn noise_map() -> &'static Asset {
    static MAP: LazyLock<Asset> = LazyLock::new(|| {
        let size = UVec2::splat(MAP_SIDE);
        let field = |at: UVec2, seed| 2.0 * fbm(at.as_vec2() / size.as_vec2(), 4, 5, seed);
        let heights: Vec<_> = texture::positions(size).map(|at| field(at, 1)).collect();
        let height = |at: UVec2| heights[(at.y % MAP_SIDE * MAP_SIDE + at.x % MAP_SIDE) as usize];
        // Scaled so that a typical slope is near 1.
        let slope = |at, axis| 10.0 * (height(at + axis) - height(at + size - axis));
        texture::generate("noise", size, |at| {
            Vec4::new(height(at), slope(at, UVec2::X), slope(at, UVec2::Y), field(at, 2))
        })
    });
    &MAP
}
