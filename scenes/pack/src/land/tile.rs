//! One tile of a land's mesh: a tree of squares, each a fan of triangles out to every corner on its sides. So
//! neighbours of any sizes share their edges.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles, Vec4};
use meniscus_frame::{Mesh, MeshData};
use rayon::prelude::*;

use super::channel::{Carved, Near, Stretch, carve};
use super::detail::{Detail, fan_error};
use super::source::Source;
use super::survey;
use crate::overhead::Overhead;

/// Points lie on a lattice with this many steps to a cell of the map.
pub const STEPS: i32 = 256;
/// In half widths of a river: the squares in its channel, how far inland those go on, and the error allowed beyond.
const FINEST: f64 = 0.36;
const BANKS: f64 = 0.3;
const VALLEY_ERROR: f64 = 0.04;
/// Fewer vertices than this are not worth a thread.
const VERTICES_IN_JOB: usize = 256;

/// A land in its own axes, before rivers.
pub struct Country {
    pub source: Arc<Source>,
    pub detail: Arc<Detail>,
    /// The metres in a cell, and in a height of 1.
    pub unit: DVec3,
}

/// The squares of a tile that are not divided.
#[derive(Default)]
pub struct Squares {
    /// Each one's corner and side, and its range of `near`.
    leaves: Vec<(IVec2, i32, [usize; 2])>,
    /// Numbers among the stretches that reach the tile.
    near: Vec<u32>,
    /// Their corners on the tile's own sides, in order.
    pub rim: Vec<IVec2>,
    /// Whether its rivers are only sketched, as in the middle of a drag.
    pub is_rough: bool,
}

struct Vertex {
    position: Vec3,
    /// A rough tile takes them from its triangles, though that shows its seams.
    normal: Option<Vec3>,
    marks: Vec4,
}

pub struct Tile {
    pub data: Arc<MeshData>,
    pub mesh: Mesh,
    overhead: OnceLock<Overhead>,
}

impl Country {
    /// The lattice's last point.
    pub fn end(&self) -> IVec2 {
        STEPS * (self.source.heights.size - 1)
    }

    /// In metres from the middle.
    pub fn place(&self, point: IVec2) -> DVec2 {
        (point.as_dvec2() - self.end().as_dvec2() / 2.0) * self.unit.xz() / f64::from(STEPS)
    }

    /// From a square's middle to its corners, in metres.
    pub fn radius(&self, side: i32) -> f64 {
        f64::from(side) * self.unit.xz().length() / f64::from(2 * STEPS)
    }

    pub fn height(&self, place: DVec2) -> f64 {
        let heights = &self.source.heights;
        self.unit.y * f64::from(heights.between(place / self.unit.xz() + (heights.size - 1).as_dvec2() / 2.0))
    }

    fn carved(&self, place: DVec2, near: Near) -> Carved {
        carve(self.height(place), place, near)
    }

    /// `near` has the stretches that reach the tile.
    pub fn divide(&self, corner: IVec2, side: i32, near: &[Stretch], is_hasty: bool) -> Squares {
        let mut squares = Squares { is_rough: is_hasty && !near.is_empty(), ..Squares::default() };
        let numbers = Vec::from_iter(0..near.len() as u32);
        self.divide_into(&mut squares, corner, side, Near { stretches: near, numbers: &numbers });
        let is_on_rim = |point: &IVec2| point.cmpeq(corner).any() || point.cmpeq(corner + side).any();
        squares.rim = squares.corners().filter(is_on_rim).collect();
        squares.rim.sort_unstable_by_key(IVec2::to_array);
        squares.rim.dedup();
        squares
    }

    fn divide_into(&self, squares: &mut Squares, corner: IVec2, side: i32, near: Near) {
        if corner.cmpge(self.end()).any() {
            return;
        }
        let (middle, radius) = (self.place(corner + side / 2), self.radius(side));
        let reaches = |number: &u32| near.stretches[*number as usize].reaches(middle, radius);
        let numbers = Vec::from_iter(near.numbers.iter().copied().filter(reaches));
        let near = Near { numbers: &numbers, ..near };
        if self.detail.divides(corner / STEPS, side / STEPS)
            || (side > 4 && self.is_cut_finer(corner, side, near, squares.is_rough))
        {
            for part in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                self.divide_into(squares, corner + IVec2::from(part) * side / 2, side / 2, near);
            }
        } else {
            squares.leaves.push((corner, side, [squares.near.len(), squares.near.len() + numbers.len()]));
            squares.near.extend(numbers);
        }
    }

    fn is_cut_finer(&self, corner: IVec2, side: i32, near: Near, is_rough: bool) -> bool {
        let (middle, radius) = (self.place(corner + side / 2), self.radius(side));
        let bearings = near.iter().map(|stretch| (stretch.bearing(middle).1 - radius, stretch.ends[0].half_width));
        let Some((inland, half_width)) = bearings.min_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        let width = radius * std::f64::consts::SQRT_2;
        if is_rough {
            return width > 2.0 * FINEST * half_width && (inland < 0.0 || width > inland + 2.0 * half_width);
        }
        let error = || {
            let at = |x, y| self.carved(self.place((corner + IVec2::new(x, y) * side / 4).min(self.end())), near);
            f64::from(fan_error(|x, y| at(x, y).height as f32, false))
        };
        let allowed = (VALLEY_ERROR * half_width).max(self.unit.y * f64::from(self.detail.tolerance));
        width > FINEST * half_width
            && (inland < BANKS * half_width
                || width > inland + half_width
                || (width > 2.0 * FINEST * half_width && error() > allowed))
    }

    /// `stretches` are those that it was divided for, and `rims` has the corners that its neighbours put on its sides.
    pub fn tile(&self, squares: &Squares, stretches: &[Stretch], rims: &[IVec2]) -> Tile {
        let corners = HashSet::from_iter(squares.corners().chain(rims.iter().copied()));
        let (mut points, mut round) = (Vec::new(), Vec::new());
        let mut numbers = HashMap::with_capacity_and_hasher(3 * squares.leaves.len(), Default::default());
        let mut triangles = Vec::with_capacity(5 * squares.leaves.len());
        for &(corner, side, [first, end]) in &squares.leaves {
            let ends = corners_of(corner, side);
            round.clear();
            (0..4).for_each(|index| walk(ends[index], ends[(index + 1) % 4], &corners, &mut round));
            let mut number = |point: IVec2| {
                *numbers.entry(point).or_insert_with(|| {
                    points.push((point, &squares.near[first..end]));
                    points.len() as u32 - 1
                })
            };
            // Squares that overhang the map are squeezed back on to it.
            let middle = (corner + side / 2).min(self.end());
            let sides =
                (0..round.len()).map(|index| [index, (index + 1) % round.len()].map(|it| round[it].min(self.end())));
            let fan = sides.filter(|[from, to]| (to - middle).as_dvec2().perp_dot((from - middle).as_dvec2()) > 0.0);
            triangles.extend(fan.map(|[from, to]| [middle, from, to].map(&mut number)));
        }
        let vertex =
            |&(point, numbers): &(IVec2, &[u32])| self.vertex(point, Near { stretches, numbers }, squares.is_rough);
        let vertices: Vec<_> = points.par_iter().with_min_len(VERTICES_IN_JOB).map(vertex).collect();
        let (mut data, texels) = (MeshData::default(), survey::size(&self.source.heights).as_vec2());
        let uv = |point: IVec2| (point.as_vec2() / self.end().as_vec2() * (texels - 1.0) + 0.5) / texels;
        (data.triangles, data.uvs) = (triangles, points.iter().map(|(point, _)| uv(*point)).collect());
        (data.positions, data.map_uvs) = vertices.iter().map(|vertex| (vertex.position, vertex.marks)).unzip();
        data.normals = vertices.iter().filter_map(|vertex| vertex.normal).collect();
        Tile { mesh: Mesh::new("land", &data), data: Arc::new(data), overhead: OnceLock::new() }
    }

    fn vertex(&self, point: IVec2, near: Near, is_rough: bool) -> Vertex {
        let place = self.place(point);
        let own = self.carved(place, near);
        let normal = || {
            let is_carved = own.marks.x > 0.0;
            let step = own.half_width.filter(|_| is_carved).map_or(self.unit.x, |half_width| FINEST * half_width / 3.0);
            let fall = DVec2::from(DVec2::AXES.map(|axis| match is_carved {
                true => own.height - self.carved(place + step * axis, near).height,
                false => (self.height(place - step * axis) - self.height(place + step * axis)) / 2.0,
            }));
            fall.extend(step).xzy().normalize().as_vec3()
        };
        Vertex {
            position: place.extend(own.height).xzy().as_vec3(),
            normal: (!is_rough).then(normal),
            marks: own.marks,
        }
    }
}

impl Squares {
    fn corners(&self) -> impl Iterator<Item = IVec2> {
        self.leaves.iter().flat_map(|&(corner, side, _)| corners_of(corner, side))
    }
}

impl Tile {
    pub fn has_overhead(&self) -> bool {
        self.overhead.get().is_some()
    }

    pub fn overhead(&self) -> &Overhead {
        self.overhead.get_or_init(|| Overhead::new(self.data.corners().map(|it| it.map(|corner| corner.as_dvec3()))))
    }
}

/// Anticlockwise from above.
fn corners_of(corner: IVec2, side: i32) -> [IVec2; 4] {
    [[0, 0], [0, 1], [1, 1], [1, 0]].map(|step| corner + side * IVec2::from(step))
}

/// Adds the corners from `from` up to `to`. If any lies between them, so does the one in the middle.
fn walk(from: IVec2, to: IVec2, corners: &HashSet<IVec2>, found: &mut Vec<IVec2>) {
    let middle = (from + to) / 2;
    if middle != from && middle != to && corners.contains(&middle) {
        walk(from, middle, corners, found);
        walk(middle, to, corners, found);
    } else {
        found.push(from);
    }
}
