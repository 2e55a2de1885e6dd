//! Ground, as a height over a square.

use glam::{UVec2, Vec2, Vec3};
use meniscus_geometry::MeshData;
use meniscus_geometry::noise::fbm;

const LAND_CELLS: u32 = 160;

/// Rolling ground.
pub fn terrain(seed: u32) -> MeshData {
    land(|at| fbm(at, 4, 5, seed))
}

/// A hill with a ragged outline. Its rim lies at the bottom of its box.
pub fn island(seed: u32) -> MeshData {
    land(|at| {
        let wander = Vec2::new(fbm(at, 3, 3, seed), fbm(at, 3, 3, seed ^ 1));
        let bell = |at: Vec2| (1.0 - 4.0 * at.length_squared()).max(0.0);
        bell(at + 0.22 * wander * bell(at)).powi(2) * (1.0 + 0.3 * fbm(at, 5, 5, seed ^ 2))
    })
}

fn land(height: impl Fn(Vec2) -> f32) -> MeshData {
    let mut mesh = MeshData::default();
    mesh.add_sheet(UVec2::splat(LAND_CELLS), |uv| Vec3::new(uv.x - 0.5, height(uv - 0.5), uv.y - 0.5));
    mesh.filling_unit_cube()
}
