//! Solids of revolution.

use glam::Vec2;

use crate::mesh::MeshData;
use crate::shapes::add_lathe;

const SEGMENTS_AROUND: u32 = 160;
/// A rounded corner turns by at most this many radians from one ring to the next.
const LARGEST_TURN: f32 = 0.12;

/// A point of a profile and its normal, each as (radius, height).
type Ring = (Vec2, Vec2);

/// Spins a profile of (radius, height) round y. Each corner is rounded from up to `rounding` before it to as far after.
///
/// The profile may run either way. It is a closed solid if it starts and ends on the axis, or ends where it starts.
/// `None` unless it has two different points.
pub fn lathe(profile: &[Vec2], rounding: f32) -> Option<MeshData> {
    let mut points = profile.to_vec();
    points.dedup();
    let (&first, &last) = points.first().zip(points.last()).filter(|_| points.len() > 1)?;
    // By the sign of its volume, so that the outside runs downwards.
    if points.windows(2).map(|pair| (pair[0].x + pair[1].x) * (pair[0].y - pair[1].y)).sum::<f32>() < 0.0 {
        points.reverse();
    }
    if first == last {
        points[0] = points[0].midpoint(points[1]);
        points.push(points[0]);
    }

    let normal = |from: Vec2, to: Vec2| (to - from).normalize_or(Vec2::X).perp();
    let [before_last, last] = [points[points.len() - 2], points[points.len() - 1]];
    let mut rings = vec![(points[0], normal(points[0], points[1]))];
    rings.extend(points.windows(3).flat_map(|corner| rounded([corner[0], corner[1], corner[2]], rounding)));
    rings.push((last, normal(before_last, last)));

    let (mut mesh, count) = (MeshData::default(), rings.len() as u32 - 1);
    add_lathe(&mut mesh, [SEGMENTS_AROUND, count], |v| rings[(v * count as f32).round() as usize]);
    let positions = mesh.positions.clone();
    mesh.triangles.retain(|triangle| {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        a != b && b != c && c != a
    });
    Some(mesh)
}

/// A quadratic curve in place of a corner. It takes at most half of each side.
fn rounded([before, corner, after]: [Vec2; 3], rounding: f32) -> Vec<Ring> {
    let [from, to] = [before, after].map(|end| corner.move_towards(end, rounding.min(corner.distance(end) / 2.0)));
    let [entering, leaving] = [corner - before, after - corner].map(Vec2::normalize);
    if rounding == 0.0 {
        return vec![(corner, entering.perp()), (corner, leaving.perp())];
    }
    let steps = (entering.angle_to(leaving).abs() / LARGEST_TURN).ceil().max(1.0);
    let ring = |step: u32| {
        let t = step as f32 / steps;
        (
            from.lerp(corner, t).lerp(corner.lerp(to, t), t),
            (corner - from).lerp(to - corner, t).normalize_or(entering).perp(),
        )
    };
    (0..=steps as u32).map(ring).collect()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    #[test]
    fn a_cup_and_a_tube_face_outwards_whichever_way_they_are_written() {
        let cup = [[0.0, 0.0], [2.0, 0.0], [2.0, 3.0], [1.0, 3.0], [1.0, 1.0], [0.0, 1.0]].map(Vec2::from).to_vec();
        let tube = [[1.0, 0.0], [2.0, 0.0], [2.0, 3.0], [1.0, 3.0], [1.0, 0.0]].map(Vec2::from).to_vec();
        for (mut profile, volume) in [(cup, 10.0 * PI), (tube, 9.0 * PI)] {
            for rounding in [0.0, 0.01, 0.0, 0.01] {
                let mesh = lathe(&profile, rounding).unwrap();
                let found: f32 = mesh.corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
                assert!((found / volume - 1.0).abs() < 0.002, "{found}");
                let faces = std::iter::zip(mesh.corners(), &mesh.triangles);
                assert!(
                    faces
                        .into_iter()
                        .all(|([a, b, c], it)| (b - a).cross(c - a).dot(mesh.normals[it[0] as usize]) > -1e-6)
                );
                if rounding > 0.0 {
                    profile.reverse();
                }
            }
        }
        assert!(lathe(&[Vec2::ONE, Vec2::ONE], 0.0).is_none());
    }
}
