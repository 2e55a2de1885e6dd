//! How much work fits in one submission, from how long the last ones took.

use std::time::Duration;

use meniscus_gpu::AdapterKind;

/// A workload is only an estimate, so no device is trusted with more than this in a second.
const FASTEST: f64 = 8e11;
/// One graph raises the trust in a device by at most this factor.
const MOST_GAIN: f64 = 4.0;
/// A shorter part's time is mostly that of submitting it, so it can only show speed.
const TELLING: Duration = Duration::from_millis(10);

/// A device's speed, in a [`Workload`](crate::Workload)'s operations a second.
///
/// A part may be cheap only because it shows sky. So parts can lower the rate, but only whole graphs raise the trust.
pub(super) struct Pace {
    trusted: f64,
    rate: f64,
    /// Of the parts of this graph so far.
    operations: f64,
    time: Duration,
}

impl Pace {
    /// It starts from a slow device of its kind. The discrete one has a thirtieth of an H100's speed at its worst work.
    pub fn new(kind: AdapterKind) -> Self {
        let trusted = match kind {
            AdapterKind::Discrete => 2.5e10,
            AdapterKind::Software => 2e9,
            _ => 1e10,
        };
        Self { trusted, rate: trusted, operations: 0.0, time: Duration::ZERO }
    }

    pub fn operations_in(&self, time: Duration) -> f64 {
        self.rate * time.as_secs_f64()
    }

    /// It slows at once, and recovers by degrees.
    pub fn measure_part(&mut self, operations: f64, time: Duration) {
        (self.operations, self.time) = (self.operations + operations, self.time + time);
        let rate = operations / time.as_secs_f64();
        if time > TELLING || rate > self.rate {
            self.rate = rate.min(2.0 * self.rate).min(self.trusted);
        }
    }

    pub fn end_graph(&mut self) {
        if self.operations > 0.0 {
            let trusted = (self.operations / self.time.as_secs_f64()).min(MOST_GAIN * self.trusted).min(FASTEST);
            *self = Self { trusted, rate: trusted, operations: 0.0, time: Duration::ZERO };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TARGET: Duration = Duration::from_millis(200);

    /// The seconds of each submission of a picture whose top `sky` share costs next to nothing.
    fn draw(pace: &mut Pace, operations: f64, sky: f64, rate: f64) -> Vec<f64> {
        let seconds_until = |done: f64| (0.01 * done + 0.99 * (done - sky * operations).max(0.0)) / rate;
        if operations <= pace.operations_in(TARGET) {
            return vec![seconds_until(operations)];
        }
        let (mut done, mut parts) = (0.0, Vec::new());
        while done < operations {
            let part = pace.operations_in(TARGET).min(operations - done);
            let seconds = seconds_until(done + part) - seconds_until(done) + 1e-4;
            pace.measure_part(part, Duration::from_secs_f64(seconds));
            parts.push(seconds);
            done += part;
        }
        pace.end_graph();
        parts
    }

    #[test]
    fn on_a_slow_card_no_submission_nears_the_watchdog_even_after_cheap_ones() {
        for (operations, sky) in [1e9, 2e10, 1e11, 2e12].into_iter().flat_map(|it| [(it, 0.0), (it, 0.5), (it, 0.75)]) {
            let mut pace = Pace::new(AdapterKind::Discrete);
            for frame in 0..8 {
                let longest = draw(&mut pace, operations, sky, 2.6e10).into_iter().fold(0.0, f64::max);
                assert!(longest < 0.85, "{longest} s in frame {frame} of {operations} with {sky} of sky");
            }
        }
    }

    #[test]
    fn a_fast_card_soon_draws_whole_frames() {
        let mut pace = Pace::new(AdapterKind::Discrete);
        let parts = [0; 4].map(|_| draw(&mut pace, 7e10, 0.3, 3e12).len());
        assert!(parts[0] > 10 && parts[2..] == [1, 1], "{parts:?}");
    }
}
