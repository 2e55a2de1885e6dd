//! The lattice of waves that a sea is the sum of: four tiles, each a whole number of times in the one before.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2};
use meniscus_geometry::noise::hash;

use super::dispersion::Dispersion;

/// These three are as in `sea/cascades.glsl`. The last cascade only tilts the normal.
pub const CASCADES: usize = 4;
pub const MOVING: usize = 3;
/// Multiplies a cascade's coordinates, as a complex number, to give the next one's. It turns them too, so that no two
/// tiles line up, and it is whole, so that all repeat with the first.
pub const TWIST: DVec2 = DVec2::new(5.0, 4.0);
/// The most waves across a tile that moves the surface.
pub const REACH: i32 = 64;
/// Every wave turns a whole number of times in this many seconds, so that the GPU can keep its phase exactly.
const CYCLE: f64 = 16_384.0;
const WHOLE_TURN: f64 = (1_u64 << 32) as f64;

/// One travelling wave.
#[derive(Clone, Copy)]
pub struct Mode {
    /// How many times it fits across its tile.
    pub cycles: IVec2,
    /// In radians a metre, along the world's x and z. It is zero if the wave belongs to another cascade.
    pub wave: DVec2,
    /// At time zero, in 2⁻³² turns.
    pub phase: u32,
    /// In a whole cycle.
    pub turns: u32,
}

pub struct Cascades {
    /// Of the first tile, in metres.
    pub width: f64,
    /// The side of each map.
    pub resolution: u32,
    /// Each cascade's, row by row from the least cycles, so that opposite waves are as far from either end.
    pub modes: [Vec<Mode>; CASCADES],
}

impl Mode {
    /// In radians a second.
    pub fn frequency(&self) -> f64 {
        TAU * f64::from(self.turns) / CYCLE
    }

    pub fn phase_at(&self, time: f64) -> f64 {
        TAU * f64::from(self.phase.wrapping_sub(self.turns.wrapping_mul(clock(time)))) / WHOLE_TURN
    }
}

/// How much of the cycle has gone by, in 2⁻³².
pub fn clock(time: f64) -> u32 {
    ((time / CYCLE).rem_euclid(1.0) * WHOLE_TURN).round() as u64 as u32
}

impl Cascades {
    /// `speed` multiplies every frequency.
    pub fn new(width: f64, resolution: u32, seed: u32, water: Dispersion, speed: f64) -> Self {
        let mut cascades = Self { width, resolution, modes: Default::default() };
        cascades.modes = std::array::from_fn(|cascade| {
            let (reach, unit) = (cascades.reach(cascade), cascades.unit(cascade));
            let least = if cascade == 0 { 0.5 } else { f64::from(REACH) / TWIST.length() };
            let mode = |cycles: IVec2| {
                let is_own = (least..f64::from(reach)).contains(&cycles.as_dvec2().length());
                let wave = if is_own { unit.rotate(cycles.as_dvec2()) } else { DVec2::ZERO };
                let phase =
                    [cycles.x, cycles.y, cascade as i32].iter().fold(hash(seed), |sum, &it| hash(sum ^ it as u32));
                let turns = (speed * water.frequency(wave.length()) * CYCLE / TAU).round() as u32;
                Mode { cycles, wave, phase, turns }
            };
            (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y))).map(mode).collect()
        });
        cascades
    }

    pub fn reach(&self, cascade: usize) -> i32 {
        if cascade < MOVING { REACH } else { self.resolution as i32 / 4 }
    }

    /// The wave vector of one cycle along a tile's first axis.
    pub fn unit(&self, cascade: usize) -> DVec2 {
        (0..cascade).fold(DVec2::X * TAU / self.width, |unit, _| unit.rotate(TWIST * DVec2::new(1.0, -1.0)))
    }
}
