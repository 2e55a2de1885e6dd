//! The meshes that hold and deflect a liquid.

mod hull;
mod tree;

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DQuat, DVec3, Vec4};
use meniscus_frame::Bounds;
use meniscus_graph::{Asset, Bindings};
use meniscus_pack::clock::World;
use meniscus_pack::{Problem, Result, Solid};

use self::tree::Forest;
use crate::figure::Triangle;
use crate::space::{STEP, Space, ball};
use crate::table::table;

/// A shut face has a byte for its solid.
const MAX_MOVERS: usize = 250;
const MAX_TRIANGLES: usize = 8_000_000;
/// In cells. In a longer triangle, f32 would round by more than neighbours overlap.
const LONGEST_EDGE: f64 = 2048.0;
/// In cells: a little more than a cell looks round itself.
const SIGHT: f64 = 4.0;

/// A `Course` of `liquid/poses.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Course {
    places: [Vec4; 2],
    turns: [Vec4; 2],
    nodes: [u32; 4],
}

/// The solids of one instance that moves.
struct Mover {
    instance: usize,
    /// As it was placed.
    pivot: DVec3,
    radius: f64,
    nodes: [u32; 2],
}

pub struct Solids {
    space: Space,
    fixed: [u32; 2],
    movers: Vec<Mover>,
    nodes: Asset,
    corners: Asset,
    /// What `liquid/press.comp` knows of the bodies.
    pub hulls: Bindings,
}

impl Solids {
    /// `bodies` are the instances that the liquid pushes, in order.
    pub fn new(solids: &[Solid], bodies: &[usize], space: Space) -> Result<Self> {
        let near = space.reachable().grown(SIGHT * space.cell());
        let (loose, fixed): (Vec<_>, Vec<_>) = solids.iter().partition(|solid| solid.is_loose);
        let fixed = Vec::from_iter(fixed.into_iter().filter(|solid| solid.draw.bounds().overlaps(near)));
        let instances = Vec::from_iter(loose.chunk_by(|a, b| a.instance == b.instance));
        let triangles: usize = fixed.iter().chain(&loose).map(|solid| solid.data.triangles.len()).sum();
        if instances.len() > MAX_MOVERS || triangles > MAX_TRIANGLES {
            return Err(Problem::new(format!(
                "a liquid can meet {MAX_TRIANGLES} triangles and {MAX_MOVERS} moving meshes, and this has {triangles} and {}. \
                 Give it a `tank`, or name far meshes in `ignore`",
                instances.len()
            )));
        }

        let (mut forest, mut parts) = (Forest::default(), Vec::new());
        let near = Bounds { min: space.in_cells(near.min), max: space.in_cells(near.max) };
        for triangle in fixed.iter().flat_map(|solid| solid.triangles()) {
            keep_parts(triangle.map(|corner| space.in_cells(corner)), LONGEST_EDGE, near, &mut parts);
        }
        let fixed = forest.plant(&parts);
        let (mut movers, mut hulls, mut patches) = (Vec::new(), Vec::new(), Vec::new());
        for solids in instances {
            let (instance, bounds) = (solids[0].instance, bounds_of(solids.iter().copied()));
            let (pivot, radius) = (bounds.center(), bounds.size().length() / 2.0);
            let own = |triangle: Triangle| triangle.map(|corner| (corner - pivot) / space.cell());
            let triangles = Vec::from_iter(solids.iter().flat_map(|solid| solid.triangles()).map(own));
            movers.push(Mover { instance, pivot, radius, nodes: forest.plant(&triangles) });
            if bodies.contains(&instance) {
                let first = patches.len();
                patches.extend(hull::patches(&triangles, radius / space.cell()));
                hulls.push([movers.len(), first, patches.len(), 0].map(|number| number as u32));
            }
        }
        Ok(Self {
            space,
            fixed,
            movers,
            nodes: table("liquid.nodes", forest.nodes),
            corners: table("liquid.corners", forest.corners),
            hulls: Bindings::new()
                .read("hulls", &table("liquid.hulls", hulls))
                .read("patches", &table("liquid.patches", patches)),
        })
    }

    /// All that `liquid/solids.glsl` reads, but for the courses.
    pub fn bindings(&self) -> Bindings {
        let wall = |corner| self.space.in_cells(corner).clamp(DVec3::splat(-1e9), DVec3::splat(1e9));
        Bindings::new()
            .value("tank_least", wall(self.space.walls.min))
            .value("tank_most", wall(self.space.walls.max))
            .value("solid_count", 1 + self.movers.len() as u32)
            .read("nodes", &self.nodes)
            .read("corners", &self.corners)
    }

    /// How far each mover has gone from where it was placed.
    pub fn placements(&self, world: &World) -> Vec<DAffine3> {
        self.movers.iter().map(|mover| world.placement(mover.instance).unwrap_or_default()).collect()
    }

    /// Each solid's course over a step, and the greatest speed of any point of them.
    pub fn courses(&self, before: &[DAffine3], after: &[DAffine3]) -> (Vec<Course>, f64) {
        let [first, end] = self.fixed;
        let mut courses = vec![Course { places: [1e30 * Vec4::W; 2], turns: [Vec4::W; 2], nodes: [first, end, 0, 0] }];
        let mut farthest: f64 = 0.0;
        for ((mover, before), after) in self.movers.iter().zip(before).zip(after) {
            let places = [before, after].map(|placement| placement.transform_point3(mover.pivot));
            let [from, to] = [before, after].map(|placement| DQuat::from_affine3(placement).normalize());
            if ball(places[1], mover.radius).overlaps(self.space.walls) {
                farthest = farthest.max(places[0].distance(places[1]) + mover.radius * from.angle_between(to));
            }
            courses.push(Course {
                places: places
                    .map(|place| self.space.in_cells(place).extend(mover.radius / self.space.cell()).as_vec4()),
                turns: [from, if from.dot(to) < 0.0 { -to } else { to }].map(|turn| turn.as_quat().into()),
                nodes: [mover.nodes[0], mover.nodes[1], 0, 0],
            });
        }
        (courses, farthest / STEP)
    }
}

/// Round some solids, as they were placed. Its centre is their pivot.
pub fn bounds_of<'a>(solids: impl Iterator<Item = &'a Solid>) -> Bounds {
    solids.map(|solid| solid.draw.bounds()).reduce(Bounds::union).unwrap_or(ball(DVec3::ZERO, 0.0))
}

/// Halves a triangle until its parts are short, and keeps those that may touch `near`.
fn keep_parts(triangle: Triangle, longest: f64, near: Bounds, kept: &mut Vec<Triangle>) {
    let [a, b, c] = triangle;
    let lengths = DVec3::new(a.distance(b), b.distance(c), c.distance(a));
    if !lengths.is_finite() || !near.overlaps(Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }) {
        return;
    }
    if lengths.max_element() <= longest {
        return kept.push(triangle);
    }
    let [a, b, c] = [0, 1, 2].map(|corner| triangle[(lengths.max_position() + corner) % 3]);
    keep_parts([a, a.midpoint(b), c], longest, near, kept);
    keep_parts([a.midpoint(b), b, c], longest, near, kept);
}
