//! Freshly broken rock, with faces, beds and joints.

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use meniscus_geometry::MeshData;
use meniscus_geometry::noise::{fbm, random};

use crate::block::block;

const CELLS: u32 = 64;
/// It is cut by a few great planes, and its edges are then chipped by many more.
const FACES: u32 = 13;
const CHIPS: u32 = 70;
/// How many beds lie in its radius, and how many blocks along each.
const BEDS: f32 = 2.6;
const BLOCKS: f32 = 1.25;

/// A boulder of bedded rock. Joints split each bed into blocks, which have weathered back by different amounts.
pub fn boulder(seed: u32) -> MeshData {
    let lot = |index: u32, part: u32| random(seed, 4 * index + part);
    let spread = |index: u32, count: u32| {
        let y = 1.0 - 2.0 * ((index % count) as f32 + lot(index, 0)) / count as f32;
        let around = Vec2::from_angle(2.4 * index as f32 + 1.6 * lot(index, 1)) * (1.0 - y * y).max(0.0).sqrt();
        Vec3::new(around.x, y, around.y)
    };
    let on_hull =
        |planes: &[Vec3], direction: Vec3| direction / planes.iter().fold(0.6, |most, it| it.dot(direction).max(most));
    let mut planes = Vec::from_iter((0..FACES).map(|index| spread(index, FACES) / (0.62 + 0.38 * lot(index, 2))));
    let mut mesh = block(CELLS);
    let corners = Vec::from_iter(mesh.positions.iter().step_by(7).map(|it| on_hull(&planes, it.normalize())));
    planes.extend((FACES..FACES + CHIPS).map(|index| {
        let normal = spread(index, CHIPS);
        normal / (corners.iter().fold(0.0, |most, it| it.dot(normal).max(most)) * (0.97 - 0.13 * lot(index, 2)))
    }));

    let dip = Vec3::new(lot(100, 0) - 0.5, 1.6, lot(100, 1) - 0.5).normalize();
    for position in &mut mesh.positions {
        let point = on_hull(&planes, position.normalize());
        let noise = |cells, octaves| [point.xy(), point.yz(), point.zx()].map(|it| fbm(it / 4.0, cells, octaves, seed));
        let (wander, pitting) = (Vec3::from(noise(6, 3)), noise(22, 3).iter().sum::<f32>());
        let height = BEDS * point.dot(dip) + 0.12 * wander.x;
        let height = height + 0.3 * (2.3 * height + seed as f32).sin();
        let (to_joint, wear) = joint(BLOCKS * (point + 0.1 * wander), height.floor() as i32, seed);
        let to_crack = (to_joint / BLOCKS).min((0.5 - (height - height.floor() - 0.5).abs()) / BEDS);
        // Every block slopes down to the floor of its cracks, so the surface has no step for the mesh to fray on.
        let proud = (to_crack / 0.035).min(1.0) * (0.022 + 0.075 * wear * wear);
        *position = point * (1.0 + proud + 0.02 * wander.element_sum() + 0.007 * pitting);
    }
    mesh.filling_unit_cube()
}

/// The distance to the nearest joint of a bed, and a number from 0 to 1 for the block that a point is in.
fn joint(point: Vec3, bed: i32, seed: u32) -> (f32, f32) {
    let cell = point.floor().as_ivec3();
    let centre = |index: i32| {
        let place = cell + IVec3::new(index % 3 - 1, 0, index / 3 - 1);
        let name = (place.x.wrapping_mul(73) + place.z.wrapping_mul(1931) + bed.wrapping_mul(50_021)) as u32;
        let lot = |part: u32| random(seed ^ 3, name.wrapping_mul(3).wrapping_add(part));
        (place.xz().as_vec2() + Vec2::new(lot(0), lot(1)), lot(2))
    };
    let mut centres: [_; 9] = std::array::from_fn(|index| centre(index as i32));
    centres.sort_by(|a, b| a.0.distance_squared(point.xz()).total_cmp(&b.0.distance_squared(point.xz())));
    let [(own, wear), others @ ..] = centres;
    let to_wall = |(other, _): &(Vec2, f32)| (own.midpoint(*other) - point.xz()).dot((other - own).normalize_or_zero());
    (others.iter().map(to_wall).fold(f32::MAX, f32::min), wear)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boulder_is_closed_and_has_edges_that_a_blob_would_not() {
        for seed in 0..3 {
            let mesh = boulder(seed);
            let (normals, volume) =
                (mesh.smooth_normals(), mesh.corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum::<f32>());
            let is_sharp = |[a, b, _]: &&[u32; 3]| normals[*a as usize].angle_between(normals[*b as usize]) > 0.3;
            assert!(mesh.positions.len() == mesh.triangles.len() / 2 + 2 && volume > 0.25, "{volume}");
            assert!(20 * mesh.triangles.iter().filter(is_sharp).count() > mesh.triangles.len());
        }
    }
}
