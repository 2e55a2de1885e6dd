//! Worn rocks.

use glam::{Vec2, Vec3, Vec3Swizzles};
use meniscus_geometry::MeshData;
use meniscus_geometry::noise::{fbm, random};

use crate::block::block;

const ROCK_CELLS: u32 = 28;
const ROCK_FACETS: u32 = 22;

/// A boulder: a ball split along random planes, then weathered.
pub fn rock(seed: u32) -> MeshData {
    let facet = |index| {
        let [spin, lift, depth] = [0, 1, 2].map(|part| random(seed, 3 * index + part));
        let y = 1.0 - 2.0 * (index as f32 + lift) / ROCK_FACETS as f32;
        let around = Vec2::from_angle(2.4 * index as f32 + 1.6 * spin) * (1.0 - y * y).max(0.0).sqrt();
        Vec3::new(around.x, y, around.y) / (0.62 + 0.38 * depth)
    };
    let facets: Vec<_> = (0..ROCK_FACETS).map(facet).collect();

    let mut mesh = block(ROCK_CELLS);
    for position in &mut mesh.positions {
        let direction = position.normalize();
        // A high norm of the planes' gauges is their intersection, with the edges worn round.
        let gauge = facets.iter().map(|facet| facet.dot(direction).max(0.0).powi(36)).sum::<f32>().powf(1.0 / 36.0);
        let point = direction / gauge;
        let weathering: f32 =
            [point.xy(), point.yz(), point.zx()].map(|plane| fbm(plane / 4.0, 5, 4, seed)).iter().sum();
        let strata = fbm(Vec2::new(0.05 * point.z, 0.5 * point.y + 0.12 * point.x), 7, 2, seed ^ 1);
        *position = point * (1.0 + 0.075 * weathering + 0.07 * strata * (1.0 - direction.y.powi(2)));
    }
    mesh.filling_unit_cube()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rock_is_closed_and_fills_its_box() {
        for seed in 0..4 {
            let mesh = rock(seed);
            assert_eq!(mesh.positions.len(), mesh.triangles.len() / 2 + 2, "Euler's formula for a sphere");
            let volume: f32 = mesh.corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!(mesh.bounds().size().abs_diff_eq(glam::DVec3::ONE, 1e-6) && volume > 0.25);
        }
    }
}
