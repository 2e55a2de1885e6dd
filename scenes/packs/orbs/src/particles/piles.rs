//! Solvers with a fixed store of particles park the unused ones on one point. Such a pile is thinned.

use glam::DVec3;

use super::Particles;

/// A pile is sure to be noticed once it holds a few in this many of the particles.
const SAMPLES: usize = 4096;
const LEAST_PILE: usize = 16;
/// Orbs of a given radius add up. Any number more would swell this many by less than 4% of the blend.
const MOST_WITH_RADII: usize = 1024;

impl Particles {
    /// Keeps one of each pile, so that the spacing is that of the others, or with radii its largest orbs.
    pub(super) fn without_piles(mut self) -> Self {
        let (count, suspects) = (self.positions.len(), suspects(&self.positions));
        if suspects.is_empty() {
            return self;
        }
        let (mut piles, mut is_kept) = (vec![Vec::new(); suspects.len()], vec![true; count]);
        for index in 0..count {
            suspects.binary_search(&place(&self.positions[index])).into_iter().for_each(|pile| piles[pile].push(index));
        }
        let radius = |index: &usize| self.radii.get(*index).copied().unwrap_or(0.0);
        for pile in piles.iter_mut().filter(|pile| pile.len() >= LEAST_PILE) {
            pile.sort_by(|a, b| radius(b).total_cmp(&radius(a)));
            let kept = if self.radii.is_empty() { 1 } else { MOST_WITH_RADII };
            pile.iter().skip(kept).for_each(|index| is_kept[*index] = false);
        }
        thin(&mut self.positions, 1, &is_kept);
        thin(&mut self.radii, 1, &is_kept);
        thin(&mut self.attribute, 1, &is_kept);
        self.carried.iter_mut().for_each(|attribute| thin(&mut attribute.values, attribute.width, &is_kept));
        self
    }
}

fn place(position: &DVec3) -> [u64; 3] {
    position.to_array().map(|part| (part + 0.0).to_bits())
}

/// The places that several of a sample share, in order.
pub(super) fn suspects(positions: &[DVec3]) -> Vec<[u64; 3]> {
    let mut sample = Vec::from_iter(positions.iter().step_by(positions.len().div_ceil(SAMPLES).max(1)).map(place));
    sample.sort_unstable();
    sample.chunk_by(PartialEq::eq).filter(|run| run.len() > 2).map(|run| run[0]).collect()
}

fn thin<T>(values: &mut Vec<T>, width: usize, is_kept: &[bool]) {
    let mut places = 0..;
    values.retain(|_| places.next().is_some_and(|place| is_kept[place / width]));
}
