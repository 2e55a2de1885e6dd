//! Ice cubes.

use glam::{Vec3, Vec3Swizzles};
use meniscus_geometry::MeshData;
use meniscus_geometry::noise::fbm;

use crate::block::block;

const CELLS: u32 = 40;
/// The power of the norm whose ball it is. Lower is rounder.
const SQUARENESS: f32 = 6.0;
/// How much narrower its foot is, as its tray was.
const TAPER: f32 = 0.1;

/// A cube that has begun to melt: its edges are round, and its faces are dished and rippled.
pub fn ice(seed: u32) -> MeshData {
    let mut mesh = block(CELLS);
    for position in &mut mesh.positions {
        let point = *position / position.abs().powf(SQUARENESS).element_sum().powf(SQUARENESS.recip());
        let planes = [point.xy(), point.yz() + 0.7, point.zx() + 1.3];
        let melt = |cells, octaves| planes.map(|plane| fbm(plane / 4.0, cells, octaves, seed)).iter().sum::<f32>();
        let width = 1.0 + TAPER * point.y / 2.0;
        *position = point * Vec3::new(width, 1.0, width) * (1.0 + 0.1 * melt(3, 2) + 0.016 * melt(11, 2));
    }
    mesh.filling_unit_cube()
}
