//! Holds a frame rate, by drawing the scene smaller than the window.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Each step down has this share of the pixels of the one before. The last is a quarter as wide as the window.
const SHRINKING: f64 = std::f64::consts::FRAC_1_SQRT_2;
const LAST_STEP: i32 = 8;
/// The share of a frame that the scene may take, and the share of that which a larger picture must be expected to take.
const BUDGET: f64 = 0.9;
const HEADROOM: f64 = 0.9;
/// Where passes that do not shrink take all of a frame, the rest may still take this share of their time.
const LEAST_SHARE: f64 = 0.3;
/// In frames: those still in flight after a change, those that a shrinking waits for, and those that a growth does.
const IN_FLIGHT: usize = 3;
const WAITS: [usize; 2] = [5, 30];

/// The milliseconds of each pass.
pub type Times = BTreeMap<Arc<str>, f64>;

#[derive(Default)]
pub struct Pacing {
    /// Frames a second, or 0 to draw at full size whatever that takes.
    pub rate: u32,
    step: i32,
    /// Since the last change.
    frames: Vec<(f64, Times)>,
    /// The step before this one, and its times.
    before: Option<(i32, Times)>,
    /// The passes whose time has not followed the size, such as a solver's.
    fixed: BTreeSet<Arc<str>>,
}

impl Pacing {
    pub fn new(rate: u32) -> Self {
        Self { rate, ..Self::default() }
    }

    /// The picture's width over the window's.
    pub fn scale(&self) -> f64 {
        if self.rate == 0 { 1.0 } else { SHRINKING.powi(self.step).sqrt() }
    }

    /// Forgets the frames so far, which were not at this scale.
    pub fn interrupt(&mut self) {
        self.frames.clear();
    }

    pub fn record(&mut self, frame_ms: f64, passes: Times) {
        self.frames.push((frame_ms, passes));
        self.frames.drain(..self.frames.len().saturating_sub(IN_FLIGHT + WAITS[1]));
        let Some((time, passes)) = self.median(WAITS[0]).filter(|_| self.rate > 0).cloned() else { return };
        if let Some((step, before)) = self.before.take() {
            let expected = SHRINKING.powi(self.step - step).ln();
            let is_fixed =
                |name: &&Arc<str>| before.get(*name).is_some_and(|it| (passes[*name] / it).ln() / expected < 0.3);
            self.fixed = passes.keys().filter(is_fixed).cloned().collect();
        }

        let fixed = self.fixed.iter().filter_map(|name| passes.get(name)).sum::<f64>().min(time);
        let room = (BUDGET * 1e3 / f64::from(self.rate) - fixed).max(LEAST_SHARE * fixed);
        let steps_over =
            |time: f64, room: f64| (((time - fixed).max(1e-6) / room).ln() / -SHRINKING.ln()).ceil() as i32;
        let change = match steps_over(time, room) {
            over @ 1.. => over,
            _ => self.median(WAITS[1]).map_or(0, |(lasting, _)| steps_over(lasting.max(time), HEADROOM * room).min(0)),
        };
        let step = (self.step + change).clamp(0, LAST_STEP);
        if step != self.step {
            self.before = Some((std::mem::replace(&mut self.step, step), passes));
            self.interrupt();
        }
    }

    /// Of the last frames, if there are so many.
    fn median(&self, count: usize) -> Option<&(f64, Times)> {
        let mut last = Vec::from_iter(&self.frames[self.frames.len().checked_sub(IN_FLIGHT + count)? + IN_FLIGHT..]);
        last.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(last[count / 2])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scale and the time of each frame on a GPU whose passes take `costs` at full size. It reports two frames late.
    fn run(pacing: &mut Pacing, costs: impl Fn(usize) -> [f64; 2]) -> Vec<(f64, f64)> {
        let (mut frames, mut in_flight) = (Vec::new(), Vec::new());
        for frame in 0..600 {
            let ([solver, pixels], noise) = (costs(frame), 1.0 + 0.03 * (frame as f64 * 2.4).sin());
            let passes =
                [("solver".into(), noise * solver), ("pixels".into(), noise * pixels * pacing.scale().powi(2))];
            frames.push((pacing.scale(), passes[0].1 + passes[1].1));
            in_flight.push(Times::from(passes));
            if let Some(earlier) = frame.checked_sub(2) {
                pacing.record(frames[earlier].1, in_flight[earlier].clone());
            }
        }
        frames
    }

    #[test]
    fn it_settles_on_the_largest_size_that_holds_the_rate() {
        for (solver, pixels) in
            [0.1, 4.0, 9.0].into_iter().flat_map(|it| (1..30).map(move |n| (it, 3.1 * f64::from(n))))
        {
            let frames = run(&mut Pacing::new(60), |_| [solver, pixels]);
            let (scale, time) = frames[599];
            // Noise may tip a size that only just fits down a step, but never to and fro.
            let changes = frames[150..].windows(2).filter(|pair| pair[0].0 != pair[1].0).count();
            assert!(changes <= 1 && frames[150..].iter().all(|it| it.1 < 1e3 / 60.0), "{solver} and {pixels} ms");
            assert!(scale == 1.0 || solver + (time - solver) / SHRINKING > 12.5, "{solver} and {pixels} ms: {scale}");
        }
    }

    #[test]
    fn it_does_not_blur_a_picture_for_a_solvers_sake_or_for_one_slow_frame() {
        assert_eq!(run(&mut Pacing::new(60), |_| [40.0, 5.0])[100].0, 1.0);
        let hitching = run(&mut Pacing::new(60), |frame| [0.1, if frame % 20 == 0 { 200.0 } else { 8.0 }]);
        assert!(hitching.iter().all(|it| it.0 == 1.0));
    }

    #[test]
    fn it_grows_back_once_the_work_is_light_and_never_shrinks_without_a_rate() {
        let costs = |frame| [0.1, if frame < 200 { 90.0 } else { 6.0 }];
        let frames = run(&mut Pacing::new(60), costs);
        assert!(frames[20].0 < 0.45 && frames[300].0 == 1.0);
        assert!(run(&mut Pacing::new(0), costs).iter().all(|it| it.0 == 1.0));
    }
}
