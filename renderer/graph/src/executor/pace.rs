//! How much work fits in one submission, from how long the last ones took.

use std::time::Duration;

use meniscus_gpu::AdapterKind;

/// A workload is a worst case, so a cheap band, such as one of sky, may raise the rate only this far past the assumed.
const MOST_TRUST: f64 = 4.0;

/// A device's speed, in a [`Workload`](crate::Workload)'s operations a second.
pub(super) struct Pace {
    assumed: f64,
    rate: f64,
}

impl Pace {
    /// It starts from a modest device of its kind.
    pub fn new(kind: AdapterKind) -> Self {
        let assumed = match kind {
            AdapterKind::Discrete => 2e11,
            AdapterKind::Software => 5e8,
            _ => 2e10,
        };
        Self { assumed, rate: assumed }
    }

    pub fn operations_in(&self, time: Duration) -> f64 {
        self.rate * time.as_secs_f64()
    }

    /// It slows at once, and quickens by degrees.
    pub fn measure(&mut self, operations: f64, time: Duration) {
        self.rate = (operations / time.as_secs_f64()).min(2.0 * self.rate).min(MOST_TRUST * self.assumed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_slow_device_no_band_nears_the_watchdog_even_after_cheap_ones() {
        let (target, mut pace) = (Duration::from_millis(200), Pace::new(AdapterKind::Integrated));
        for band in 0..40 {
            let (operations, is_sky) = (pace.operations_in(target), band % 20 < 10);
            let seconds = if is_sky { 1e-4 } else { operations / 1e10 };
            assert!(seconds < 1.7 && (band % 20 < 11 || (seconds - 0.2).abs() < 1e-6), "band {band}: {seconds} s");
            pace.measure(operations, Duration::from_secs_f64(seconds));
        }
    }
}
