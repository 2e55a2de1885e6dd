//! Closed shapes, and the points of a lattice that they hold.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::quality::FixedState;
use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use meniscus_frame::Bounds;
use meniscus_pack::{Loader, MeshSettings, Problem, Result};

use crate::settings::Figure;

pub type Triangle = [DVec3; 3];
/// For each x and z of a lattice, runs of y that do not overlap, in rising order.
pub type Columns = BTreeMap<[i32; 2], Vec<Range<i32>>>;

/// Corners that round to the same multiple of this share of a mesh's size are one.
const WELD: f64 = 1.0137e-5;
/// Keeps columns off the edges of shapes with round sizes, where two triangles would both count.
const OFF_EDGE: DVec2 = DVec2::new(1.37e-6, 0.71e-6);

/// A closed surface.
pub struct Closed {
    triangles: Vec<Triangle>,
    pub bounds: Bounds,
}

impl Figure {
    pub fn load(&self, loader: &mut Loader) -> Result<Closed> {
        let mut mesh = MeshSettings::default();
        (mesh.shape, mesh.profile, mesh.file) = (self.shape, self.profile.clone(), self.file.clone());
        (mesh.position, mesh.size, mesh.rotation, mesh.seed) = (self.position, self.size, self.rotation, self.seed);
        // A model's own camera and lights are no part of its shape.
        let (solids, lamps, camera, sun) = (loader.solids.len(), loader.lamps.len(), loader.camera, loader.sun);
        mesh.load(loader)?;
        loader.lamps.truncate(lamps);
        (loader.camera, loader.sun) = (camera, sun);
        let triangles = loader.solids.split_off(solids).iter().flat_map(|solid| solid.triangles()).collect();
        let remedy =
            "Close its holes and turn all its faces outwards, or use a shape such as `box`, `sphere` or `cylinder`";
        Closed::new(triangles).ok_or_else(|| Problem::new(format!("this is not closed, so it has no inside. {remedy}")))
    }
}

impl Closed {
    /// `None` unless each edge is run along as often one way as the other.
    pub fn new(triangles: Vec<Triangle>) -> Option<Self> {
        let bounds = Bounds::around(triangles.iter().flatten().copied())?;
        let welded = |corner: DVec3| ((corner - bounds.min) / (WELD * bounds.size().max_element())).round().as_ivec3();
        let hash = |from: IVec3, to: IVec3| FixedState::default().hash_one((from, to));
        let edges = triangles.iter().map(|it| it.map(welded)).flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
        let unmatched = edges.fold(0_u64, |sum, (a, b)| sum.wrapping_add(hash(a, b)).wrapping_sub(hash(b, a)));
        (unmatched == 0).then_some(Self { triangles, bounds })
    }

    pub fn volume(&self) -> f64 {
        let cone = |triangle: &Triangle| {
            let [a, b, c] = triangle.map(|corner| corner - self.bounds.center());
            a.dot(b.cross(c)) / 6.0
        };
        self.triangles.iter().map(cone).sum::<f64>().abs()
    }

    /// The points `origin + spacing * (index + 0.5)` that lie inside it and `within`.
    pub fn columns(&self, origin: DVec3, spacing: f64, within: Bounds) -> Columns {
        let on_lattice = |point: DVec3| (point - origin) / spacing - 0.5;
        let (least, most) = (on_lattice(within.min).ceil(), on_lattice(within.max).floor());
        let mut crossings: BTreeMap<[i32; 2], Vec<(f64, i32)>> = BTreeMap::new();
        for triangle in &self.triangles {
            let corners = triangle.map(on_lattice);
            let [a, b, c] = corners.map(|corner| corner.xz() + OFF_EDGE);
            let area = (b - a).perp_dot(c - a);
            for (column, shares) in meniscus_pack::points_under([a, b, c], [least.xz(), most.xz()], 0.0) {
                let height = shares.dot(corners.map(|corner| corner.y).into());
                crossings.entry(column.to_array()).or_default().push((height, area.signum() as i32));
            }
        }
        crossings.into_iter().map(|(column, crossings)| (column, runs(crossings, least.y..most.y + 1.0))).collect()
    }
}

/// Where the surface winds round a column, given the height and the direction of each crossing.
fn runs(mut crossings: Vec<(f64, i32)>, within: Range<f64>) -> Vec<Range<i32>> {
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut winding, index) = (0, |height: f64| height.ceil().min(within.end).max(within.start) as i32);
    let inside = crossings.windows(2).filter(|pair| {
        winding += pair[0].1;
        winding != 0
    });
    inside.map(|pair| index(pair[0].0)..index(pair[1].0)).filter(|run| !run.is_empty()).collect()
}

/// The points of `columns` that are not in `holes`.
pub fn without(mut columns: Columns, holes: &Columns) -> Columns {
    for (column, holes) in holes {
        let Some(runs) = columns.get_mut(column) else { continue };
        for hole in holes {
            let parts =
                runs.iter().flat_map(|run| [run.start..run.end.min(hole.start), run.start.max(hole.end)..run.end]);
            *runs = parts.filter(|part| !part.is_empty()).collect();
        }
    }
    columns
}

pub fn points(columns: &Columns) -> impl Iterator<Item = IVec3> {
    columns.iter().flat_map(|(&[x, z], runs)| runs.iter().cloned().flatten().map(move |y| IVec3::new(x, y, z)))
}

/// Each point, and whether its six neighbours are there too.
pub fn points_and_depths(columns: &Columns) -> impl Iterator<Item = (IVec3, bool)> {
    columns.iter().flat_map(|(&[x, z], runs)| {
        let [a, b, c, d] = [[x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]].map(|column| columns.get(&column));
        let has = |runs: Option<&Vec<Range<i32>>>, y| runs.is_some_and(|runs| runs.iter().any(|run| run.contains(&y)));
        let is_inner = move |y: i32| {
            [a, b, c, d].iter().all(|side| has(*side, y)) && has(Some(runs), y - 1) && has(Some(runs), y + 1)
        };
        runs.iter().cloned().flatten().map(move |y| (IVec3::new(x, y, z), is_inner(y)))
    })
}
