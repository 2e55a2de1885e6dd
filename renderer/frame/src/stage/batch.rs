//! Copies of one mesh that stay where they are, drawn as instances.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec4};
use meniscus_geometry::Bounds;
use meniscus_graph::Asset;

use super::draw::{Draw, Phase, normal_transform};

/// Copies are culled in clusters of neighbours: no smaller than this, and no more than this many.
const LEAST_CLUSTER: usize = 16;
const MOST_CLUSTERS: usize = 64;

/// Many copies of one draw. Their places go to the GPU once, so a frame's cost on the CPU does not grow with them.
/// Clones are cheap.
#[derive(Clone, Debug)]
pub struct Batch(Arc<Copies>);

#[derive(Debug)]
struct Copies {
    pattern: Draw,
    /// In the order of the clusters.
    places: Vec<Place>,
    /// A `Copy` of `frame/copies.glsl` for each place.
    table: Asset,
    clusters: Vec<(Bounds, Range<u32>)>,
    bounds: Bounds,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    transform: DAffine3,
    damp_shift: f32,
}

impl Batch {
    /// Copies of `pattern`, each with a transform and a [`Draw::damp_shift`].
    ///
    /// `None` unless there are some, the material is an opaque [`Lit`](crate::Lit), the mesh is from
    /// [`Mesh::new`](crate::Mesh::new), and each transform has the handedness of the pattern's.
    pub fn new(pattern: &Draw, copies: impl IntoIterator<Item = (DAffine3, f32)>) -> Option<Self> {
        let material = &pattern.material;
        let is_standard = material.is_lit() && material.phase == Phase::Opaque;
        let mut places =
            Vec::from_iter(copies.into_iter().map(|(transform, damp_shift)| Place { transform, damp_shift }));
        let is_alike = |place: &Place| (place.transform.matrix3.determinant() < 0.0) == pattern.flips();
        if !(is_standard && pattern.can_be_culled() && places.iter().all(is_alike)) {
            return None;
        }
        let size = LEAST_CLUSTER.max(places.len().div_ceil(MOST_CLUSTERS));
        sort_into_clusters(&mut places, size);
        let cluster = |(members, first): (&[Place], u32)| {
            let bounds = members.iter().map(|it| pattern.mesh.bounds.transformed(it.transform)).reduce(Bounds::union);
            bounds.map(|bounds| (bounds, first..first + members.len() as u32))
        };
        let clusters: Vec<_> = places.chunks(size).zip((0..).step_by(size)).filter_map(cluster).collect();
        let bounds = clusters.iter().map(|(bounds, _)| *bounds).reduce(Bounds::union)?;
        let table = Asset::buffer("copies", &Vec::from_iter(places.iter().map(Place::packed)));
        Some(Self(Arc::new(Copies { pattern: pattern.clone(), places, table, clusters, bounds })))
    }

    /// The box round all the copies.
    pub fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// Each copy as a draw of its own.
    pub fn draws(&self) -> impl Iterator<Item = Draw> {
        self.0.places.iter().map(|&Place { transform, damp_shift }| Draw {
            transform,
            damp_shift,
            ..self.0.pattern.clone()
        })
    }

    /// Each copy's transform and [`Draw::damp_shift`].
    pub(crate) fn places(&self) -> impl ExactSizeIterator<Item = (DAffine3, f32)> {
        self.0.places.iter().map(|place| (place.transform, place.damp_shift))
    }

    pub(crate) fn is_placed_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.places().eq(other.places())
    }

    pub(crate) fn pattern(&self) -> &Draw {
        &self.0.pattern
    }

    pub(crate) fn table(&self) -> &Asset {
        &self.0.table
    }

    /// The runs of copies whose clusters pass a test.
    pub(crate) fn runs(&self, is_wanted: impl Fn(Bounds) -> bool) -> Vec<Range<u32>> {
        let mut runs: Vec<Range<u32>> = Vec::new();
        for (_, members) in self.0.clusters.iter().filter(|(bounds, _)| is_wanted(*bounds)) {
            match runs.last_mut() {
                Some(run) if run.end == members.start => run.end = members.end,
                _ => runs.push(members.clone()),
            }
        }
        runs
    }
}

impl Place {
    fn packed(&self) -> [Vec4; 7] {
        let (linear, normals) = (self.transform.matrix3.as_mat3(), normal_transform(self.transform.matrix3));
        let [coarse, fine] = split(self.transform.translation);
        let [x, y, z] = [0, 1, 2].map(|axis| linear.col(axis).extend(coarse[axis]));
        let [u, v, w] = [0, 1, 2].map(|axis| normals.col(axis).extend(fine[axis]));
        [x, y, z, u, v, w, Vec4::X * self.damp_shift]
    }
}

/// A point as two floats whose sum keeps its precision, so that a shader can subtract the camera's.
pub(crate) fn split(point: DVec3) -> [glam::Vec3; 2] {
    let coarse = point.as_vec3();
    [coarse, (point - coarse.as_dvec3()).as_vec3()]
}

/// Halves the places along their longest axis, as a k-d tree does, until each run of `size` lies close together.
fn sort_into_clusters(places: &mut [Place], size: usize) {
    let bounds = Bounds::around(places.iter().map(|place| place.transform.translation));
    let Some(axis) = bounds.filter(|_| places.len() > size).map(|it| it.size().max_position()) else { return };
    let middle = size * places.len().div_ceil(size).div_ceil(2);
    places.sort_by(|a, b| a.transform.translation[axis].total_cmp(&b.transform.translation[axis]));
    let (before, after) = places.split_at_mut(middle);
    sort_into_clusters(before, size);
    sort_into_clusters(after, size);
}
