//! Leaves, for a shrub or the crown of a tree.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};
use meniscus_geometry::MeshData;
use meniscus_geometry::noise::random;

const SPRAYS: u32 = 64;
const LEAVES_IN_SPRAY: u32 = 36;
/// The radius of a spray and the length of a leaf, over the radius of the bush.
const SPRAY: f32 = 0.24;
const LEAF: f32 = 0.13;
/// From the stalk to the tip and back: across, up and along. It is folded at the midrib.
const OUTLINE: [[f32; 3]; 6] =
    [[0.0, 0.0, 0.0], [-0.26, 0.1, 0.3], [-0.22, 0.06, 0.68], [0.0, -0.1, 1.0], [0.22, 0.06, 0.68], [0.26, 0.1, 0.3]];
const BLADE: [[u32; 3]; 4] = [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 5]];

/// Sprays of leaves round a ball, with gaps between. The outer leaves are younger and yellower. They have no thickness,
/// so both sides must be drawn.
pub fn bush(seed: u32) -> MeshData {
    let in_ball = |index: u32, part: u32| {
        let [height, turn, depth] = [0, 1, 2].map(|axis| random(seed, 16 * index + 3 * part + axis));
        let y = 2.0 * height - 1.0;
        let around = Vec2::from_angle(TAU * turn) * (1.0 - y * y).sqrt();
        Vec3::new(around.x, y, around.y) * depth.cbrt()
    };
    let mut mesh = MeshData::default();
    for leaf in 0..SPRAYS * LEAVES_IN_SPRAY {
        let (spray, offset) = (in_ball(leaf / LEAVES_IN_SPRAY, 0), in_ball(leaf, 1));
        let stalk = (1.0 - SPRAY) * spray + SPRAY * offset;
        // A leaf points away from its twig, and turns its face to the sky.
        let along = (offset + 0.6 * spray - 0.2 * Vec3::Y).normalize_or(Vec3::X);
        let across = (Vec3::Y + 1.2 * in_ball(leaf, 2)).cross(along).normalize_or(Vec3::Z);
        let [size, shade] = [9, 10].map(|part| 0.6 + 0.4 * random(seed, 16 * leaf + part));
        let axes = Mat3::from_cols(across, along.cross(across), along) * (LEAF * size);

        let (first, youth) = (mesh.positions.len() as u32, stalk.length_squared().min(1.0));
        mesh.positions.extend(OUTLINE.map(|corner| stalk + axes * Vec3::from(corner)));
        mesh.colors.extend([(shade * Vec3::new(0.4, 0.6, 1.0).lerp(Vec3::new(1.0, 1.0, 0.7), youth)).extend(1.0); 6]);
        mesh.triangles.extend(BLADE.map(|triangle| triangle.map(|corner| first + corner)));
    }
    mesh.filling_unit_cube()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bush_fills_its_box_and_its_leaves_face_the_sky() {
        for mesh in (0..4).map(bush) {
            let facing: Vec3 = mesh.corners().map(|[a, b, c]| (b - a).cross(c - a).normalize()).sum();
            assert!(mesh.bounds().size().abs_diff_eq(glam::DVec3::ONE, 1e-6));
            assert!(facing.y > 0.3 * mesh.triangles.len() as f32 && mesh.colors.len() == mesh.positions.len());
        }
    }
}
