//! Values on the points of a square lattice over the ground.

use glam::{DVec2, IVec2, UVec2, Vec4};
use rayon::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// Its first point.
    pub corner: DVec2,
    pub spacing: f64,
    pub size: UVec2,
}

impl Grid {
    pub fn count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// What `value` gives for each point's index, on all cores.
    pub fn map<T: Send>(&self, value: impl Fn(usize) -> T + Sync) -> Vec<T> {
        (0..self.count()).into_par_iter().with_min_len(4096).map(&value).collect()
    }

    pub fn index(&self, point: IVec2) -> Option<usize> {
        let is_inside = point.min_element() >= 0 && point.cmplt(self.size.as_ivec2()).all();
        is_inside.then(|| (point.y * self.size.x as i32 + point.x) as usize)
    }

    pub fn point(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x as i32, index as i32 / self.size.x as i32)
    }

    pub fn place(&self, index: usize) -> DVec2 {
        self.corner + self.spacing * self.point(index).as_dvec2()
    }

    /// The points before and after one, along x and along z.
    pub fn beside(&self, index: usize) -> [[Option<usize>; 2]; 2] {
        let (point, last, row) = (self.point(index), self.size.as_ivec2() - 1, self.size.x as usize);
        let sides =
            |at: i32, last: i32, step: usize| [(at > 0).then(|| index - step), (at < last).then(|| index + step)];
        [sides(point.x, last.x, 1), sides(point.y, last.y, row)]
    }

    pub fn gradient(&self, values: &[f64], index: usize) -> DVec2 {
        DVec2::from(self.beside(index).map(|sides| {
            let [before, after] = sides.map(|side| values[side.unwrap_or(index)]);
            (after - before) / (self.spacing * sides.iter().flatten().count() as f64)
        }))
    }

    /// Each of some maps at a place, bilinear, or `None` outside.
    pub fn sample<const N: usize>(&self, maps: [&[Vec4]; N], place: DVec2) -> Option<[Vec4; N]> {
        let point = (place - self.corner) / self.spacing;
        if !(point.cmpge(DVec2::ZERO) & point.cmplt(self.size.as_dvec2() - 1.0)).all() {
            return None;
        }
        let (first, width) = (point.as_uvec2(), self.size.x as usize);
        let (start, share) = (first.y as usize * width + first.x as usize, (point - first.as_dvec2()).as_vec2());
        let row = |map: &[Vec4], start: usize| map[start].lerp(map[start + 1], share.x);
        Some(maps.map(|map| row(map, start).lerp(row(map, start + width), share.y)))
    }

    /// Nearly Gaussian, as two boxes along each axis.
    pub fn blurred(&self, values: Vec<f64>, radius: f64) -> Vec<f64> {
        let reach = (radius / self.spacing).round() as i32;
        // Each pass blurs the rows, and then makes them the columns.
        let pass = |mut values: Vec<f64>, length: usize| {
            values.par_chunks_mut(length).with_min_len(16).for_each(|row| box_blur(row, reach));
            let rows = values.len() / length;
            self.map(|index| values[index % rows * length + index / rows])
        };
        [self.size.x as usize, self.size.y as usize].repeat(2).into_iter().fold(values, pass)
    }
}

fn box_blur(row: &mut [f64], reach: i32) {
    let before = row.to_vec();
    let at = |along: i32| before[along.clamp(0, before.len() as i32 - 1) as usize];
    let mut sum: f64 = (-reach..=reach).map(at).sum();
    for (along, value) in (0..).zip(row) {
        *value = sum / f64::from(2 * reach + 1);
        sum += at(along + reach + 1) - at(along - reach);
    }
}
