//! The few triangles that stand for a mesh in the water.

use std::collections::HashMap;

use glam::{DAffine3, Quat, Vec3};
use meniscus_frame::{MeshData, subdivide};
use meniscus_pack::{Problem, Result, Solid};
use rapier3d::parry::transformation::try_convex_hull;

/// A mesh with more vertices is simplified on a grid with this many cells along each of its own axes.
const MOST_VERTICES: usize = 64;
const GRID_CELLS: f32 = 4.0;
/// The water is taken as flat along an edge, so edges are at most this many metres, or this share of the whole.
const LONGEST_EDGE: f32 = 1.8;
const LONGEST_EDGE_SHARE: f32 = 1.0 / 6.0;

/// Positions are in the world's axes as the mesh was placed.
#[derive(Clone)]
pub struct Hull {
    /// The shape that displaces water.
    pub mesh: MeshData,
    /// Restores the volume that simplifying lost.
    pub fullness: f32,
    /// What the body is made of, where that is less than the hull: the shell of a boat.
    pub material: MeshData,
}

pub fn volume(mesh: &MeshData) -> f32 {
    mesh.corners().map(|[a, b, c]| f64::from(a.dot(b.cross(c))) / 6.0).sum::<f64>() as f32
}

impl Hull {
    /// The hull of some solids, about the point that `to_local` takes to zero. `axes` are their own.
    pub fn new(solids: &[Solid], to_local: DAffine3, axes: Quat, is_open: bool) -> Result<Self> {
        let triangles = solids.iter().flat_map(Solid::triangles);
        let whole = subdivide(triangles.map(|it| it.map(|at| to_local.transform_point3(at).as_vec3())), |_| f32::MAX);
        let size = whole.bounds().size().length() as f32;
        let flat = || Problem::new("this mesh is flat, and a body needs a volume. Give it some thickness");
        let convex = || {
            let (positions, triangles) = try_convex_hull(&whole.positions).map_err(|_| flat())?;
            Ok(MeshData::new(positions, triangles))
        };
        let is_solid = is_closed(&whole) && volume(&whole) > 0.0;
        let outer = if is_solid && !is_open { whole.clone() } else { convex()? };
        if volume(&outer) < 1e-7 * size.powi(3) {
            return Err(flat());
        }

        let simple = Some(&outer).filter(|it| it.positions.len() > MOST_VERTICES).map(|it| clustered(it, axes));
        let simple = simple.filter(|it| volume(it) > 0.3 * volume(&outer)).unwrap_or_else(|| outer.clone());
        let mesh = subdivide(simple.corners(), |_| LONGEST_EDGE.max(LONGEST_EDGE_SHARE * size));
        Ok(Self { fullness: volume(&outer) / volume(&mesh), mesh, material: if is_solid { whole } else { outer } })
    }
}

/// The areas of a closed surface's faces, as vectors, sum to nothing.
fn is_closed(mesh: &MeshData) -> bool {
    let areas = || mesh.corners().map(|[a, b, c]| (b - a).cross(c - a).as_dvec3());
    areas().sum::<glam::DVec3>().length() < 1e-3 * areas().map(|area| area.length()).sum::<f64>()
}

/// Joins the vertices in each cell of a grid into the outermost one. A closed mesh stays closed.
fn clustered(mesh: &MeshData, axes: Quat) -> MeshData {
    let own = MeshData::new(mesh.positions.iter().map(|position| axes.inverse() * *position).collect(), Vec::new());
    let (middle, size) = (own.bounds().center().as_vec3(), own.bounds().size().as_vec3());
    let (mut cells, mut kept) = (HashMap::new(), Vec::<(Vec3, f32)>::new());
    let mut cluster = |(position, own): (&Vec3, &Vec3)| {
        let unit = (*own - middle) / size;
        // Seams and poles lie on the middle planes, a rounding error apart. The nudge keeps each in one cell.
        let cell =
            (GRID_CELLS * unit + GRID_CELLS / 2.0 + 1e-3).as_uvec3().min(glam::UVec3::splat(GRID_CELLS as u32 - 1));
        let number = *cells.entry(cell).or_insert(kept.len());
        kept.resize(cells.len(), (*position, f32::MIN));
        let outwardness = unit.dot(cell.as_vec3() + 0.5 - GRID_CELLS / 2.0);
        if outwardness > kept[number].1 {
            kept[number] = (*position, outwardness);
        }
        number as u32
    };
    let numbers: Vec<_> = mesh.positions.iter().zip(&own.positions).map(&mut cluster).collect();
    let triangles = mesh.triangles.iter().map(|triangle| triangle.map(|vertex| numbers[vertex as usize]));
    MeshData::new(
        kept.iter().map(|it| it.0).collect(),
        triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect(),
    )
}

#[cfg(test)]
mod tests {
    use meniscus_frame::shapes;

    use super::*;
    use crate::water::{Immersion, Sounding};

    #[test]
    fn a_simplified_ball_displaces_what_a_spherical_cap_does_from_any_side() {
        let simple = clustered(&subdivide(shapes::sphere().corners(), |_| f32::MAX), Quat::IDENTITY);
        for (up, level) in
            [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z].into_iter().flat_map(|up| [(up, 0.0), (up, 0.2)])
        {
            let turn = Quat::from_rotation_arc(up, Vec3::Y);
            let sounding = |at: Vec3| Sounding { offset: turn * at, depth: level - at.dot(up), slip: Vec3::ZERO };
            let wet =
                Immersion::of(simple.corners().map(|corners| corners.map(sounding)), 1.0).volume / volume(&simple);
            let cap = (0.5 + level).powi(2) * (2.0 - 2.0 * level);
            assert!((wet - cap).abs() < 0.02, "{wet} for {cap} with {up} up");
        }
    }
}
