//! What an attractor does in one step.

use glam::{DQuat, DVec3, DVec4, Vec4};

use crate::space::Space;

/// `POINTS` in `liquid/forces.glsl`.
pub const POINTS: usize = 32;

/// In the world's metres and seconds.
#[derive(Default)]
pub struct Grasp {
    pub points: [DVec3; POINTS],
    pub drifts: [DVec3; POINTS],
    pub currents: [DVec3; POINTS],
    pub casts: [Cast; 2],
    pub pull: f64,
    pub reach: f64,
    pub grip: f64,
    /// The share of the liquid's weight that it bears.
    pub bearing: f64,
    /// The strength, the size and the phase of its gusts.
    pub gusts: DVec3,
}

/// A mould in its place, and how much of the attractor's form it is.
#[derive(Clone, Copy, Default)]
pub struct Cast {
    pub mould: usize,
    pub share: f64,
    pub middle: DVec3,
    pub width: f64,
    pub turn: DQuat,
}

impl Grasp {
    /// A `Grasp` of `liquid/forces.glsl`.
    pub fn packed(&self, space: &Space) -> impl Iterator<Item = Vec4> {
        let (cell, mut last) = (space.cell(), space.in_cells(self.points[0]).extend(0.0));
        let line = self.points.map(|point| {
            last = space.in_cells(point).extend(last.w + space.in_cells(point).distance(last.truncate()));
            last
        });
        let speeds = self.drifts.into_iter().chain(self.currents).map(move |speed| speed.extend(0.0) / cell);
        let grip = DVec4::new(self.pull / cell, self.reach / cell, self.grip, self.bearing);
        let churn = DVec4::new(self.gusts.x / cell, cell / self.gusts.y.max(cell), self.gusts.z, 0.0);
        let casts = self.casts.map(|cast| {
            [
                space.in_cells(cast.middle).extend(cast.width / cell),
                cast.turn.into(),
                DVec4::new(cast.mould as f64, cast.share, 0.0, 0.0),
            ]
        });
        line.into_iter()
            .chain(speeds)
            .chain([grip, churn])
            .chain(casts.into_iter().flatten())
            .map(|part| part.as_vec4())
    }
}
