//! The middle of many particles, without sorting a copy of them all.

use glam::DVec3;
use rayon::prelude::*;

use super::BATCH;

const SAMPLE_SIZE: usize = 4096;
/// In ranks of the sample, whose median has a deviation of 32.
const MARGIN: usize = 128;

/// The median along each axis. A sample brackets it, and only what lies within the bracket is ranked.
pub fn median_of(positions: &[DVec3]) -> DVec3 {
    let along = |axis: usize| {
        let stride = positions.len().div_ceil(SAMPLE_SIZE).max(1);
        let mut sample = Vec::from_iter(positions.iter().step_by(stride).map(|position| position[axis]));
        sample.sort_unstable_by(f64::total_cmp);
        let middle = sample.len() / 2;
        let bracket = sample.get(middle.wrapping_sub(MARGIN)).zip(sample.get(middle + MARGIN));
        let within = |(least, most): (&f64, &f64)| median_within(positions, axis, *least, *most);
        bracket.and_then(within).or_else(|| within((&f64::NEG_INFINITY, &f64::INFINITY))).unwrap_or(0.0)
    };
    DVec3::from_slice(&(0..3).into_par_iter().map(along).collect::<Vec<_>>())
}

fn median_within(positions: &[DVec3], axis: usize, least: f64, most: f64) -> Option<f64> {
    let sort = |batch: &[DVec3]| {
        let (mut below, mut kept, mut within) = (0, 0, vec![0.0; batch.len()]);
        // With no branch, since it could not be foreseen.
        for value in batch.iter().map(|position| position[axis]) {
            within[kept] = value;
            below += usize::from(value < least);
            kept += usize::from((value >= least) & (value <= most));
        }
        (below, within[..kept].to_vec())
    };
    let (below, within): (Vec<usize>, Vec<Vec<f64>>) = positions.par_chunks(BATCH).map(sort).unzip();
    let (rank, mut within) = ((positions.len() / 2).checked_sub(below.iter().sum())?, within.concat());
    (rank < within.len()).then(|| *within.select_nth_unstable_by(rank, f64::total_cmp).1)
}

#[test]
fn it_is_that_of_a_sorted_list_even_if_the_sample_misleads() {
    use meniscus_geometry::noise::random;
    for count in [1, 2, 300, 40_960, 100_001] {
        let misleading = |index: u32| if index.is_multiple_of(10) { -1.0 } else { f64::from(index) };
        let point =
            |index| DVec3::new(random(1, index).into(), (8.0 * random(2, index)).floor().into(), misleading(index));
        let positions = Vec::from_iter((0..count).map(point));
        for axis in 0..3 {
            let mut sorted = Vec::from_iter(positions.iter().map(|position| position[axis]));
            sorted.sort_by(f64::total_cmp);
            assert_eq!(median_of(&positions)[axis], sorted[sorted.len() / 2]);
        }
    }
    assert_eq!(median_of(&[]), DVec3::ZERO);
}
