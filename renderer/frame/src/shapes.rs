//! Procedural meshes. Each fills the cube from -0.5 to 0.5, so that a scale gives its full extents.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::mesh::MeshData;
use crate::noise::{fbm, random};
use crate::texture::positions;

const SEGMENTS_AROUND: u32 = 96;
const LAND_CELLS: u32 = 160;
const ROCK_CELLS: u32 = 28;
const ROCK_FACETS: u32 = 22;
const FACES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// A box with flat faces.
pub fn cuboid() -> MeshData {
    cube_sheets(1)
}

/// A horizontal square that faces up.
pub fn plane() -> MeshData {
    let mut mesh = MeshData::default();
    add_sheet(&mut mesh, UVec2::ONE, |uv| Vec3::new(uv.x - 0.5, 0.0, uv.y - 0.5));
    mesh
}

/// A sphere.
pub fn sphere() -> MeshData {
    let mut mesh = MeshData::default();
    add_lathe(&mut mesh, SEGMENTS_AROUND / 2, |v| {
        let normal = Vec2::new((PI * v).sin(), (PI * v).cos());
        (normal / 2.0, normal)
    });
    mesh
}

/// A cone that stands on its base.
pub fn cone() -> MeshData {
    let mut mesh = MeshData::default();
    add_lathe(&mut mesh, 8, |v| (Vec2::new(v / 2.0, 0.5 - v), Vec2::new(2.0, 1.0).normalize()));
    add_lathe(&mut mesh, 1, |v| (Vec2::new((1.0 - v) / 2.0, -0.5), Vec2::NEG_Y));
    mesh
}

/// An upright cylinder.
pub fn cylinder() -> MeshData {
    let mut mesh = MeshData::default();
    add_lathe(&mut mesh, 1, |v| (Vec2::new(v / 2.0, 0.5), Vec2::Y));
    add_lathe(&mut mesh, 1, |v| (Vec2::new(0.5, 0.5 - v), Vec2::X));
    add_lathe(&mut mesh, 1, |v| (Vec2::new((1.0 - v) / 2.0, -0.5), Vec2::NEG_Y));
    mesh
}

/// A boulder: a ball split along random planes, then weathered.
pub fn rock(seed: u32) -> MeshData {
    let facet = |index| {
        let [spin, lift, depth] = [0, 1, 2].map(|part| random(seed, 3 * index + part));
        let y = 1.0 - 2.0 * (index as f32 + lift) / ROCK_FACETS as f32;
        let around = Vec2::from_angle(2.4 * index as f32 + 1.6 * spin) * (1.0 - y * y).max(0.0).sqrt();
        Vec3::new(around.x, y, around.y) / (0.62 + 0.38 * depth)
    };
    let facets: Vec<_> = (0..ROCK_FACETS).map(facet).collect();

    let mut mesh = welded(&cube_sheets(ROCK_CELLS));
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
    fill_unit_cube(mesh)
}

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
    add_sheet(&mut mesh, UVec2::splat(LAND_CELLS), |uv| Vec3::new(uv.x - 0.5, height(uv - 0.5), uv.y - 0.5));
    fill_unit_cube(mesh)
}

fn cube_sheets(cells: u32) -> MeshData {
    let mut mesh = MeshData::default();
    for normal in FACES {
        let down = if normal.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z * normal.y };
        let right = normal.cross(down);
        add_sheet(&mut mesh, UVec2::splat(cells), |uv| normal / 2.0 + right * (uv.x - 0.5) + down * (uv.y - 0.5));
    }
    mesh
}

/// Adds a grid of quads. Seen from the front, u runs right and v down.
pub(crate) fn add_sheet(mesh: &mut MeshData, cells: UVec2, position: impl Fn(Vec2) -> Vec3) {
    let (first, row) = (mesh.positions.len() as u32, cells.x + 1);
    for uv in positions(cells + 1).map(|at| at.as_vec2() / cells.as_vec2()) {
        mesh.positions.push(position(uv));
        mesh.uvs.push(uv);
    }
    for corner in positions(cells).map(|at| first + at.y * row + at.x) {
        mesh.triangles.extend([[corner, corner + row, corner + 1], [corner + 1, corner + row, corner + row + 1]]);
    }
}

/// Spins a profile round y. From the top down, `profile` gives a point and its normal, each as (radius, height).
fn add_lathe(mesh: &mut MeshData, rings: u32, profile: impl Fn(f32) -> (Vec2, Vec2)) {
    let spin = |section: Vec2, u: f32| {
        let (sin, cos) = (TAU * u.fract()).sin_cos();
        Vec3::new(-section.x * sin, section.y, -section.x * cos)
    };
    let first = mesh.uvs.len();
    add_sheet(mesh, UVec2::new(SEGMENTS_AROUND, rings), |uv| spin(profile(uv.y).0, uv.x));
    mesh.normals.extend(mesh.uvs[first..].iter().map(|uv| spin(profile(uv.y).1, uv.x)));
}

/// Joins the vertices that sheets share along their edges, so that normals run smoothly across.
fn welded(mesh: &MeshData) -> MeshData {
    let (mut known, mut positions) = (HashMap::new(), Vec::new());
    let mut index_of = |position: Vec3| {
        *known.entry((position * 2.0 * ROCK_CELLS as f32).round().as_ivec3()).or_insert_with(|| {
            positions.push(position);
            positions.len() as u32 - 1
        })
    };
    let triangles = mesh.corners().map(|corners| corners.map(&mut index_of)).collect();
    MeshData::new(positions, triangles)
}

pub(crate) fn fill_unit_cube(mut mesh: MeshData) -> MeshData {
    let bounds = mesh.bounds();
    let (center, size) = (bounds.center().as_vec3(), bounds.size().as_vec3());
    mesh.positions.iter_mut().for_each(|position| *position = (*position - center) / size);
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;

    fn volume(mesh: &MeshData) -> f32 {
        mesh.corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    #[test]
    fn solids_face_outwards_and_have_the_volumes_of_geometry() {
        for (mesh, expected) in [(cuboid(), 1.0), (sphere(), PI / 6.0), (cone(), PI / 12.0), (cylinder(), PI / 4.0)] {
            assert!((volume(&mesh) / expected - 1.0).abs() < 0.005);
        }
    }

    #[test]
    fn a_rock_is_closed_and_fills_its_box() {
        for seed in 0..4 {
            let mesh = rock(seed);
            assert_eq!(mesh.positions.len(), mesh.triangles.len() / 2 + 2, "Euler's formula for a sphere");
            assert!(mesh.bounds().size().abs_diff_eq(glam::DVec3::ONE, 1e-6) && volume(&mesh) > 0.25);
        }
    }
}
