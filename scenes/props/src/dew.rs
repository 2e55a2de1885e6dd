//! Beads of water on a surface of revolution: a cold glass's dew, or drops on a table.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use glam::{IVec3, UVec2, Vec2, Vec3};
use meniscus_geometry::MeshData;
use meniscus_geometry::noise::{fbm, random};

/// The most beads that one mesh is tried with.
pub const MAX_BEADS: u32 = 20_000;
/// The largest radius over the smallest.
const RANGE: f32 = 6.0;
/// The share of the surface that beads of all sizes would cover, if none were left out.
const COVER: f32 = 0.55;
/// Between water and glass that has been handled, in radians.
const CONTACT_ANGLE: f32 = 0.9;
/// How deep a bead reaches into its surface, over its radius, so that no air lies between.
const SUNK: f32 = 0.12;
/// This many of the largest have run down a wall, and wiped it above them.
const RUNS: usize = 9;

#[derive(Clone, Copy)]
struct Bead {
    center: Vec3,
    normal: Vec3,
    radius: f32,
}

/// Closed beads, none touching, on a profile of (radius, height) spun round y. They lie on the side away from the axis, or
/// on top. `None` if beads whose `largest` has this radius would be more than [`MAX_BEADS`].
pub fn dew(profile: &[Vec2], largest: f32, seed: u32) -> Option<MeshData> {
    let sides = Vec::from_iter(profile.windows(2).scan(0.0, |area, ends| {
        *area += PI * (ends[0].x + ends[1].x) * ends[0].distance(ends[1]);
        Some((*area, [ends[0], ends[1]]))
    }));
    let area = sides.last().map_or(0.0, |(area, _)| *area);
    // Each halving of the radius covers as much again, as when droplets grow and merge.
    let larger = COVER * area / (TAU * largest * largest * RANGE.ln());
    let count = larger * (RANGE * RANGE - 1.0);
    if count > MAX_BEADS as f32 {
        return None;
    }

    let (mut mesh, mut runs, mut cells) = (MeshData::default(), Vec::new(), HashMap::<IVec3, Vec<Bead>>::new());
    for number in 0..count.ceil() as u32 {
        let [side, along, turn, luck] = [0, 1, 2, 3].map(|part| random(seed, 4 * number + part));
        let (_, ends) = sides[sides.partition_point(|(before, _)| *before < side * area).min(sides.len() - 1)];
        let bead = Bead::on(ends, along, turn, largest / (1.0 + number as f32 / larger).sqrt());
        let patch = fbm(Vec2::new(turn, bead.center.y / area.sqrt()), 5, 2, seed);
        let cell = (bead.center / (3.0 * largest)).floor().as_ivec3();
        let round = (0..27).filter_map(|step| cells.get(&(cell + IVec3::new(step % 3, step / 3 % 3, step / 9) - 1)));
        let is_crowded = round.flatten().any(|other| other.center.distance(bead.center) < other.reach() + bead.reach());
        if is_crowded || runs.iter().any(|run| bead.is_wiped_by(run)) || (number > 0 && luck > 0.5 + 2.0 * patch) {
            continue;
        }
        if runs.len() < RUNS && bead.steepness() > 0.7 {
            runs.push(bead);
        }
        cells.entry(cell).or_default().push(bead);
        bead.add_to(&mut mesh, if bead.radius > 0.4 * largest { UVec2::new(14, 4) } else { UVec2::new(7, 2) }, luck);
    }
    Some(mesh)
}

impl Bead {
    /// `along` is a share of the area of the band between two points of a profile.
    fn on([from, to]: [Vec2; 2], along: f32, turn: f32, radius: f32) -> Self {
        let from_axis = (from.x * from.x + along * (to.x * to.x - from.x * from.x)).sqrt();
        let point = from.lerp(to, along * (from.x + to.x) / (from.x + from_axis).max(f32::MIN_POSITIVE));
        let across = (to - from).normalize_or(Vec2::X).perp();
        let outwards = if (across.x, across.y) < (0.0, 0.0) { -across } else { across };
        let around = Vec2::from_angle(TAU * turn);
        let spun = |flat: Vec2| Vec3::new(flat.x * around.x, flat.y, flat.x * around.y);
        Self { center: spun(point), normal: spun(outwards), radius }
    }

    fn steepness(&self) -> f32 {
        self.normal.with_y(0.0).length()
    }

    /// The radius of a ball that holds it.
    fn reach(&self) -> f32 {
        self.radius * (1.12 + 0.25 * self.steepness())
    }

    fn is_wiped_by(&self, run: &Self) -> bool {
        let (offset, sideways) = (self.center - run.center, run.normal.cross(Vec3::Y).normalize());
        let stray = 0.3 * run.radius * (0.25 * offset.y / run.radius).sin();
        offset.y > 0.0 && self.normal.dot(run.normal) > 0.5 && (offset.dot(sideways) - stray).abs() < run.radius
    }

    /// A cap of `cells` round and down, which hangs on a wall and is a little out of round, and a foot under it.
    fn add_to(&self, mesh: &mut MeshData, cells: UVec2, luck: f32) {
        let across = Vec3::Y.cross(self.normal).normalize_or(Vec3::X);
        let (up, sag) = (self.normal.cross(across), self.steepness() * (0.05 + 0.15 * luck));
        let mut cap = MeshData::new(vec![self.normal * (CONTACT_ANGLE / 2.0).tan()], Vec::new());
        for ring in 1..=cells.y + 1 {
            let tilt = CONTACT_ANGLE * ring.min(cells.y) as f32 / cells.y as f32;
            let sunk = if ring > cells.y { SUNK } else { 0.0 };
            let height = (tilt.cos() - CONTACT_ANGLE.cos()) / CONTACT_ANGLE.sin() - sunk;
            cap.positions.extend((0..cells.x).map(|step| {
                let angle = TAU * step as f32 / cells.x as f32;
                let wobble = 1.0 + 0.07 * (2.0 * angle + 40.0 * luck).sin() + 0.03 * (3.0 * angle + 90.0 * luck).sin();
                let flat = Vec2::from_angle(angle) * wobble * tilt.sin() / CONTACT_ANGLE.sin();
                let (wide, high) = (flat.x * (1.0 - sag * flat.y), flat.y * (1.0 + sag) - 1.5 * sag * (height + sunk));
                wide * across + high * up + height * self.normal
            }));
        }
        let at = |ring: u32, step: u32| if ring == 0 { 0 } else { 1 + (ring - 1) * cells.x + step % cells.x };
        let band = |ring| {
            let quads = (0..cells.x).map(move |step| [0, 1].map(|down| [step, step + 1].map(|it| at(ring + down, it))));
            quads.flat_map(|[[a, b], [c, d]]| [[a, c, d], [a, d, b]]).filter(|[first, _, last]| first != last)
        };
        cap.triangles.extend((0..cells.y).flat_map(band));
        // The foot has normals and vertices of its own, since its edge is sharp.
        let (first, foot) = (mesh.positions.len() as u32, at(cells.y + 1, 0));
        let mut normals = cap.smooth_normals();
        normals.copy_within(at(cells.y, 0) as usize..foot as usize, foot as usize);
        cap.triangles.extend(band(cells.y));
        cap.positions.extend_from_within(foot as usize..);
        normals.resize(cap.positions.len(), -self.normal);
        cap.triangles.extend((1..cells.x - 1).map(|step| [0, step + 1, step].map(|it| foot + cells.x + it)));

        mesh.positions.extend(cap.positions.iter().map(|point| self.center + self.radius * *point));
        mesh.normals.extend(normals);
        mesh.triangles.extend(cap.triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beads_are_closed_and_stand_on_the_outside_of_a_wall_or_the_top_of_a_disc() {
        type Height = fn(Vec3) -> f32;
        let cases: [(_, Height); 2] = [
            ([Vec2::new(3.0, 0.0), Vec2::new(3.0, 4.0)], |point| point.with_y(0.0).length() - 3.0),
            ([Vec2::ZERO, Vec2::new(5.0, 0.0)], |point| point.y),
        ];
        for (seed, (mut profile, height)) in (0..).zip(cases.repeat(2)) {
            profile.rotate_left(seed as usize / 2);
            let mesh = dew(&profile, 0.2, seed).unwrap();
            assert!(mesh.positions.iter().all(|point| (-SUNK * 0.201..0.12).contains(&height(*point))));

            let mut edges = HashMap::new();
            for [a, b, c] in mesh.corners().map(|corners| corners.map(|point| point.to_array().map(f32::to_bits))) {
                assert!([(a, b), (b, c), (c, a)].into_iter().all(|edge| edges.insert(edge, ()).is_none()));
            }
            assert!(edges.len() > 10_000 && edges.keys().all(|(a, b)| edges.contains_key(&(*b, *a))));
            let volume: f64 =
                mesh.corners().map(|it| it.map(|p| p.as_dvec3())).map(|[a, b, c]| a.dot(b.cross(c))).sum();
            assert!((0.1..1.5).contains(&(volume / 6.0)), "{volume}");
        }
        assert!(dew(&cases[0].0, 0.001, 1).is_none());
    }
}
