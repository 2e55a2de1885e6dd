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

/// Sand that rises towards -z: over a broken bar, up a hollow slope with cusps, and into dunes. The berm is at about 0.8
/// of its height.
pub fn beach(seed: u32) -> MeshData {
    land(|at| {
        let out = at.y + 0.3 + 0.035 * fbm(at, 3, 2, seed) + 0.07 * (1.0 - 4.0 * at.x * at.x) - 0.07;
        let slope = if out > 0.0 { -(out / 0.8 + 0.03).powf(0.85) + 0.051 } else { 0.1 * (1.0 - (17.0 * out).exp()) };
        let bar = 0.085 * (-((out - 0.24) / 0.07).powi(2)).exp() * (0.7 + 1.6 * fbm(at, 5, 2, seed ^ 1));
        let cusps = 0.014 * (-(out / 0.04).powi(2)).exp() * fbm(at, 16, 1, seed ^ 2);
        let dunes = (-out / 0.06 - 0.8).clamp(0.0, 1.0).powi(2) * (0.08 + 0.16 * fbm(at, 14, 3, seed ^ 3));
        slope + bar + cusps + dunes
    })
}

fn land(height: impl Fn(Vec2) -> f32) -> MeshData {
    let mut mesh = MeshData::default();
    mesh.add_sheet(UVec2::splat(LAND_CELLS), |uv| Vec3::new(uv.x - 0.5, height(uv - 0.5), uv.y - 0.5));
    mesh.filling_unit_cube()
}
