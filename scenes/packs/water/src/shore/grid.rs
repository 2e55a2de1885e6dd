//! Values on the points of a square lattice over the ground.

use glam::{DVec2, IVec2, UVec2, Vec4};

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
        IVec2::AXES.map(|axis| [-axis, axis].map(|step| self.index(self.point(index) + step)))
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
    pub fn blurred(&self, mut values: Vec<f64>, radius: f64) -> Vec<f64> {
        let (reach, size) = ((radius / self.spacing).round() as i32, self.size.as_ivec2());
        for (length, lines, stride, pitch) in [(size.x, size.y, 1, size.x), (size.y, size.x, size.x, 1)].repeat(2) {
            let before = values.clone();
            for line in 0..lines {
                let at = |along: i32| (line * pitch + along.clamp(0, length - 1) * stride) as usize;
                let mut sum: f64 = (-reach..=reach).map(|along| before[at(along)]).sum();
                for along in 0..length {
                    values[at(along)] = sum / f64::from(2 * reach + 1);
                    sum += before[at(along + reach + 1)] - before[at(along - reach)];
                }
            }
        }
        values
    }
}
