//! All the tiles of a land. Those that an edit has not reached are kept from the last load.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec2, IVec2, Vec3Swizzles};
use rayon::prelude::*;

use super::channel::Stretch;
use super::tile::{Country, STEPS, Squares, Tile};

/// The fewest and the most along the longer side, and between those, about how many triangles each has.
const TILES: [u32; 2] = [4, 16];
const TRIANGLES: u32 = 2500;

/// A tile, and what it was made from.
#[derive(Clone)]
struct Entry {
    near: Vec<Stretch>,
    squares: Arc<Squares>,
    rims: Vec<IVec2>,
    tile: Arc<Tile>,
}

pub struct Tiler {
    pub country: Country,
    /// In the lattice's steps.
    side: i32,
    count: IVec2,
    last: Mutex<Vec<Entry>>,
}

impl Tiler {
    pub fn new(country: Country, triangles: u32) -> Self {
        let tiles = (triangles / TRIANGLES).isqrt().next_power_of_two().clamp(TILES[0], TILES[1]);
        let side = ((country.end().max_element() as u32).next_power_of_two() / tiles) as i32;
        Self { count: (country.end() + side - 1) / side, side, country, last: Mutex::default() }
    }

    /// Row by row.
    pub fn tiles(&self, stretches: &[Stretch], is_hasty: bool) -> Vec<Arc<Tile>> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let (Self { country, side, count, .. }, earlier) = (self, &*last);
        let place = |index: usize| IVec2::new(index as i32 % count.x, index as i32 / count.x);
        // Rivers give a few tiles most of the work, so each is a job of its own.
        let all = || (0..count.element_product() as usize).into_par_iter().with_max_len(1);
        let divide = |index: usize| {
            let corner = side * place(index);
            let reaches = |it: &Stretch| it.reaches(country.place(corner + side / 2), country.radius(*side));
            let near = Vec::from_iter(stretches.iter().copied().filter(reaches));
            let kept = earlier
                .get(index)
                .filter(|entry| entry.near == near && (is_hasty || !entry.squares.is_rough))
                .map(|entry| entry.squares.clone());
            (kept.unwrap_or_else(|| Arc::new(country.divide(corner, *side, &near, is_hasty))), near)
        };
        let divided: Vec<_> = all().map(divide).collect();
        // What stood on a tile will do so again, and would keep all threads waiting for its grid.
        let was_trodden = |index: usize| earlier.get(index).is_some_and(|entry| entry.tile.has_overhead());
        let join = |index: usize| {
            let ((squares, near), corner) = (divided[index].clone(), side * place(index));
            let beside = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| self.number(place(index) + step));
            let rims = beside.into_iter().flatten().flat_map(|other| &divided[other].0.rim).copied();
            let rims = Vec::from_iter(rims.filter(|point| point.clamp(corner, corner + side) == *point));
            let kept = earlier.get(index).filter(|entry| Arc::ptr_eq(&entry.squares, &squares) && entry.rims == rims);
            let tile = kept.map_or_else(|| Arc::new(country.tile(&squares, &near, &rims)), |entry| entry.tile.clone());
            if was_trodden(index) {
                tile.overhead();
            }
            Entry { near, squares, rims, tile }
        };
        *last = all().map(join).collect();
        last.iter().map(|entry| entry.tile.clone()).collect()
    }

    /// The number of the tile that holds a place in the land's own axes.
    pub fn number_at(&self, place: DVec2) -> Option<usize> {
        let end = self.country.end().as_dvec2();
        let point = place / self.country.unit.xz() * f64::from(STEPS) + end / 2.0;
        (point.clamp(DVec2::ZERO, end) == point)
            .then(|| self.number((point.as_ivec2() / self.side).min(self.count - 1)))?
    }

    fn number(&self, tile: IVec2) -> Option<usize> {
        (tile.min_element() >= 0 && tile.cmplt(self.count).all()).then(|| (tile.y * self.count.x + tile.x) as usize)
    }
}
