//! The sea on the CPU. Each moving cascade is transformed at fixed times, a fifth of its quickest period apart, and a
//! query interpolates: by B-splines in space, and by Hermite's cubic in time.

use std::f64::consts::PI;
use std::sync::{Arc, PoisonError, RwLock};

use crate::spline;
use glam::{DVec2, IVec2, Vec3A};
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use super::cascades::{Cascades, MOVING, Mode, REACH};
use super::state::Passage;
use crate::water::waves::sin_cos;

/// Four samples for the shortest wave.
const SIDE: usize = 4 * REACH as usize;
/// How far the quickest wave turns from one snapshot to the next, in radians.
const MOST_TURN: f64 = 1.2;
/// Of each cascade. A body asks about this step and the next, and the harness about a frame beside those.
const KEPT: usize = 6;

/// The coefficients of a particle's offset, and of how far it would go from there in one interval.
type Sample = [Vec3A; 2];

struct Snapshot {
    number: i64,
    samples: Vec<Sample>,
}

pub struct Snapshots {
    fft: Arc<dyn Fft<f32>>,
    /// In seconds.
    intervals: [f64; MOVING],
    /// The latest to be made is last.
    kept: [RwLock<Vec<Snapshot>>; MOVING],
}

/// One cascade's part in a particle's motion.
pub struct Motion {
    pub offset: Vec3A,
    pub velocity: Vec3A,
    /// How the offset changes along each axis of the tile.
    pub along: [Vec3A; 2],
}

impl Snapshots {
    pub fn new(cascades: &Cascades) -> Self {
        let quickest = |cascade: usize| cascades.modes[cascade].iter().map(Mode::frequency).fold(1e-3, f64::max);
        Self {
            fft: FftPlanner::new().plan_fft_inverse(SIDE),
            intervals: std::array::from_fn(|cascade| MOST_TURN / quickest(cascade)),
            kept: Default::default(),
        }
    }

    /// At `uv` of a cascade's tile, with a chop of 1. `passage` gives the sea at any time.
    pub fn motion<'a>(
        &self,
        cascades: &Cascades,
        cascade: usize,
        uv: DVec2,
        time: f64,
        passage: impl Fn(f64) -> Passage<'a>,
    ) -> Motion {
        let interval = self.intervals[cascade];
        let first = (time / interval).floor() as i64;
        let share = (time / interval - first as f64) as f32;
        let read = |kept: &[Snapshot]| {
            let [from, to] = [first, first + 1].map(|number| kept.iter().rfind(|it| it.number == number));
            Some(interpolate([&from?.samples, &to?.samples], uv, share, interval as f32))
        };
        if let Some(motion) = read(&self.kept[cascade].read().unwrap_or_else(PoisonError::into_inner)) {
            return motion;
        }
        let mut kept = self.kept[cascade].write().unwrap_or_else(PoisonError::into_inner);
        for number in [first, first + 1] {
            let known = kept.iter().position(|it| it.number == number).map(|place| kept.remove(place));
            kept.push(known.unwrap_or_else(|| {
                let time = number as f64 * interval;
                Snapshot { number, samples: self.transform(&cascades.modes[cascade], cascade, passage(time), time) }
            }));
        }
        let excess = kept.len().saturating_sub(KEPT);
        kept.drain(..excess);
        read(&kept).expect("both were just put there")
    }

    /// Each axis is one complex transform, whose real part is the offset and whose imaginary part is its change.
    fn transform(&self, modes: &[Mode], cascade: usize, passage: Passage, time: f64) -> Vec<Sample> {
        let index = |cycles: IVec2| (cycles.y as usize % SIDE) * SIDE + cycles.x as usize % SIDE;
        // What the splines will take away.
        let sharpening: Vec<f64> =
            (0..=REACH).map(|n| PI * f64::from(n).max(1e-6) / SIDE as f64).map(|x| (x / x.sin()).powi(4)).collect();
        let mut axes = [(); 3].map(|()| vec![Complex32::ZERO; SIDE * SIDE]);
        for (number, mode) in modes.iter().enumerate().filter(|(_, mode)| mode.wave != DVec2::ZERO) {
            let gain: f64 = mode.cycles.to_array().map(|n| sharpening[n.unsigned_abs() as usize]).iter().product();
            let ((sine, cosine), way) = (sin_cos(mode.phase_at(time)), mode.wave.normalize().as_vec2());
            let half =
                Complex32::new(cosine as f32, sine as f32) * (0.5 * gain * passage.amplitude(cascade, number)) as f32;
            let turn = (mode.frequency() * self.intervals[cascade]) as f32;
            for (axis, part) in
                std::iter::zip(&mut axes, [Complex32::I * way.x * half, half, Complex32::I * way.y * half])
            {
                axis[index(mode.cycles)] += part * (1.0 + turn);
                axis[index(-mode.cycles)] += part.conj() * (1.0 - turn);
            }
        }

        let (mut turned, reach) = (vec![Complex32::ZERO; SIDE * SIDE], REACH as usize);
        for axis in &mut axes {
            turned.fill(Complex32::ZERO);
            for rows in [0..reach, SIDE - reach..SIDE] {
                self.fft.process(&mut axis[rows.start * SIDE..rows.end * SIDE]);
                (0..SIDE).for_each(|x| rows.clone().for_each(|y| turned[x * SIDE + y] = axis[y * SIDE + x]));
            }
            self.fft.process(&mut turned);
            std::mem::swap(axis, &mut turned);
        }
        let [x, y, z] = axes;
        let sample = |((x, y), z): ((Complex32, Complex32), Complex32)| {
            [Vec3A::new(x.re, y.re, z.re), Vec3A::new(x.im, y.im, z.im)]
        };
        x.into_iter().zip(y).zip(z).map(sample).collect()
    }
}

/// The samples run along v first.
fn interpolate([from, to]: [&[Sample]; 2], uv: DVec2, t: f32, interval: f32) -> Motion {
    let point = uv * SIDE as f64;
    let (corner, within) = (point.floor(), (point - point.floor()).as_vec2());
    let ([across, across_slope], [down, down_slope]) = (spline(within.x), spline(within.y));
    let wrapped = |first: f64| [0, 1, 2, 3].map(|step| (first as i64 + step - 1) as usize % SIDE);
    let (columns, rows, rest) = (wrapped(corner.x), wrapped(corner.y), 1.0 - t);

    // Space is summed first, for the four of Hermite's terms at once.
    let mut sums = [[Vec3A::ZERO; 4]; 3];
    for (x, column) in columns.into_iter().enumerate() {
        let (mut value, mut slope) = ([Vec3A::ZERO; 4], [Vec3A::ZERO; 4]);
        for (y, row) in rows.into_iter().enumerate() {
            let ([a, b], [c, d]) = (from[column * SIDE + row], to[column * SIDE + row]);
            for (term, sample) in [a, b, c, d].into_iter().enumerate() {
                value[term] += down[y] * sample;
                slope[term] += down_slope[y] * sample;
            }
        }
        for term in 0..4 {
            sums[0][term] += across[x] * value[term];
            sums[1][term] += across_slope[x] * value[term];
            sums[2][term] += across[x] * slope[term];
        }
    }
    let now = |[a, b, c, d]: [Vec3A; 4]| a + t * t * (3.0 - 2.0 * t) * (c - a) + t * rest * (rest * b - t * d);
    let [a, b, c, d] = sums[0];
    let change = 6.0 * t * rest * (c - a) + rest * (1.0 - 3.0 * t) * b + t * (3.0 * t - 2.0) * d;
    Motion {
        offset: now(sums[0]),
        velocity: change / interval,
        along: [1, 2].map(|axis| SIDE as f32 * now(sums[axis])),
    }
}
