//! Generated land with the rivers' beds cut into it.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use meniscus_frame::MeshData;

use super::course::Course;
use super::lattice::{CORNERS, Lattice};
use super::terrain::{Ground, Stretch, Terrain, noise};
use crate::settings::river::BankSettings;
use meniscus_numbers::water::waves::ramp;

/// The land is made in square tiles of this many cells, each of which looks only at the stretches near it.
const TILE: i32 = 12;
const CELLS_PER_WIDTH: f64 = 12.0;
const MAX_CELLS: f64 = 160_000.0;
/// How many stations one straight stretch spans, unless it would be shorter than a cell.
const STRIDE: usize = 3;

/// One mesh about `origin` for all the `rivers`. `lake_at` gives the level of any lake over a point.
pub fn land(rivers: &[(&Course, &BankSettings)], origin: DVec3, lake_at: impl Fn(DVec2) -> Option<f64>) -> MeshData {
    let look = rivers[0].1;
    let all = |cell| Vec::from_iter(rivers.iter().flat_map(|&(course, banks)| stretches(course, banks, cell)));
    let stretches = all(0.0);
    let reach = |stretch: &Stretch| look.width + stretch.ends[0].width.max(stretch.ends[1].width) / 2.0;
    let length = |stretch: &Stretch| stretch.ends[0].center.distance(stretch.ends[1].center);
    let area: f64 = stretches.iter().map(|it| 2.0 * reach(it) * length(it)).sum();
    let narrowest = stretches.iter().map(|it| it.ends[0].width).fold(f64::MAX, f64::min);
    let widest_reach = stretches.iter().map(reach).fold(0.0, f64::max);
    let cell = (narrowest / CELLS_PER_WIDTH).max(((area + 4.0 * widest_reach.powi(2)) / MAX_CELLS).sqrt());
    // However narrow the land is, whole tiles are made along it.
    let cell = cell.max(f64::from(TILE) * stretches.iter().map(length).sum::<f64>() / MAX_CELLS);
    let stretches = all(cell);

    let mut tiles = BTreeMap::<_, Vec<_>>::new();
    for stretch in &stretches {
        let [from, to] = stretch.ends.map(|it| (it.center - origin).xz());
        let corners = [from.min(to) - reach(stretch), from.max(to) + reach(stretch)];
        let [least, most] = corners.map(|corner| (corner / (f64::from(TILE) * cell)).floor().as_ivec2());
        for tile in (least.y..=most.y).flat_map(|z| (least.x..=most.x).map(move |x| [x, z])) {
            tiles.entry(tile).or_default().push(stretch);
        }
    }

    let terrain = Terrain { look, origin, cell, lake_at: &lake_at };
    let (mut lattice, mut is_land) = (Lattice::default(), HashMap::new());
    for (tile, near) in tiles {
        let mut sound = |at: IVec2| {
            *is_land.entry(at).or_insert_with(|| {
                let local = at.as_dvec2() * cell;
                let Ground { height, inland, flooded } = terrain.at(local, &near);
                let grass = (ramp(0.05, 0.5, inland + 0.5 * noise(local / 3.0, look.seed ^ 5))
                    * ramp(0.4, 0.1, flooded)) as f32;
                let color = look.bed.linear().lerp(look.color.linear(), grass).extend(1.0);
                lattice.points.insert(at, (local.extend(height - origin.y).xzy().as_vec3(), color));
                inland < look.width
            })
        };
        let cells = (0..TILE * TILE).map(|cell| TILE * IVec2::from(tile) + IVec2::new(cell % TILE, cell / TILE));
        let kept = Vec::from_iter(cells.filter(|at| CORNERS.map(|corner| sound(at + corner)).contains(&true)));
        lattice.cells.extend(kept.iter().map(IVec2::to_array));
    }
    lattice.mesh()
}

fn stretches<'a>(course: &'a Course, banks: &'a BankSettings, cell: f64) -> impl Iterator<Item = Stretch<'a>> {
    let (stations, last) = (&course.stations, course.stations.len() - 1);
    let caps = [&stations[0], &stations[last]];
    let stride = STRIDE.max((cell / course.spacing) as usize);
    (0..last).step_by(stride).map(move |first| Stretch {
        ends: [&stations[first], &stations[last.min(first + stride)]],
        caps,
        banks,
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::settings::river::RiverSettings;

    fn river(points: [[f64; 3]; 2], width: f64, depth: f64) -> (Course, BankSettings) {
        let settings = RiverSettings { points: points.into(), width, ..RiverSettings::default() };
        (Course::new(&settings).unwrap(), BankSettings { depth, ..BankSettings::default() })
    }

    #[test]
    fn the_land_has_no_sharp_fold_at_a_shore_a_junction_or_a_lake() {
        let trunk = river([[-9.0, 0.0, -2.0], [12.0, 0.0, 2.0]], 3.0, 0.8);
        let branch = river([[-3.0, 0.3, -9.0], [0.0, 0.0, -0.5]], 2.0, 0.4);
        let mesh = land(&[(&trunk.0, &trunk.1), (&branch.0, &branch.1)], DVec3::ZERO, |at| (at.x > 4.0).then_some(0.0));
        // The land between the two rivers does end in a point.
        let cape = Vec3::new(-1.5, 0.0, -2.0);
        let (mut normals, mut sharpest) = (HashMap::<_, Vec3>::new(), 0.0_f32);
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
            let normal = (b - a).cross(c - a).normalize();
            for (from, to) in [0, 1, 2].map(|corner| (triangle[corner], triangle[(corner + 1) % 3])) {
                let beside = normals
                    .insert((from.min(to), from.max(to)), normal)
                    .filter(|_| a.x.abs() < 6.0 && a.z.abs() < 5.0 && a.distance(cape) > 0.7);
                sharpest = sharpest.max(beside.map_or(0.0, |beside| beside.angle_between(normal).to_degrees()));
            }
        }
        assert!((1.0..28.0).contains(&sharpest), "a fold of {sharpest}°");
    }

    #[test]
    fn a_thread_of_a_river_or_a_very_long_one_gets_a_mesh_of_bounded_size() {
        for (length, width) in [(20.0, 0.01), (1e6, 2.0)] {
            let (course, banks) = river([[0.0; 3], [length, 0.0, 0.3 * length]], width, 0.8);
            let vertices = land(&[(&course, &banks)], DVec3::ZERO, |_| None).positions.len() as f64;
            assert!((1e3..4.0 * MAX_CELLS).contains(&vertices), "{vertices} vertices");
        }
    }
}
