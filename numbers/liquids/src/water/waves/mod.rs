//! The surface function. `water/waves.glsl` is its twin.

mod field;
mod simplex;
mod sine;
mod trains;

use std::sync::Arc;

use crate::Uniforms;
use glam::{DVec2, DVec3, Vec3Swizzles};

pub use self::field::{Scale, Wave, WaveField};
pub use self::sine::{sin_cos, turns_of};
pub use self::trains::GRAVITY;
use self::trains::Trains;
use crate::water::settings::WaveSettings;

const MAX_INVERSION_STEPS: usize = 40;

/// `MAX_CALMS` in `water/wave_uniforms.glsl`.
const MAX_CALMS: usize = 8;

/// Smoothly from 0 at `from` to 1 at `to`.
pub fn ramp(from: f64, to: f64, x: f64) -> f64 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A circle of flat water, as at a river's mouth. The waves are whole again at twice its radius.
#[derive(Clone, Copy, Debug)]
pub struct Calm {
    pub center: DVec2,
    pub radius: f64,
}

impl Calm {
    /// The share of the waves that is kept at a point, and its gradient.
    pub fn share_kept(&self, point: DVec2) -> DVec3 {
        let t = (point.distance(self.center) / self.radius - 1.0).clamp(0.0, 1.0);
        let slope = 6.0 * t * (1.0 - t) / self.radius * (point - self.center).normalize_or_zero();
        DVec3::new(t * t * (3.0 - 2.0 * t), slope.x, slope.y)
    }
}

/// All the waves of one body: those of open water, less its calms.
#[derive(Clone)]
pub struct Waves {
    field: Arc<dyn WaveField>,
    calms: Vec<Calm>,
    pub scale: Scale,
}

impl Waves {
    /// `heading` is the way that the longest wave travels.
    pub fn new(settings: &WaveSettings, heading: DVec2) -> Self {
        Self::of(Arc::new(Trains::new(settings, heading)))
    }

    pub fn of(field: Arc<dyn WaveField>) -> Self {
        Self { scale: field.scale(), field, calms: Vec::new() }
    }

    /// Flattens a circle, unless it already has the most that the shader takes.
    pub fn calm(&mut self, calm: Calm) {
        self.calms.push(calm);
        self.calms.truncate(MAX_CALMS);
    }

    /// The particle that rests at `(x, z)`.
    pub fn at(&self, rest: DVec2, time: f64) -> Wave {
        let mut wave = self.field.at(rest, time);
        for kept in self.calms.iter().map(|calm| calm.share_kept(rest)) {
            wave.along_x = DVec3::X.lerp(wave.along_x, kept.x) + kept.y * wave.offset;
            wave.along_z = DVec3::Z.lerp(wave.along_z, kept.x) + kept.z * wave.offset;
            (wave.offset, wave.velocity) = (kept.x * wave.offset, kept.x * wave.velocity);
        }
        wave
    }

    /// The particle that is over `(x, z)`, found by Newton's method.
    pub fn over(&self, ground: DVec2, time: f64) -> Wave {
        let (mut rest, tolerance) = self.field.guess(ground, time);
        let mut wave = self.at(rest, time);
        let miss = |rest: DVec2, wave: &Wave| ground - rest - wave.offset.xz();
        let mut stride = 1.0;
        for _ in 0..MAX_INVERSION_STEPS {
            let error = miss(rest, &wave);
            let correction = wave.correction(error);
            // The last of the way is taken along the tangent plane.
            if correction.length_squared() < tolerance * tolerance {
                wave.offset += correction.x * (wave.along_x - DVec3::X) + correction.y * (wave.along_z - DVec3::Z);
                break;
            }
            let tried = rest + stride * correction;
            let there = self.at(tried, time);
            // A full step from a pinched crest can overshoot.
            if miss(tried, &there).length_squared() < error.length_squared() {
                (rest, wave, stride) = (tried, there, 1.0);
            } else {
                stride /= 3.0;
            }
        }
        wave
    }

    /// The same, with room over and under them for waves of another source.
    pub fn with_room(&self, height: f64) -> Self {
        Self { scale: Scale { swing: self.scale.swing + height, ..self.scale }, ..self.clone() }
    }

    /// The uniforms of `water/wave_uniforms.glsl`, for coordinates that start at `origin`. `level` is about the camera.
    pub fn uniforms(&self, origin: DVec2, level: f64, time: f64) -> Uniforms {
        self.field
            .uniforms(origin, time)
            .array("calms", self.calms.iter().map(|calm| (calm.center - origin).extend(calm.radius).extend(0.0)))
            .value("calm_count", self.calms.len() as u32)
            .value("level", level)
            .value("swing", self.scale.swing)
            .value("shortest", self.scale.shortest)
            .value("longest", self.scale.longest)
    }
}

#[cfg(test)]
mod tests;
