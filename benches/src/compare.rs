//! Whether two runs really differ.

use std::fmt;

use meniscus_player::{Error, Result};

use crate::results::Results;
use crate::statistics::Statistics;

/// A pass's change must also exceed this share of its frame. Tiny passes move by whole ticks of the clock.
const NEGLIGIBLE_SHARE: f64 = 0.01;
const NEGLIGIBLE_MS: f64 = 0.005;

/// Which way a time moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// By more than noise and the tolerance explain.
    Faster,
    /// By more than noise and the tolerance explain.
    Slower,
}

/// A time that really changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The case.
    pub case: String,
    /// The pass, the total or `frame`.
    pub name: String,
    /// The medians before and after.
    pub medians_ms: [f64; 2],
    /// Which way it moved.
    pub verdict: Verdict,
}

/// Two runs, case by case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// How many cases both measured.
    pub shared: usize,
    /// The cases that only the earlier run measured.
    pub missing: Vec<String>,
    /// The real changes.
    pub changes: Vec<Change>,
    devices: [String; 2],
}

impl Comparison {
    /// A time has changed if its two confidence intervals are apart by more than `tolerance`, a share, which allows
    /// for the drift between runs that no single run can see.
    pub fn new(old: &Results, new: &Results, tolerance: f64) -> Result<Self> {
        let devices = [old, new].map(Results::device_label);
        let mut comparison = Self { shared: 0, missing: Vec::new(), changes: Vec::new(), devices };
        for (case, before) in old.cases.iter().filter_map(|case| Some((case, case.cost.as_ref()?))) {
            let Some(after) = new.cases.iter().find(|it| it.is_same_case(case)).and_then(|it| it.cost.as_ref()) else {
                comparison.missing.push(case.title());
                continue;
            };
            comparison.shared += 1;
            let negligible = NEGLIGIBLE_MS.max(NEGLIGIBLE_SHARE * before.frame.time.median_ms);
            comparison.changes.extend(before.all().filter_map(|timed| {
                let (was, is) = (timed.time, after.find(&timed.name)?);
                let verdict =
                    verdict(was, is, tolerance).filter(|_| (is.median_ms - was.median_ms).abs() > negligible)?;
                Some(Change {
                    case: case.title(),
                    name: timed.name.clone(),
                    medians_ms: [was.median_ms, is.median_ms],
                    verdict,
                })
            }));
        }
        if comparison.shared == 0 {
            return Err(Error::Input("these results share no case. Run the same scene, settings and size".into()));
        }
        Ok(comparison)
    }

    /// Whether anything got slower.
    pub fn has_regressed(&self) -> bool {
        self.changes.iter().any(|change| change.verdict == Verdict::Slower)
    }
}

fn verdict(was: Statistics, is: Statistics, tolerance: f64) -> Option<Verdict> {
    let exceeds =
        |upper: Statistics, lower: Statistics| upper.interval_ms[0] > lower.interval_ms[1] * (1.0 + tolerance);
    [(exceeds(is, was), Verdict::Slower), (exceeds(was, is), Verdict::Faster)]
        .into_iter()
        .find(|it| it.0)
        .map(|it| it.1)
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.devices[0] != self.devices[1] {
            writeln!(out, "The devices differ: {}, then {}", self.devices[0], self.devices[1])?;
        }
        self.missing.iter().try_for_each(|case| writeln!(out, "missing  {case}"))?;
        for Change { case, name, medians_ms: [was, is], verdict } in &self.changes {
            let word = if *verdict == Verdict::Slower { "slower" } else { "faster" };
            writeln!(out, "{word}  {:+6.1}%  {was:9.3} -> {is:9.3} ms  {name}  ({case})", 100.0 * (is / was - 1.0))?;
        }
        let verdict = match (self.has_regressed(), self.changes.is_empty()) {
            (true, _) => "Slower",
            (false, false) => "Faster",
            (false, true) => "No change",
        };
        write!(out, "{verdict}, over {} {}", self.shared, if self.shared == 1 { "case" } else { "cases" })
    }
}

#[cfg(test)]
mod tests {
    use meniscus_frame::noise::random;

    use super::*;

    /// Timings with 2% of jitter, a drift of up to 1% between runs, and one in ten delayed.
    fn run(seed: u32, milliseconds: f64) -> Statistics {
        let chance = |index| f64::from(random(seed, index));
        let delay = |index| if chance(100 + index) < 0.1 { 0.5 } else { 0.0 };
        Statistics::of((0..40).map(|it| milliseconds * (1.0 + 0.01 * chance(99) + 0.02 * chance(it) + delay(it))))
            .unwrap()
    }

    #[test]
    fn noise_is_no_change_and_a_tenth_is() {
        for seed in 0..200 {
            let against = |milliseconds| verdict(run(seed, 1.0), run(1000 + seed, milliseconds), 0.03);
            assert_eq!([1.0, 1.1, 0.9].map(against), [None, Some(Verdict::Slower), Some(Verdict::Faster)]);
        }
    }
}
