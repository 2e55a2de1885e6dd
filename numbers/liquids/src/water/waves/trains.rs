//! A few Gerstner waves (Fournier and Reeves 1986), and two layers of drifting noise.

use std::f64::consts::TAU;

use crate::Uniforms;
use glam::{DVec2, DVec3, DVec4, Vec3Swizzles};
use meniscus_geometry::noise::random;

use super::field::{Scale, Wave, WaveField};
use super::simplex::{lattice_offset, simplex};
use super::sine::sin_cos;
use crate::water::settings::{WaveKind, WaveSettings};

pub const GRAVITY: f64 = 9.81;
/// At steepness 1 a crest is squeezed by this share, which is just short of a cusp.
const MOST_PINCH: f64 = 0.9;
/// A low wave cannot be made to slide sideways by more than this many times its height.
const MOST_SWAY: f64 = 4.0;
/// The width of a noise cell, in longest wavelengths.
const NOISE_CELL: f64 = 0.6;

/// One travelling wave.
#[derive(Clone, Copy, Debug)]
struct Train {
    direction: DVec2,
    wavenumber: f64,
    /// Radians a second.
    frequency: f64,
    phase: f64,
    height: f64,
    sway: f64,
}

pub struct Trains {
    trains: Vec<Train>,
    noise_amplitude: f64,
    noise_frequency: f64,
    /// Of the two layers of noise, in metres a second.
    noise_velocities: [DVec2; 2],
    scale: Scale,
}

impl Train {
    fn phase_at(&self, rest: DVec2, time: f64) -> f64 {
        self.wavenumber * self.direction.dot(rest) - self.frequency * time + self.phase
    }
}

impl Trains {
    /// `heading` is the way that the longest wave travels.
    pub fn new(settings: &WaveSettings, heading: DVec2) -> Self {
        let (count, steepness, noise) = match settings.kind {
            WaveKind::Sine => (1, 0.0, settings.noise.unwrap_or(0.4)),
            _ => (settings.count, settings.steepness, settings.noise.unwrap_or(0.0)),
        };
        // Lengths fall geometrically, with a jitter so that no two are in a simple ratio.
        let rank = |index: u32| f64::from(index) / f64::from(count.max(2) - 1);
        let length = |index: u32| {
            let jitter = if index == 0 { 1.0 } else { 0.94 + 0.12 * f64::from(random(1, index)) };
            settings.wavelength * jitter * f64::from(count).powf(-0.9 * rank(index))
        };
        let slope = settings.amplitude * (1.0 - noise) / (0..count).map(length).sum::<f64>();
        let train = |index: u32| {
            let (wavenumber, height) = (TAU / length(index), slope * length(index));
            let turn = (2.4 * f64::from(index)).sin() * (0.6 + 0.4 * rank(index)) * settings.spread.to_radians();
            Train {
                direction: DVec2::from_angle(turn).rotate(heading),
                wavenumber,
                frequency: settings.speed * (GRAVITY * wavenumber).sqrt(),
                phase: if index == 0 { 0.0 } else { TAU * f64::from(random(2, index)) },
                height,
                sway: (MOST_PINCH * steepness / (wavenumber * f64::from(count))).min(MOST_SWAY * height),
            }
        };
        let noise_speed = 0.25 * settings.speed * (GRAVITY * settings.wavelength / TAU).sqrt();
        let noise_cell = NOISE_CELL * settings.wavelength;
        Self {
            trains: (0..count).filter(|_| slope > 0.0).map(train).collect(),
            noise_amplitude: settings.amplitude * noise / 2.0,
            noise_frequency: noise_cell.recip(),
            noise_velocities: [0.7, -0.9].map(|turn| noise_speed * DVec2::from_angle(turn).rotate(heading)),
            scale: Scale {
                swing: settings.amplitude,
                shortest: length(count - 1).min(if noise > 0.0 { noise_cell } else { f64::MAX }),
                longest: settings.wavelength,
            },
        }
    }

    /// The point of one layer of noise that lies at `rest`.
    fn noise_point(&self, layer: usize, rest: DVec2, time: f64) -> DVec2 {
        self.noise_frequency * (rest - self.noise_velocities[layer] * time) + 37.0 * layer as f64
    }
}

impl WaveField for Trains {
    fn scale(&self) -> Scale {
        self.scale
    }

    fn at(&self, rest: DVec2, time: f64) -> Wave {
        let mut wave = Wave::CALM;
        for train in &self.trains {
            let (sine, cosine) = sin_cos(train.phase_at(rest, time));
            let (ahead, up) = (train.sway * train.direction.extend(0.0).xzy(), train.height * DVec3::Y);
            let change = up * cosine - ahead * sine;
            wave.offset += ahead * cosine + up * sine;
            wave.velocity -= train.frequency * change;
            wave.along_x += train.wavenumber * train.direction.x * change;
            wave.along_z += train.wavenumber * train.direction.y * change;
        }
        for layer in (0..2).filter(|_| self.noise_amplitude > 0.0) {
            let noise = self.noise_amplitude * simplex(self.noise_point(layer, rest, time));
            let slope = self.noise_frequency * noise.yz();
            wave.offset.y += noise.x;
            wave.velocity.y -= slope.dot(self.noise_velocities[layer]);
            wave.along_x.y += slope.x;
            wave.along_z.y += slope.y;
        }
        wave
    }

    fn uniforms(&self, origin: DVec2, time: f64) -> Uniforms {
        let shape = |train: &Train| {
            train.direction.extend(train.wavenumber).extend(train.phase_at(origin, time).rem_euclid(TAU))
        };
        Uniforms::new()
            .array("shapes", self.trains.iter().map(shape))
            .array("sizes", self.trains.iter().map(|train| DVec4::new(train.height, train.sway, 0.0, 0.0)))
            .array("noise_offsets", [0, 1].map(|layer| lattice_offset(self.noise_point(layer, origin, time))))
            .value("noise_amplitude", self.noise_amplitude)
            .value("noise_frequency", self.noise_frequency)
            .value("wave_count", self.trains.len() as u32)
    }
}
