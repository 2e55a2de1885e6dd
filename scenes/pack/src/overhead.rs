//! Triangles seen from above, sorted into a grid so that those over a point are quickly found.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::lattice::areas_round;

const MOST_CELLS: f64 = 256.0;
/// Long triangles get a coarser grid, in which each is in about this many cells.
const MOST_LISTINGS: f64 = 16.0;

/// Where an upright line passes through a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub height: f64,
    pub normal: DVec3,
}

pub struct Overhead {
    triangles: Vec<[DVec3; 3]>,
    corner: DVec2,
    cells_per_metre: DVec2,
    side: u32,
    /// Each cell's part of `members`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Overhead {
    pub fn new(triangles: impl Iterator<Item = [DVec3; 3]>) -> Self {
        let triangles = Vec::from_iter(triangles);
        let places = || triangles.as_flattened().iter().map(|corner| corner.xz());
        let (corner, far) = (places().fold(DVec2::MAX, DVec2::min), places().fold(DVec2::MIN, DVec2::max));
        let (count, extent) = (triangles.len() as f64, (far - corner).max(DVec2::splat(1e-9)));
        let share = |[a, b, c]: &[DVec3; 3]| ((a.max(*b).max(*c) - a.min(*b).min(*c)).xz() / extent).element_product();
        let layers = triangles.iter().map(share).sum::<f64>().max(4.0 * MOST_LISTINGS);
        let side = (MOST_LISTINGS * count / layers).sqrt().clamp(1.0, MOST_CELLS) as u32;
        let cells_per_metre = f64::from(side) / extent;
        let mut grid = Self { triangles, corner, cells_per_metre, side, starts: Vec::new(), members: Vec::new() };

        let cells_of = |triangle: &[DVec3; 3]| {
            let [a, b, c] = triangle.map(|corner| grid.cell(corner.xz()));
            let (least, most) = (a.min(b).min(c), a.max(b).max(c));
            (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| (y * side + x) as usize))
        };
        let mut starts = vec![0; side.pow(2) as usize + 1];
        grid.triangles.iter().flat_map(cells_of).for_each(|cell| starts[cell] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut members = vec![0; starts[starts.len() - 1] as usize];
        for (number, triangle) in (0..).zip(&grid.triangles) {
            for cell in cells_of(triangle) {
                starts[cell] -= 1;
                members[starts[cell] as usize] = number;
            }
        }
        (grid.starts, grid.members) = (starts, members);
        grid
    }

    fn cell(&self, at: DVec2) -> UVec2 {
        ((at - self.corner) * self.cells_per_metre).as_uvec2().min(UVec2::splat(self.side - 1))
    }

    /// In no order. On an edge, both triangles count.
    pub fn crossings(&self, at: DVec2) -> impl Iterator<Item = Crossing> {
        let cell = self.cell(at).dot(UVec2::new(1, self.side)) as usize;
        self.members[self.starts[cell] as usize..self.starts[cell + 1] as usize].iter().filter_map(move |&number| {
            let corners @ [first, second, third] = self.triangles[number as usize];
            let areas = areas_round(at, [first.xz(), second.xz(), third.xz()]);
            let shares = areas / areas.element_sum();
            (shares.is_finite() && shares.min_element() > -1e-4).then(|| Crossing {
                height: shares.dot(corners.map(|corner| corner.y).into()),
                normal: (second - first).cross(third - first).normalize_or(DVec3::Y),
            })
        })
    }
}
