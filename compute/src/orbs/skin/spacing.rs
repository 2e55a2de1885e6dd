//! The spacing of particles, from their density. The distance to a nearest neighbour would halve it for clumpy ones.

use std::f64::consts::PI;

use glam::{DMat3, DVec3};
use meniscus_frame::Bounds;
use meniscus_frame::noise::random;

/// The density is measured in up to two to this power patches, spread evenly over the particles.
const PATCH_SPLITS: u32 = 6;
const MAX_PATCH: usize = 4096;
const PROBES: usize = 2048;
/// A probe's ball holds this many particles.
const NEIGHBORS: usize = 64;
/// A ball is in the bulk if its particles' centre is within this share of its radius from its own.
const MOST_LOPSIDED: f64 = 0.08;
/// And if they are not flat: this is the least determinant of their covariance, scaled to be 1 for a ball.
const LEAST_ROUNDNESS: f64 = 0.75;
/// With a smaller share of the probes in the bulk, the particles are only sheets and drops.
const LEAST_BULK: f64 = 0.02;

pub fn estimate(positions: &[DVec3]) -> Option<f64> {
    let (mut positions, mut patches) = (positions.to_vec(), Vec::new());
    find_patches(&mut positions, 0, 0, &mut patches);
    let each = PROBES / patches.len();
    let probes = || patches.iter().flat_map(|patch| (0..each as u32).map(move |seed| (*patch, seed)));
    let densities: Vec<_> = probes().filter_map(|(patch, seed)| bulk_density(patch, seed)).collect();
    if densities.len() as f64 >= LEAST_BULK * PROBES as f64 {
        return median(densities).map(|density| density.cbrt().recip());
    }
    median(probes().filter_map(|(patch, seed)| nearest_distance(patch, seed)).collect())
}

/// Halves the points across their longest axis: into both halves at first, and then into one.
fn find_patches<'a>(points: &'a mut [DVec3], splits: u32, path: u32, patches: &mut Vec<&'a [DVec3]>) {
    if points.len() <= MAX_PATCH {
        return patches.push(points);
    }
    let sample = points.iter().step_by(points.len() / 256).copied();
    let axis = Bounds::around(sample).map_or(0, |bounds| bounds.size().max_position());
    let middle = points.len() / 2;
    points.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis]));
    let (low, high) = points.split_at_mut(middle);
    let chosen = u32::from(random(splits, path) < 0.5);
    for (half, side) in [(low, 0), (high, 1)] {
        if splits < PATCH_SPLITS || side == chosen {
            find_patches(half, splits + 1, 2 * path + side, patches);
        }
    }
}

fn pick(patch: &[DVec3], seed: u32) -> Option<DVec3> {
    patch.get((f64::from(random(1, seed)) * patch.len() as f64) as usize).copied()
}

/// The squared distance within which a point has [`NEIGHBORS`].
fn squared_reach(patch: &[DVec3], from: DVec3) -> Option<f64> {
    let mut squares: Vec<_> = patch.iter().map(|point| point.distance_squared(from)).collect();
    (squares.len() > NEIGHBORS).then(|| *squares.select_nth_unstable_by(NEIGHBORS, f64::total_cmp).1)
}

/// Particles in a cubic metre near one that is picked at random, if that is in the bulk.
fn bulk_density(patch: &[DVec3], seed: u32) -> Option<f64> {
    // A ball that was centred on a particle would overstate the density of clumpy ones.
    let particle = pick(patch, seed)?;
    let squared_reach = squared_reach(patch, particle).filter(|squared| *squared > 0.0)?;
    let reach = squared_reach.sqrt();
    let center = particle + reach * DVec3::from([2, 3, 4].map(|stream| f64::from(random(stream, seed)) - 0.5)) * 1.5;

    let (mut sum, mut moment, mut spread) = (0.0, DVec3::ZERO, DMat3::ZERO);
    for offset in patch.iter().map(|point| *point - center).filter(|it| it.length_squared() < squared_reach) {
        let (offset, weight) = (offset / reach, (1.0 - offset.length_squared() / squared_reach).powi(2));
        sum += weight;
        moment += weight * offset;
        spread += DMat3::from_cols(offset * offset.x, offset * offset.y, offset * offset.z) * weight;
    }
    let mean_spread = (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z) / 3.0;
    let is_bulk = moment.length() < MOST_LOPSIDED * sum && spread.determinant() > LEAST_ROUNDNESS * mean_spread.powi(3);
    // The weight's integral over a unit ball is 32 pi / 105.
    is_bulk.then(|| sum / (32.0 * PI / 105.0 * reach.powi(3)))
}

fn nearest_distance(patch: &[DVec3], seed: u32) -> Option<f64> {
    let particle = pick(patch, seed)?;
    patch.iter().map(|point| point.distance_squared(particle)).filter(|it| *it > 0.0).reduce(f64::min).map(f64::sqrt)
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A block of particles one apart, each moved by up to `shake` either way.
    fn block(size: [u32; 3], shake: f64, seed: u32) -> Vec<DVec3> {
        let point = |index: u32| {
            let cell = [index % size[0], index / size[0] % size[1], index / size[0] / size[1]].map(f64::from);
            let chance = [0, 1, 2].map(|axis| f64::from(random(seed, 3 * index + axis)));
            DVec3::from(cell) + shake * (2.0 * DVec3::from(chance) - 1.0)
        };
        (0..size.iter().product()).map(point).collect()
    }

    #[test]
    fn lattices_and_shaken_and_clumpy_blocks_all_give_their_spacing_even_under_spray() {
        for seed in 10..13 {
            let chance = |index: u32| DVec3::from([0, 1, 2].map(|axis| f64::from(random(seed, 3 * index + axis))));
            let clumpy = (0..16_000).map(|index| chance(index) * DVec3::new(40.0, 10.0, 40.0)).collect();
            let spray: Vec<_> = (0..1000).map(|index| 100.0 * chance(index) + 20.0 * DVec3::Y).collect();
            let sprayed = [block([40, 10, 40], 0.3, seed), spray].concat();
            for points in [block([40, 10, 40], 0.0, seed), block([12, 12, 12], 0.3, seed), clumpy, sprayed] {
                let scaled: Vec<_> = points.iter().map(|point| 0.02 * *point + 500.0).collect();
                let spacing = estimate(&scaled).unwrap();
                assert!((spacing / 0.02 - 1.0).abs() < 0.025, "{spacing} for {} particles", points.len());
            }
        }
    }

    #[test]
    fn particles_with_no_bulk_give_the_distance_between_neighbours() {
        assert_eq!(estimate(&block([50, 1, 50], 0.0, 1)), Some(1.0));
        assert_eq!(estimate(&block([2, 2, 2], 0.0, 1)), Some(1.0));
        assert_eq!(estimate(&[DVec3::ONE; 100]), None);
        assert_eq!(estimate(&[]), None);
    }
}
