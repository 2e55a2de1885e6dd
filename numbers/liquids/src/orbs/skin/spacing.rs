//! The spacing of particles, from their density. The distance to a nearest neighbour would halve it for clumpy ones.

use std::f64::consts::PI;

use glam::{DMat3, DVec3, UVec3};
use meniscus_geometry::Bounds;
use meniscus_geometry::noise::random;
use rayon::prelude::*;

use crate::orbs::BATCH;

/// The density is measured in this many patches, each of about so many particles, by so many probes in all.
const PATCHES: usize = u64::BITS as usize;
const PATCH_SIZE: usize = 2048;
const PROBES: usize = 2048;
/// A patch reaches as far as this many of a sample of the particles.
const SAMPLED_IN_PATCH: usize = 16;
/// The side of a grid that says which patches a particle may be in.
const CELLS: usize = 32;
/// A probe's ball holds this many particles.
const NEIGHBORS: usize = 64;
/// A ball is in the bulk if its particles' centre is within this share of its radius from its own.
const MOST_LOPSIDED: f64 = 0.08;
/// And if they are not flat: this is the least determinant of their covariance, scaled to be 1 for a ball.
const LEAST_ROUNDNESS: f64 = 0.75;
/// With a smaller share of the probes in the bulk, the particles are only sheets and drops.
const LEAST_BULK: f64 = 0.02;

pub fn estimate(positions: &[DVec3]) -> Option<f64> {
    let patches = if positions.len() > 2 * PATCH_SIZE { patches(positions) } else { vec![positions.to_vec()] };
    let probed = |measure: fn(&[DVec3], u32) -> Option<f64>| -> Vec<f64> {
        let probes = (0..PROBES).into_par_iter().with_min_len(PROBES / PATCHES);
        probes.filter_map(|probe| measure(&patches[probe * patches.len() / PROBES], probe as u32)).collect()
    };
    let densities = probed(bulk_density);
    if densities.len() as f64 >= LEAST_BULK * PROBES as f64 {
        return median(densities).map(|density| density.cbrt().recip());
    }
    median(probed(nearest_distance))
}

/// The particles in each of some balls that are centred on particles.
fn patches(positions: &[DVec3]) -> Vec<Vec<DVec3>> {
    // One from each of `count` equal runs, so that neither a sorted list nor a periodic one misleads.
    let spread = |count: usize| {
        let place = move |run: usize| (run as f64 + f64::from(random(0, run as u32))) / count as f64;
        (0..count).map(move |run| positions[(place(run) * positions.len() as f64) as usize])
    };
    let sample = Vec::from_iter(spread(positions.len() * SAMPLED_IN_PATCH / PATCH_SIZE));
    let ball = |center: DVec3| {
        let mut squares = Vec::from_iter(sample.iter().map(|point| point.distance_squared(center)));
        (center, *squares.select_nth_unstable_by(SAMPLED_IN_PATCH, f64::total_cmp).1)
    };
    let balls: Vec<_> = Vec::from_iter(spread(PATCHES)).into_par_iter().map(ball).collect();

    let Some(bounds) = Bounds::around(balls.iter().map(|(center, _)| *center)) else { return Vec::new() };
    let scale = CELLS as f64 / bounds.size().max(DVec3::splat(1e-30));
    let cell_of = |point: DVec3| ((point - bounds.min) * scale).as_uvec3().min(UVec3::splat(CELLS as u32 - 1));
    // A bit for each ball whose box spans a slab of cells.
    let mut slabs = [[0_u64; CELLS]; 3];
    for (bit, (center, square)) in balls.iter().enumerate() {
        let [first, last] = [-1.0, 1.0].map(|side| cell_of(center + side * square.sqrt()));
        (0..3).for_each(|axis| (first[axis]..=last[axis]).for_each(|slab| slabs[axis][slab as usize] |= 1 << bit));
    }
    let gather = |batch: &[DVec3]| {
        let mut patches = vec![Vec::new(); PATCHES];
        for point in batch {
            let cell = cell_of(*point);
            let mut bits = slabs[0][cell.x as usize] & slabs[1][cell.y as usize] & slabs[2][cell.z as usize];
            while let Some(&(center, square)) = balls.get(bits.trailing_zeros() as usize) {
                if point.distance_squared(center) <= square {
                    patches[bits.trailing_zeros() as usize].push(*point);
                }
                bits &= bits - 1;
            }
        }
        patches
    };
    let batches: Vec<_> = positions.par_chunks(BATCH).map(gather).collect();
    // Only a pile, or a ball that reaches from spray into the bulk, holds far more.
    let whole = |patch: usize| batches.iter().flat_map(|batch| &batch[patch]).take(4 * PATCH_SIZE).copied().collect();
    (0..PATCHES).into_par_iter().map(whole).collect()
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
