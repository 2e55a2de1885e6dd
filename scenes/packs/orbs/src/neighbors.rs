//! What particles' neighbours say about them: the smooth body that they sample.

use std::collections::HashMap;

use glam::{IVec3, Mat3, Vec3, Vec4};
use nalgebra::{Matrix3, SymmetricEigen};

/// Smoothing reaches this many typical radii, which is about three particles.
const SMOOTHING_REACH: f32 = 4.6;
/// How far a particle moves towards the mean of its neighbours.
const RELAXATION: f32 = 0.7;
/// A crowded cell lends no more neighbours than this, which keeps smoothing linear in time.
const MAX_PER_CELL: usize = 96;
/// The eigensolver's limit. Only a matrix with a NaN reaches it.
const MAX_SWEEPS: usize = 64;

/// Draws each orb towards the sheet that its neighbours lie in (after Yu and Turk 2013), and returns that sheet's
/// normal, for either side. A normal is shorter where it means less: deep inside, on a strand or on a lone drop.
pub fn smooth(spheres: &mut [Vec4], typical_radius: f32, amount: f32) -> Vec<Vec3> {
    let reach = SMOOTHING_REACH * typical_radius;
    let cell_of = |position: Vec3| (position / reach).floor().as_ivec3();
    let mut cells: HashMap<IVec3, Vec<(Vec3, u32)>> = HashMap::new();
    for (position, index) in spheres.iter().map(|sphere| sphere.truncate()).zip(0..) {
        cells.entry(cell_of(position)).or_default().push((position, index));
    }

    // Cell by cell, since a file's own order may leap about in space, and miss the cache at every step.
    let (mut normals, mut neighbors) = (vec![Vec3::ZERO; spheres.len()], Vec::new());
    for (cell, members) in &cells {
        let around = (0..27).filter_map(|n| cells.get(&cell.wrapping_add(IVec3::new(n % 3, n / 3 % 3, n / 9) - 1)));
        neighbors.clear();
        around.for_each(|cell| neighbors.extend(cell.iter().take(MAX_PER_CELL).map(|(position, _)| *position)));
        for &(position, index) in members {
            let (normal, trust, distance) = sheet(neighbors.iter().map(|it| (*it - position) / reach));
            normals[index as usize] = amount * trust * normal;
            spheres[index as usize] += (RELAXATION * reach * distance * normals[index as usize]).extend(0.0);
        }
    }
    normals
}

/// The plane through the offsets that are shorter than 1: its normal, the trust in it, and the distance to it.
fn sheet(offsets: impl Iterator<Item = Vec3>) -> (Vec3, f32, f32) {
    let outer = |v: Vec3| Mat3::from_cols(v * v.x, v * v.y, v * v.z);
    let (mut sum, mut squares) = (Vec4::ZERO, Mat3::ZERO);
    for offset in offsets.filter(|it| it.length_squared() < 1.0) {
        let weight = 1.0 - offset.length_squared();
        sum += offset.extend(1.0) * weight;
        squares += outer(offset) * weight;
    }
    let mean = sum.truncate() / sum.w.max(1.0);
    let (normal, flatness) = thinnest_axis(squares / sum.w.max(1.0) - outer(mean));
    // A few drops in the air are not a body, and keep their own shapes.
    let trust = ((sum.w - 3.0) / 3.0).clamp(0.0, 1.0) * (4.0 * flatness - 0.4).clamp(0.0, 1.0);
    (normal, trust, mean.dot(normal))
}

/// The direction of least variance, and how much less that is than the next: from 0 for a ball or a line to 1.
fn thinnest_axis(covariance: Mat3) -> (Vec3, f32) {
    let eigen = Matrix3::from_column_slice(&covariance.to_cols_array()).try_symmetric_eigen(f32::EPSILON, MAX_SWEEPS);
    let Some(SymmetricEigen { eigenvalues, eigenvectors }) = eigen else { return (Vec3::ZERO, 0.0) };
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| eigenvalues[a].total_cmp(&eigenvalues[b]));
    let [least, middle, most] = order.map(|index| eigenvalues[index]);
    let flatness = (middle - least) / (middle + 0.05 * (middle + most));
    (Vec3::from_array(eigenvectors.column(order[0]).into()), if flatness.is_finite() { flatness } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lattice(side: i32) -> impl Iterator<Item = Vec3> {
        (0..side.pow(3)).map(move |n| IVec3::new(n % side, n / side % side, n / side / side).as_vec3())
    }

    #[test]
    fn a_block_gets_the_normals_of_its_faces_and_a_lone_drop_gets_none() {
        let mut spheres: Vec<_> = lattice(9).chain([Vec3::splat(50.0)]).map(|point| point.extend(0.65)).collect();
        let normals = smooth(&mut spheres, 0.65, 1.0);
        let index = |x: usize, y: usize, z: usize| x + 9 * y + 81 * z;
        assert!(normals[index(4, 8, 4)].abs().abs_diff_eq(Vec3::Y, 1e-4));
        assert!(normals[index(4, 4, 4)].length() < 1e-4);
        assert_eq!((normals[729], spheres[729].x), (Vec3::ZERO, 50.0));
    }
}
