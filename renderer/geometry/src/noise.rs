//! Seeded noise for procedural meshes and textures.

use std::f32::consts::{SQRT_2, TAU};
use std::sync::LazyLock;

use glam::{IVec2, UVec2, Vec2, Vec4};

/// The side of [`map`].
#[doc(hidden)]
pub const MAP_SIDE: u32 = 256;

/// Scrambles a number. `hash` in `frame/hash.glsl` is the same function.
pub fn hash(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// Number `index` of the random sequence `seed`, from 0 up to 1.
pub fn random(seed: u32, index: u32) -> f32 {
    (hash(hash(seed ^ 0x9e37_79b9).wrapping_add(index)) >> 8) as f32 / (1 << 24) as f32
}

/// Perlin noise from -1 to 1, which repeats every `period` units.
pub fn perlin(point: Vec2, period: i32, seed: u32) -> f32 {
    static GRADIENTS: LazyLock<[Vec2; 64]> =
        LazyLock::new(|| std::array::from_fn(|i| Vec2::from_angle(TAU * i as f32 / 64.0)));
    let (cell, within) = (point.floor().as_ivec2(), point - point.floor());
    let low = cell.rem_euclid(IVec2::splat(period));
    let lattice = [low, IVec2::select((low + 1).cmplt(IVec2::splat(period)), low + 1, IVec2::ZERO)];
    let (gradients, rows) = (&*GRADIENTS, lattice.map(|corner| hash(corner.y as u32 ^ hash(seed))));
    let corner = |x: usize, y: usize| {
        gradients[hash(lattice[x].x as u32 ^ rows[y]) as usize % 64].dot(within - Vec2::new(x as f32, y as f32))
    };
    let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let row = |y| corner(0, y) * (1.0 - ease.x) + corner(1, y) * ease.x;
    SQRT_2 * (row(0) * (1.0 - ease.y) + row(1) * ease.y)
}

/// `octaves` of Perlin noise, from -1 to 1, with `cells` across the unit square. It tiles that square.
pub fn fbm(uv: Vec2, cells: i32, octaves: u32, seed: u32) -> f32 {
    let octave = |n: u32| {
        let (period, seed) = (cells << n, seed.wrapping_mul(16).wrapping_add(n));
        // Without the shift, every octave would be zero at the same lattice points.
        perlin(uv * period as f32 + Vec2::new(random(seed, 0), random(seed, 1)), period, seed) / (1 << n) as f32
    };
    (0..octaves).map(octave).sum::<f32>() / (2.0 - 2.0 / (1 << octaves) as f32)
}

/// The texels of `noise_map` in `frame/view.glsl`: fractal noise about 0, its slope along u and v, and a second noise.
#[doc(hidden)]
pub fn map() -> Vec<Vec4> {
    let size = UVec2::splat(MAP_SIDE);
    let field = |at: UVec2, seed| 2.0 * fbm(at.as_vec2() / size.as_vec2(), 4, 5, seed);
    let heights: Vec<_> = crate::positions(size).map(|at| field(at, 1)).collect();
    let height = |at: UVec2| heights[(at.y % MAP_SIDE * MAP_SIDE + at.x % MAP_SIDE) as usize];
    // Scaled so that a typical slope is near 1.
    let slope = |at, axis| 10.0 * (height(at + axis) - height(at + size - axis));
    let texel = |at| Vec4::new(height(at), slope(at, UVec2::X), slope(at, UVec2::Y), field(at, 2));
    crate::positions(size).map(texel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fbm_tiles_and_stays_in_range() {
        for index in 0..500 {
            let uv = Vec2::new(random(1, index), random(2, index));
            let value = fbm(uv, 3, 4, 7);
            assert!(value.abs() <= 1.0 && (value - fbm(uv + Vec2::new(1.0, -2.0), 3, 4, 7)).abs() < 1e-4);
        }
    }
}
