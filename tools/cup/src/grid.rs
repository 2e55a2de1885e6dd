//! A value for each pixel, and the morphology that finding a cup needs.

use std::cmp::Reverse;
use std::ops::{Index, IndexMut};

use glam::IVec2;
use image::RgbaImage;

/// The steps to a pixel's neighbours: left, right, up, down, and then the diagonals.
#[rustfmt::skip]
pub const AROUND: [IVec2; 8] = [
    IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y, IVec2::NEG_ONE, IVec2::ONE, IVec2::new(1, -1), IVec2::new(-1, 1),
];

#[derive(Clone)]
pub struct Grid<T> {
    pub size: IVec2,
    pub cells: Vec<T>,
}

/// A box of pixels. `high` lies just outside it.
#[derive(Clone, Copy)]
pub struct Area {
    pub low: IVec2,
    pub high: IVec2,
}

/// Pixels that hang together.
pub struct Piece {
    pub pixels: Vec<IVec2>,
    pub area: Area,
}

pub fn positions(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

pub fn border(size: IVec2) -> impl Iterator<Item = IVec2> {
    let level = (0..size.x).flat_map(move |x| [0, size.y - 1].map(|y| IVec2::new(x, y)));
    level.chain((0..size.y).flat_map(move |y| [0, size.x - 1].map(|x| IVec2::new(x, y))))
}

/// The value that this share of `values` lies below; 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    let place = (share * values.len().saturating_sub(1) as f32) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(place, f32::total_cmp).1 }
}

impl Area {
    pub fn around(pixels: impl IntoIterator<Item = IVec2>) -> Self {
        let areas = pixels.into_iter().map(|at| Self { low: at, high: at + 1 });
        areas.reduce(Self::union).unwrap_or(Self { low: IVec2::ZERO, high: IVec2::ZERO })
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn size(self) -> IVec2 {
        self.high - self.low
    }
}

impl Grid<[u8; 4]> {
    pub fn of(image: &RgbaImage) -> Self {
        let size = IVec2::new(image.width() as i32, image.height() as i32);
        Self { size, cells: image.as_raw().as_chunks().0.to_vec() }
    }

    pub fn image(&self) -> RgbaImage {
        RgbaImage::from_fn(self.size.x as u32, self.size.y as u32, |x, y| self[IVec2::new(x as i32, y as i32)].into())
    }
}

impl<T: Copy> Grid<T> {
    pub fn from_fn(size: IVec2, cell: impl FnMut(IVec2) -> T) -> Self {
        Self { size, cells: positions(size).map(cell).collect() }
    }

    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().copied().map(change).collect() }
    }

    pub fn get(&self, at: IVec2) -> Option<T> {
        (at.x >= 0 && at.y >= 0 && at.x < self.size.x && at.y < self.size.y).then(|| self[at])
    }

    /// The least or the greatest, as `pick` decides, in the square that reaches `radius` each way from each cell.
    pub fn spread(&self, radius: i32, pick: impl Fn(T, T) -> T) -> Self {
        let (mut grid, mut reach) = (self.clone(), 0);
        while reach < radius {
            let step = (2 * reach + 1).min(radius - reach);
            grid = grid.blend(step, |before, middle, after| pick(pick(before, middle), after));
            reach += step;
        }
        grid
    }

    /// Combines each cell with those that lie `step` before and after it: along rows, and then along columns.
    pub fn blend(&self, step: i32, combine: impl Fn(T, T, T) -> T) -> Self {
        let pass = |grid: &Self, step: IVec2| {
            let near = |at: IVec2| grid[at.max(IVec2::ZERO).min(grid.size - 1)];
            Self::from_fn(grid.size, |at| combine(near(at - step), grid[at], near(at + step)))
        };
        pass(&pass(self, step * IVec2::X), step * IVec2::Y)
    }
}

impl Grid<bool> {
    pub fn with(size: IVec2, pixels: impl IntoIterator<Item = IVec2>) -> Self {
        let mut grid = Self::from_fn(size, |_| false);
        pixels.into_iter().for_each(|at| grid[at] = true);
        grid
    }

    pub fn has(&self, at: IVec2) -> bool {
        self.get(at) == Some(true)
    }

    pub fn pixels(&self) -> impl Iterator<Item = IVec2> {
        positions(self.size).filter(|at| self[*at])
    }

    pub fn grown(&self, radius: i32) -> Self {
        self.spread(radius, |a, b| a | b)
    }

    /// The x of a row's first pixel, and the x just after its last.
    pub fn span(&self, y: i32) -> Option<[i32; 2]> {
        let is_set = |x: &i32| self.has(IVec2::new(*x, y));
        Some([(0..self.size.x).find(is_set)?, (0..self.size.x).rfind(is_set)? + 1])
    }

    /// Clears and returns the pixels that `steps` lead to from `seeds`.
    pub fn take(&mut self, seeds: impl IntoIterator<Item = IVec2>, steps: &[IVec2]) -> Vec<IVec2> {
        let (mut taken, mut open) = (Vec::new(), Vec::from_iter(seeds));
        while let Some(at) = open.pop() {
            if self.has(at) {
                self[at] = false;
                taken.push(at);
                open.extend(steps.iter().map(|step| at + step));
            }
        }
        taken
    }

    /// The largest first.
    pub fn pieces(mut self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for at in positions(self.size) {
            if self[at] {
                let pixels = self.take([at], &AROUND[..4]);
                pieces.push(Piece { area: Area::around(pixels.iter().copied()), pixels });
            }
        }
        pieces.sort_by_key(|piece| Reverse(piece.pixels.len()));
        pieces
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    fn index(&self, at: IVec2) -> &T {
        &self.cells[(at.y * self.size.x + at.x) as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        &mut self.cells[(at.y * self.size.x + at.x) as usize]
    }
}
