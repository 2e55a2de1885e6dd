//! A mesh round a distance field, by surface nets (Gibson 1998).

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use meniscus_geometry::MeshData;

/// The surface where `distance` is zero, which must lie within the box from `least` to `most`.
pub fn carve(least: Vec3, most: Vec3, cell: f32, distance: impl Fn(Vec3) -> f32) -> MeshData {
    let (size, place) = (((most - least) / cell).as_ivec3(), |point: IVec3| least + cell * point.as_vec3());
    let (mut mesh, mut vertices) = (MeshData::default(), HashMap::new());
    let mut vertex = |corner: IVec3| {
        *vertices.entry(corner).or_insert_with(|| {
            let way = |at: Vec3| {
                Vec3::from(Vec3::AXES.map(|axis| distance(at + 0.3 * cell * axis) - distance(at - 0.3 * cell * axis)))
            };
            let settled =
                (0..2).fold(place(corner) + 0.5 * cell, |at, _| at - distance(at) * way(at).normalize_or_zero());
            mesh.positions.push(settled);
            mesh.positions.len() as u32 - 1
        })
    };
    let mut triangles = Vec::new();
    for row in (0..size.y * size.z).map(|row| IVec3::new(0, row % size.y, row / size.y)) {
        let mut point = row;
        while point.x < size.x {
            let here = distance(place(point));
            for axis in (0..3).filter(|&axis| {
                here.abs() < 1.5 * cell && (here < 0.0) != (distance(place(point + IVec3::AXES[axis])) < 0.0)
            }) {
                let (u, v) = (IVec3::AXES[(axis + 1) % 3], IVec3::AXES[(axis + 2) % 3]);
                let [a, b, c, d] = [point - u - v, point - v, point, point - u].map(&mut vertex);
                triangles.extend(if here < 0.0 { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] });
            }
            point.x += ((0.7 * here.abs() / cell) as i32 - 1).max(1);
        }
    }
    MeshData::new(mesh.positions, triangles)
}

#[test]
fn a_ball_is_closed_and_has_its_volume() {
    let ball = carve(Vec3::splat(-1.3), Vec3::splat(1.3), 0.07, |at| at.length() - 1.0);
    let volume: f32 = ball.corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert_eq!(ball.positions.len(), ball.triangles.len() / 2 + 2);
    assert!((volume / 4.188_79 - 1.0).abs() < 0.01, "{volume}");
}
