//! What a set of timings says, with no assumption about their distribution.

use serde::{Deserialize, Serialize};

/// The normal deviate of a two-sided 95% interval.
const CONFIDENCE: f64 = 1.96;

/// A summary of timings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The middle one.
    pub median_ms: f64,
    /// The one that 95% do not exceed.
    pub p95_ms: f64,
    /// A 95% confidence interval for the median.
    pub interval_ms: [f64; 2],
}

impl Statistics {
    /// `None` if there are no samples.
    pub(crate) fn of(samples: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted = Vec::from_iter(samples);
        sorted.sort_by(f64::total_cmp);
        let (count, last) = (sorted.len() as f64, sorted.len().checked_sub(1)?);
        // The number of samples under the true median is binomial, which gives the ranks of the interval's ends.
        let rank = ((count - CONFIDENCE * count.sqrt()) / 2.0 - 0.5).max(0.0) as usize;
        Some(Self {
            median_ms: sorted[last / 2].midpoint(sorted[last.div_ceil(2)]),
            p95_ms: sorted[(0.95 * count).ceil() as usize - 1],
            interval_ms: [sorted[rank], sorted[last - rank]],
        })
    }
}

#[cfg(test)]
mod tests {
    use meniscus_frame::noise::random;

    use super::*;

    #[test]
    fn the_ranks_are_those_of_the_binomial_table() {
        let statistics = Statistics::of((1..=100).rev().map(f64::from)).unwrap();
        assert_eq!(statistics, Statistics { median_ms: 50.5, p95_ms: 95.0, interval_ms: [40.0, 61.0] });
        assert_eq!(Statistics::of([]), None);
    }

    #[test]
    fn the_interval_holds_the_median_of_a_skewed_distribution_19_times_in_20() {
        let holds = |seed: &u32| {
            let exponential = (0..40).map(|index| -f64::from(1.0 - random(*seed, index)).ln());
            let [low, high] = Statistics::of(exponential).unwrap().interval_ms;
            (low..=high).contains(&2_f64.ln())
        };
        assert!((940..=990).contains(&(0..1000).filter(holds).count()));
    }
}
