//! Dispersive wakes: linear waves on deep water, stepped exactly in Fourier space.
//!
//! Hulls press on the surface with the weight of what they displace. So the height, with their hollows left out, gains
//! whatever their draught gains, and then each wave of it turns at its own frequency.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, Vec2, Vec3Swizzles, Vec4};
use meniscus_pack::Wash;
use rayon::prelude::*;
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use crate::body::{Body, STEP};
use crate::water::{GRAVITY, Sounding};

/// Per second: of all waves, and of those that are two cells long, for each of their radians.
const DAMPING: [f32; 2] = [0.02, 0.5];
/// The rim soaks waves up over this share of the square, or they would come back on the other side.
const RIM: f32 = 0.12;
/// In seconds: how long foam lasts, and how long a splash grows and is remembered.
const FOAM_LIFE: f32 = 14.0;
const SPLASH_AGES: [f32; 2] = [0.5, 2.6];
/// A splash takes the place of one that was this many times slower.
const OUTDOING: f32 = 2.0;
/// A hull foams between these speeds through the water, over `sqrt(g * size)`.
const FOAMING: [f32; 2] = [0.1, 0.6];
/// One that planes throws water aside at this share of its speed.
const SKIMMING: f32 = 0.07;
/// A crest foams between these slopes.
const BREAKING: [f32; 2] = [0.2, 0.5];
/// How fast a wave that steep loses height, per second.
const SPILLING: f32 = 5.0;
/// The rows that a thread takes at once.
const BAND: usize = 16;

pub struct Kelvin {
    transforms: [Arc<dyn Fft<f32>>; 2],
    /// What a step multiplies each wave by.
    turns: Vec<Complex32>,
    /// What a step leaves in each row or column.
    sponge: Vec<f32>,
}

/// What the hulls do to each cell in one step.
pub struct Presses {
    draughts: Vec<f32>,
    foam: Vec<f32>,
    /// How fast water is thrown aside from under a hull that planes.
    skims: Vec<f32>,
}

fn rise([from, to]: [f32; 2], x: f32) -> f32 {
    ((x - from) / (to - from)).clamp(0.0, 1.0)
}

/// A cell's splash after a step in which a hull goes down into it at `speed`.
fn splashed(splash: f32, age: &mut f32, speed: f32) -> f32 {
    *age += STEP as f32;
    if *age < SPLASH_AGES[0] && splash > 0.0 {
        splash.max(speed)
    } else if *age > SPLASH_AGES[1] || speed > OUTDOING * splash {
        *age = 0.0;
        speed
    } else {
        splash
    }
}

impl Presses {
    pub fn none(wash: &Wash) -> Self {
        let none = vec![0.0; wash.cells.len()];
        Self { draughts: none.clone(), foam: none.clone(), skims: none }
    }

    /// A body whose centre is at `place`. The wash's own height is left out of its draught, or it would feed itself.
    pub fn add(&mut self, wash: &Wash, body: &Body, place: DVec3, soundings: &[Sounding]) {
        let cell = wash.cell_size as f32;
        let ground = |offset: Vec2| place.xz() + offset.as_dvec2();
        let depths = Vec::from_iter(soundings.iter().map(|it| it.depth - wash.at(ground(it.offset.xz())).x as f32));
        for corners in body.hull.mesh.triangles.iter().map(|triangle| triangle.map(|vertex| vertex as usize)) {
            let ([a, b, c], depths) =
                (corners.map(|it| soundings[it].offset.xz()), glam::Vec3::from(corners.map(|it| depths[it])));
            if depths.max_element() <= 0.0 {
                continue;
            }
            let parts = (a.distance(b).max(b.distance(c)).max(c.distance(a)) / cell).ceil().clamp(1.0, 64.0) as u32;
            let area = 0.5 * body.hull.fullness * (b - a).perp_dot(c - a) / (cell * parts as f32).powi(2);
            let slip = soundings[corners[0]].slip.length();
            let [foam, planing] =
                [rise(FOAMING, body.froude_number(slip)), body.planing(slip)].map(|share| share * area.max(0.0));
            // The middles of the equal triangles that it divides into: those of a square, folded over its diagonal.
            for square in (0..parts * parts).map(|part| Vec2::new((part % parts) as f32, (part / parts) as f32)) {
                let shares = (square + 1.0 / 3.0) / parts as f32;
                let shares = if shares.element_sum() > 1.0 { 1.0 - shares } else { shares };
                let depth = depths.dot(glam::Vec3::new(1.0 - shares.element_sum(), shares.x, shares.y));
                for (index, weights) in
                    wash.taps(ground(a + shares.x * (b - a) + shares.y * (c - a))).filter(|_| depth > 0.0)
                {
                    self.draughts[index] += weights.x as f32 * area * depth;
                    self.foam[index] += weights.x as f32 * foam;
                    self.skims[index] += weights.x as f32 * planing * SKIMMING * slip;
                }
            }
        }
    }
}

impl Kelvin {
    pub fn new(wash: &Wash) -> Self {
        let (side, cell, mut planner) = (wash.side, wash.cell_size as f32, FftPlanner::new());
        let frequency_of = |per_cell: f32| (GRAVITY * TAU * per_cell / cell).sqrt();
        let turn = |index: usize| {
            let per_cell =
                Vec2::from([index % side, index / side].map(|n| n.min(side - n) as f32 / side as f32)).length();
            let damping = DAMPING[0] + DAMPING[1] * frequency_of(per_cell) * (2.0 * per_cell).powi(4);
            (Complex32::new(-damping, frequency_of(per_cell)) * STEP as f32).exp() / (side * side) as f32
        };
        // Enough to stop, within the rim, a wave as long as that is wide.
        let soaking = 1.5 * frequency_of(1.0 / (RIM * side as f32));
        let sponge = |n: usize| {
            (-soaking * STEP as f32 * rise([RIM, 0.0], n.min(side - 1 - n) as f32 / side as f32).powi(2)).exp()
        };
        Self {
            transforms: [planner.plan_fft_forward(side), planner.plan_fft_inverse(side)],
            turns: (0..side * side).map(turn).collect(),
            sponge: (0..side).map(sponge).collect(),
        }
    }

    /// Moves the square to lie about a place.
    pub fn follow(wash: &mut Wash, center: DVec2) {
        let (corner, side) = ((center / wash.cell_size).round() - (wash.side / 2) as f64, wash.side as i32);
        let shift = (corner - std::mem::replace(&mut wash.corner, corner))
            .as_ivec2()
            .clamp(IVec2::splat(-side), IVec2::splat(side));
        fn shifted<T: Copy + Default>(values: &[T], side: i32, shift: IVec2) -> Vec<T> {
            let source = |index: i32| IVec2::new(index % side, index / side) + shift;
            let value = |at: IVec2| {
                if at.min_element() < 0 || at.max_element() >= side {
                    T::default()
                } else {
                    values[(at.y * side + at.x) as usize]
                }
            };
            (0..values.len() as i32).map(source).map(value).collect()
        }
        if shift != IVec2::ZERO {
            (wash.cells, wash.draughts) = (shifted(&wash.cells, side, shift), shifted(&wash.draughts, side, shift));
            wash.ages = shifted(&wash.ages, side, shift);
        }
    }

    pub fn step(&self, wash: &mut Wash, Presses { draughts, foam, skims }: Presses) {
        let (side, dt) = (wash.side, STEP as f32);
        let before = std::mem::take(&mut wash.draughts);
        let gain = |index: usize| before.get(index).map_or(0.0, |before| draughts[index] - before);
        let risen = |(index, cell): (usize, &Vec4)| Complex32::new(cell.x + gain(index), cell.w);
        let waves = self.turned(wash.cells.iter().enumerate().map(risen).collect(), side);

        let (fading, per_metre) = ((-dt / FOAM_LIFE).exp(), 0.5 / wash.cell_size as f32);
        let old_foam = Vec::from_iter(wash.cells.iter().map(|cell| cell.y));
        let rows = wash.cells.par_chunks_mut(side).zip(wash.ages.par_chunks_mut(side)).enumerate();
        rows.take(side - 1).skip(1).with_min_len(BAND).for_each(|(y, (cells, ages))| {
            for (x, index) in (1..side - 1).zip(y * side + 1..) {
                let (cell, wave) = (cells[x], waves[index] * self.sponge[x] * self.sponge[y]);
                let tilt = |step: usize| waves[index + step].im - waves[index - step].im;
                let breaking = rise(BREAKING, Vec2::new(tilt(1), tilt(side)).length() * per_metre);
                let wave = wave * (1.0 - SPILLING * dt * breaking);
                let born = (1.3 * foam[index]).min(1.0).max(if wave.re > 0.0 { 0.8 * breaking } else { 0.0 });
                // Foam spreads as the water under it churns.
                let spread =
                    (old_foam[index - 1] + old_foam[index + 1] + old_foam[index - side] + old_foam[index + side]) / 4.0;
                let foam = born.max((cell.y + 0.6 * dt * (spread - cell.y)) * fading);
                let splash = splashed(cell.z, &mut ages[x], (gain(index) / dt).max(skims[index]));
                cells[x] = Vec4::new(wave.re, if foam < 1e-4 { 0.0 } else { foam }, splash, wave.im);
            }
        });
        wash.draughts = draughts;
    }

    /// Each wave a step later. Between the transforms, rows and columns are exchanged, which the turns do not mind.
    fn turned(&self, mut waves: Vec<Complex32>, side: usize) -> Vec<Complex32> {
        let ([forward, back], mut exchanged) = (&self.transforms, vec![Complex32::ZERO; waves.len()]);
        let gather = |band: &mut [Complex32], first: usize, from: &[Complex32]| {
            for (y, row) in from.chunks(side).enumerate() {
                band[y..].iter_mut().step_by(side).zip(&row[first..]).for_each(|(to, from)| *to = *from);
            }
        };
        waves.par_chunks_mut(BAND * side).for_each(|band| forward.process(band));
        exchanged.par_chunks_mut(BAND * side).zip(self.turns.par_chunks(BAND * side)).enumerate().for_each(
            |(number, (band, turns))| {
                gather(band, BAND * number, &waves);
                forward.process(band);
                band.iter_mut().zip(turns).for_each(|(wave, turn)| *wave *= turn);
                back.process(band);
            },
        );
        waves.par_chunks_mut(BAND * side).enumerate().for_each(|(number, band)| {
            gather(band, BAND * number, &exchanged);
            back.process(band);
        });
        waves
    }
}
