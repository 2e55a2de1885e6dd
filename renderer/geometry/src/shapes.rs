//! Plain meshes. Each fills the cube from -0.5 to 0.5, so that a scale gives its full extents.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3};

use crate::mesh::MeshData;

const SEGMENTS_AROUND: u32 = 96;
const FACES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// A box with flat faces.
pub fn cuboid() -> MeshData {
    divided_cuboid(1)
}

/// A horizontal square that faces up.
pub fn plane() -> MeshData {
    let mut mesh = MeshData::default();
    mesh.add_sheet(UVec2::ONE, |uv| Vec3::new(uv.x - 0.5, 0.0, uv.y - 0.5));
    mesh
}

/// The same square as rings, each half as wide as the last, for a floor that reaches the horizon. Rasterisers snap
/// vertices to as little as 1/16 of a pixel. At the horizon that is metres, and it would shift the whole of a triangle.
pub fn wide_plane() -> MeshData {
    const RINGS: u32 = 12;
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(Vec2::from);
    let points = Vec::from_iter((0..=RINGS).flat_map(|ring| corners.map(|corner| corner / (2 << ring) as f32)));
    let side = |outer: u32| {
        let next = outer / 4 * 4 + (outer + 1) % 4;
        [[outer, next, next + 4], [outer, next + 4, outer + 4]]
    };
    let middle = [[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| 4 * RINGS + corner));
    let triangles = (0..4 * RINGS).flat_map(side).chain(middle).collect();
    let mut mesh = MeshData::new(points.iter().map(|point| Vec3::new(point.x, 0.0, point.y)).collect(), triangles);
    (mesh.normals, mesh.uvs) = (vec![Vec3::Y; points.len()], points.iter().map(|point| point + 0.5).collect());
    mesh
}

/// A sphere.
pub fn sphere() -> MeshData {
    let mut mesh = MeshData::default();
    add_lathe(&mut mesh, [SEGMENTS_AROUND, SEGMENTS_AROUND / 2], |v| {
        let normal = Vec2::new((PI * v).sin(), (PI * v).cos());
        (normal / 2.0, normal)
    });
    mesh
}

/// A cone that stands on its base.
pub fn cone() -> MeshData {
    let mut mesh = MeshData::default();
    add_lathe(&mut mesh, [SEGMENTS_AROUND, 8], |v| (Vec2::new(v / 2.0, 0.5 - v), Vec2::new(2.0, 1.0).normalize()));
    add_lathe(&mut mesh, [SEGMENTS_AROUND, 1], |v| (Vec2::new((1.0 - v) / 2.0, -0.5), Vec2::NEG_Y));
    mesh
}

/// An upright cylinder.
pub fn cylinder() -> MeshData {
    let mut mesh = MeshData::default();
    add_lathe(&mut mesh, [SEGMENTS_AROUND, 1], |v| (Vec2::new(v / 2.0, 0.5), Vec2::Y));
    add_lathe(&mut mesh, [SEGMENTS_AROUND, 1], |v| (Vec2::new(0.5, 0.5 - v), Vec2::X));
    add_lathe(&mut mesh, [SEGMENTS_AROUND, 1], |v| (Vec2::new((1.0 - v) / 2.0, -0.5), Vec2::NEG_Y));
    mesh
}

/// A box whose faces are each a grid, `cells` across.
pub fn divided_cuboid(cells: u32) -> MeshData {
    let mut mesh = MeshData::default();
    for normal in FACES {
        let down = if normal.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z * normal.y };
        let right = normal.cross(down);
        mesh.add_sheet(UVec2::splat(cells), |uv| normal / 2.0 + right * (uv.x - 0.5) + down * (uv.y - 0.5));
    }
    mesh
}

/// Spins a profile round y. From the top down, `profile` gives a point and its normal, each as (radius, height).
pub(crate) fn add_lathe(mesh: &mut MeshData, cells: [u32; 2], profile: impl Fn(f32) -> (Vec2, Vec2)) {
    let spin = |section: Vec2, u: f32| {
        let (sin, cos) = (TAU * u.fract()).sin_cos();
        Vec3::new(-section.x * sin, section.y, -section.x * cos)
    };
    let first = mesh.uvs.len();
    mesh.add_sheet(cells.into(), |uv| spin(profile(uv.y).0, uv.x));
    mesh.normals.extend(mesh.uvs[first..].iter().map(|uv| spin(profile(uv.y).1, uv.x)));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn volume(mesh: &MeshData) -> f32 {
        mesh.corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    #[test]
    fn a_wide_plane_covers_the_plane_once_with_no_triangle_much_larger_than_its_distance_from_the_middle() {
        let mesh = wide_plane();
        let areas = Vec::from_iter(mesh.corners().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0));
        assert!(areas.iter().all(|area| *area > 0.0) && (areas.iter().sum::<f32>() - 1.0).abs() < 1e-6);
        assert!(mesh.corners().all(|corners| corners.iter().all(|it| it.length() < 2.1 * corners[2].length())));
    }

    #[test]
    fn solids_face_outwards_and_have_the_volumes_of_geometry() {
        for (mesh, expected) in [(cuboid(), 1.0), (sphere(), PI / 6.0), (cone(), PI / 12.0), (cylinder(), PI / 4.0)] {
            assert!((volume(&mesh) / expected - 1.0).abs() < 0.005);
        }
    }
}
