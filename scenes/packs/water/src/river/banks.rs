//! Generated land with the rivers' beds cut into it.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use meniscus_frame::MeshData;
use meniscus_frame::noise::fbm;

use super::course::{Course, Station};
use crate::settings::river::BankSettings;
use crate::waves::ramp;

/// The land is made in square tiles of this many cells, each of which looks only at the stretches near it.
const TILE: i32 = 12;
const CELLS_PER_WIDTH: f64 = 12.0;
const MAX_CELLS: f64 = 160_000.0;
/// How many stations one straight stretch spans.
const STRIDE: usize = 3;

/// A straight piece of a river.
struct Stretch<'a> {
    ends: [&'a Station; 2],
    /// The source and the mouth of its river.
    caps: [&'a Station; 2],
    banks: &'a BankSettings,
}

/// How a point of the ground lies to a stretch.
struct Bearing {
    /// Metres from the water's edge; negative in the water.
    inland: f64,
    level: f64,
    half_width: f64,
}

/// One mesh about `origin` for all the `rivers`. `lake_at` gives the level of any lake over a point.
pub fn land(rivers: &[(&Course, &BankSettings)], origin: DVec3, lake_at: impl Fn(DVec2) -> Option<f64>) -> MeshData {
    let look = rivers[0].1;
    let stretches: Vec<_> = rivers.iter().flat_map(|&(course, banks)| stretches(course, banks)).collect();
    let reach = |stretch: &Stretch| look.width + stretch.ends[0].width.max(stretch.ends[1].width) / 2.0;
    let area: f64 = stretches.iter().map(|it| 2.0 * reach(it) * it.ends[0].center.distance(it.ends[1].center)).sum();
    let narrowest = stretches.iter().map(|it| it.ends[0].width).fold(f64::MAX, f64::min);
    let widest_reach = stretches.iter().map(reach).fold(0.0, f64::max);
    let cell = (narrowest / CELLS_PER_WIDTH).max(((area + 4.0 * widest_reach.powi(2)) / MAX_CELLS).sqrt());

    let mut tiles = BTreeMap::<_, Vec<_>>::new();
    for stretch in &stretches {
        let [from, to] = stretch.ends.map(|it| (it.center - origin).xz());
        let corners = [from.min(to) - reach(stretch), from.max(to) + reach(stretch)];
        let [least, most] = corners.map(|corner| (corner / (f64::from(TILE) * cell)).floor().as_ivec2());
        for tile in (least.y..=most.y).flat_map(|z| (least.x..=most.x).map(move |x| [x, z])) {
            tiles.entry(tile).or_default().push(stretch);
        }
    }

    let (mut mesh, mut numbers) = (MeshData::default(), HashMap::new());
    for (tile, near) in tiles {
        let mut vertex = |at: IVec2| {
            *numbers.entry(at).or_insert_with(|| {
                let local = at.as_dvec2() * cell;
                let (height, inland) = ground(local, origin, &near, look, &lake_at);
                let grass = ramp(0.05, 0.5, inland + 0.5 * noise(local / 3.0, look.seed ^ 5)) as f32;
                mesh.positions.push(local.extend(height - origin.y).xzy().as_vec3());
                mesh.colors.push(look.bed.linear().lerp(look.color.linear(), grass).extend(1.0));
                (mesh.positions.len() as u32 - 1, inland < look.width)
            })
        };
        let cells = (0..TILE * TILE).map(|cell| TILE * IVec2::from(tile) + IVec2::new(cell % TILE, cell / TILE));
        let corners = cells.map(|at| [[0, 0], [0, 1], [1, 1], [1, 0]].map(|step| vertex(at + IVec2::from(step))));
        let kept: Vec<_> = corners.filter(|corners| corners.iter().any(|corner| corner.1)).collect();
        mesh.triangles.extend(kept.into_iter().flat_map(|[a, b, c, d]| [[a.0, b.0, c.0], [a.0, c.0, d.0]]));
    }
    mesh
}

fn stretches<'a>(course: &'a Course, banks: &'a BankSettings) -> impl Iterator<Item = Stretch<'a>> {
    let (stations, last) = (&course.stations, course.stations.len() - 1);
    let caps = [&stations[0], &stations[last]];
    (0..last).step_by(STRIDE).map(move |first| Stretch {
        ends: [&stations[first], &stations[last.min(first + STRIDE)]],
        caps,
        banks,
    })
}

/// About one bump to the unit, from -1 to 1.
fn noise(point: DVec2, seed: u32) -> f64 {
    fbm((point / 256.0).as_vec2(), 256, 3, seed).into()
}

impl Stretch<'_> {
    fn bearing(&self, ground: DVec2) -> Bearing {
        let [from, to] = self.ends;
        let (run, offset) = ((to.center - from.center).xz(), ground - from.center.xz());
        let share = if run == DVec2::ZERO { 1.0 } else { (offset.dot(run) / run.length_squared()).clamp(0.0, 1.0) };
        let half_width = (from.width + (to.width - from.width) * share) / 2.0;
        // The water ends square, so the bed must too.
        let past = |cap: &Station, way: f64| {
            let is_near = cap.center.distance(from.center) < cap.width + run.length();
            if is_near { way * (ground - cap.center.xz()).perp_dot(cap.side.xz()) } else { f64::MIN }
        };
        let inland =
            (offset.distance(share * run) - half_width).max(past(self.caps[0], -1.0)).max(past(self.caps[1], 1.0));
        Bearing { inland, level: from.center.lerp(to.center, share).y, half_width }
    }
}

/// The height of the land, and how far it is from the water.
fn ground(
    local: DVec2,
    origin: DVec3,
    near: &[&Stretch],
    look: &BankSettings,
    lake_at: impl Fn(DVec2) -> Option<f64>,
) -> (f64, f64) {
    let at = origin.xz() + local;
    let (mut nearest, mut banks, mut levels) = (near[0].bearing(at), near[0].banks, DVec2::ZERO);
    for stretch in near {
        let bearing = stretch.bearing(at);
        let weight =
            ramp(look.width, 0.0, bearing.inland) / (bearing.inland.max(0.0) + 0.3 * bearing.half_width).powi(3);
        levels += weight * DVec2::new(bearing.level, 1.0);
        if bearing.inland < nearest.inland {
            (nearest, banks) = (bearing, stretch.banks);
        }
    }
    let Bearing { inland, level, half_width } = nearest;
    // Away from the water the level is a mean, or there would be a cliff halfway between two stretches.
    let mean_level = if levels.y > 0.0 { levels.x / levels.y } else { level };
    let level = level + (mean_level - level) * ramp(0.1 * half_width, half_width, inland);

    // The shore wanders only inwards, so the edge of the water's mesh stays buried.
    let shore = inland + half_width * (0.1 + 0.16 * noise(local / (1.3 * half_width), look.seed)).max(0.03);
    let hills = noise(local / (0.6 * look.width), look.seed ^ 1) * ramp(0.0, 0.4 * look.width, shore);
    let bumps = 0.14 * noise(local / (0.8 * half_width), look.seed ^ 2);
    let relief = match shore < 0.0 {
        true => -banks.depth * (1.0 - (1.0 + shore / half_width).max(0.0).powi(2)) * (1.0 + bumps),
        false => banks.height * (1.0 - (-shore / (1.6 * banks.height)).exp()) * (1.0 + bumps + 1.6 * hills).max(0.15),
    };

    let ring =
        (0..8).map(|spoke| at + 2.0 * half_width * DVec2::from_angle(f64::from(spoke) * std::f64::consts::FRAC_PI_4));
    let flooded = ring.filter(|&point| lake_at(point).is_some_and(|lake| (lake - level).abs() < banks.depth)).count();
    let sunk = ramp(0.75 * look.width, look.width, inland).max(ramp(4.0, 8.0, flooded as f64));
    (level + relief + (-banks.depth - relief) * sunk, shore)
}
