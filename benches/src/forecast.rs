//! Predicts a case's time and memory from smaller runs, so that none is run that would reset the device.

use glam::UVec2;
use meniscus_player::Result;

use crate::results::{CaseResult, amount};
use crate::timing::{Runner, Sample};

/// Trials divide the picture's sides by these in turn.
const TRIAL_DIVISORS: [u32; 4] = [16, 8, 4, 2];
/// A trial must have this many pixels to say anything.
const MIN_TRIAL_PIXELS: u32 = 1000;

/// The GPU time and memory of a frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demand {
    pub milliseconds: f64,
    pub bytes: f64,
}

impl Sample {
    /// Its time is the wall clock's if the GPU gave none.
    pub fn demand(&self) -> Demand {
        Demand { milliseconds: self.outcome.frame_ms().unwrap_or(self.wall_ms), bytes: self.memory().total as f64 }
    }
}

impl Demand {
    /// Why this is more than `limit` allows, if it is.
    pub fn refusal(self, limit: Self) -> Option<String> {
        let ([seconds, watchdog], gibibytes) = ([self, limit].map(|it| it.milliseconds / 1e3), f64::from(1 << 30));
        if seconds > watchdog {
            return Some(format!("a frame would take about {seconds:.1} s, past the {watchdog} s watchdog"));
        }
        let [needed, room] = [self, limit].map(|it| it.bytes / gibibytes);
        (needed > room).then(|| format!("it would need about {needed:.1} GiB, and the device has room for {room:.1}"))
    }
}

/// Runs ever larger pictures while they are within `limit`, and extends the line through the last two to the
/// runner's own size. `None` if its picture is too small to have smaller ones.
pub(crate) fn from_smaller_pictures(runner: &mut Runner, limit: Demand) -> Result<Option<Demand>> {
    let full = runner.shot.size;
    let mut trials = Vec::new();
    for size in trial_sizes(full) {
        if trials.len() > 1 && extend(&trials, size).is_some_and(|next| next.refusal(limit).is_some()) {
            break;
        }
        runner.shot.size = size;
        // A first frame may include compiling and paging.
        let [first, second] = [runner.frame()?.demand(), runner.frame()?.demand()];
        trials.push((size, Demand { milliseconds: first.milliseconds.min(second.milliseconds), ..second }));
    }
    runner.shot.size = full;
    Ok(extend(&trials, full))
}

/// None, or at least two: one alone would pass off fixed costs, such as a shadow map's, as the pixels'.
fn trial_sizes(full: UVec2) -> Vec<UVec2> {
    let sizes = TRIAL_DIVISORS.map(|divisor| full / divisor).into_iter();
    let sizes = Vec::from_iter(sizes.filter(|size| size.element_product() >= MIN_TRIAL_PIXELS));
    let base = sizes.first().map(|first| (*first / 2).max(UVec2::ONE));
    base.into_iter().chain(sizes).collect()
}

fn extend(trials: &[(UVec2, Demand)], size: UVec2) -> Option<Demand> {
    let pixels = |size: UVec2| f64::from(size.element_product());
    let (&(last_size, last), earlier) = trials.split_last()?;
    let (earlier_size, earlier) = earlier.last().copied().unwrap_or_default();
    let reach = (pixels(size) - pixels(last_size)) / (pixels(last_size) - pixels(earlier_size));
    let along = |of: fn(Demand) -> f64| of(last) + reach * (of(last) - of(earlier)).max(0.0);
    Some(Demand { milliseconds: along(|it| it.milliseconds), bytes: along(|it| it.bytes) })
}

/// Extends the power law through the last two cases that differ from `case` only by a smaller amount, such as a count
/// of orbs. This guards the smallest trial picture, which can itself be too slow.
pub(crate) fn from_smaller_cases(case: &CaseResult, earlier: &[(CaseResult, Demand)]) -> Option<Demand> {
    let share_of = |other: &CaseResult| {
        let mut differences = std::iter::zip(&case.settings, &other.settings).filter(|(own, its)| own != its);
        let ((key, own), (_, its)) = differences.next()?;
        let share = amount(its)? / amount(own)?;
        (other.sweep == case.sweep && differences.next().is_none() && share < 1.0).then_some((key, share))
    };
    let mut smaller = earlier.iter().rev().filter_map(|(other, demand)| Some((share_of(other)?, *demand)));
    let ((key, share), last) = smaller.next()?;
    let ((_, lesser_share), lesser) = smaller.find(|((other, lesser), _)| *other == key && *lesser < share)?;
    // Nothing here grows faster than in proportion, so noise is not allowed to say that it does.
    let along = |of: fn(Demand) -> f64| {
        of(last) / share.powf((of(last) / of(lesser)).log(share / lesser_share).clamp(0.0, 1.0))
    };
    Some(Demand { milliseconds: along(|it| it.milliseconds), bytes: along(|it| it.bytes) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_in_proportion_to_a_count_is_extended_within_its_own_series() {
        let mut sweep = crate::Sweep::new("cloud", UVec2::ONE);
        sweep.axes = ["count=10,100,10000", "kernel=march,hybrid"].map(|axis| axis.parse().unwrap()).into();
        let cases: Vec<_> = sweep.cases().unwrap().iter().map(|case| case.empty_result()).collect();
        let demands = [3.0, 1.0, 30.0, 1.0].map(|milliseconds| Demand { milliseconds, bytes: 1.0 });
        let earlier: Vec<_> = std::iter::zip(cases.clone(), demands).collect();
        let predicted = [4, 5].map(|case| from_smaller_cases(&cases[case], &earlier).unwrap().milliseconds.round());
        assert_eq!(predicted, [3000.0, 1.0]);
    }

    #[test]
    fn a_frame_that_is_nearly_all_fixed_cost_is_predicted_as_that_from_the_first_trials() {
        let cost = |size: UVec2| Demand { milliseconds: 1500.0 + 1e-3 * f64::from(size.element_product()), bytes: 0.0 };
        for full in [UVec2::new(96, 54), UVec2::new(480, 270), UVec2::new(1920, 1080)] {
            let trials = Vec::from_iter(trial_sizes(full)[..2].iter().map(|&size| (size, cost(size))));
            assert!((extend(&trials, full).unwrap().milliseconds - cost(full).milliseconds).abs() < 1e-3);
        }
    }

    #[test]
    fn a_fixed_cost_and_a_cost_for_each_pixel_are_told_apart() {
        let at = |side: u32| Demand { milliseconds: 5.0 + f64::from(side * side), bytes: 8.0 * f64::from(side * side) };
        let predicted = extend(&[10, 20].map(|side| (UVec2::splat(side), at(side))), UVec2::splat(80)).unwrap();
        assert_eq!([predicted.milliseconds, predicted.bytes], [at(80).milliseconds, at(80).bytes]);
        assert!(predicted.refusal(Demand { milliseconds: 2000.0, bytes: 1e9 }).unwrap().contains("6.4 s"));
        assert!(predicted.refusal(Demand { milliseconds: 1e4, bytes: 1e3 }).unwrap().contains("GiB"));
    }
}
