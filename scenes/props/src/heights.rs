//! Heights on a grid.

use glam::{DVec2, IVec2, Vec4};
use rayon::prelude::*;

/// Row by row.
#[derive(Clone)]
pub struct Heights {
    /// Columns and rows, at least two of each.
    pub size: IVec2,
    /// One for each point.
    pub values: Vec<f32>,
}

impl Heights {
    /// What `height` gives for each point, on all cores.
    pub fn from_fn(size: IVec2, height: impl Fn(IVec2) -> f32 + Sync) -> Self {
        let mut values = vec![0.0; size.element_product() as usize];
        values.par_chunks_mut(size.x as usize).enumerate().for_each(|(row, values)| {
            (0..).zip(values).for_each(|(column, value)| *value = height(IVec2::new(column, row as i32)));
        });
        Self { size, values }
    }

    /// That of the nearest point that it has.
    #[inline]
    pub fn at(&self, point: IVec2) -> f32 {
        let point = point.max(IVec2::ZERO).min(self.size - 1);
        self.values[(point.y * self.size.x + point.x) as usize]
    }

    /// Between its points, by Catmull and Rom's cubic. It is exact on them.
    pub fn between(&self, place: DVec2) -> f32 {
        let (cell, within) = (place.floor().as_ivec2(), (place - place.floor()).as_vec2());
        let [across, down] = [within.x, within.y].map(|t| {
            let s = 1.0 - t;
            Vec4::new(-0.5 * t * s * s, s * (1.0 + t - 1.5 * t * t), t * (1.0 + s - 1.5 * s * s), -0.5 * s * t * t)
        });
        let row = |y| across.dot(Vec4::from([-1, 0, 1, 2].map(|x| self.at(cell + IVec2::new(x, y)))));
        down.dot(Vec4::from([-1, 0, 1, 2].map(row)))
    }

    /// The same ground with `times` as many cells each way.
    pub fn enlarged(&self, times: i32) -> Self {
        Self::from_fn((self.size - 1) * times + 1, |point| self.between(point.as_dvec2() / f64::from(times)))
    }

    /// Each as a mean of those within `radius` points, the nearer counting for more.
    pub fn blurred(&self, radius: i32) -> Self {
        let along = |heights: &Self, axis: IVec2| {
            let weighed = |point, step: i32| (radius + 1 - step.abs()) as f32 * heights.at(point + step * axis);
            let sum = |point| (-radius..=radius).map(|step| weighed(point, step)).sum::<f32>();
            Self::from_fn(self.size, |point| sum(point) / (radius + 1).pow(2) as f32)
        };
        along(&along(self, IVec2::X), IVec2::Y)
    }
}
