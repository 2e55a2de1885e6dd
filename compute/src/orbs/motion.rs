//! Orb motion at a fixed step: cohesion, merging, outside forces, emitters and ropes.

use bytemuck::{Pod, Zeroable};
use glam::{UVec4, Vec3, Vec4};
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings, Buffer, Graph, Persistent, Threads};

use super::Survey;
use super::grid::Grid;

/// The length of a step, in seconds.
pub const STEP: f64 = 1.0 / 120.0;
/// The most emitters, and the most ropes, of one simulation.
pub const MAX_SOURCES: usize = 4;
/// The points of a rope's trail.
pub const TRAIL_POINTS: usize = 48;

/// As in `orbs/motion_pairs.comp`.
const CELLS_PER_ORB: u32 = 8;
/// The size of `Change` in `orbs/motion.glsl`.
const CHANGE_BYTES: u64 = 20;
/// In a crowd, a pair must change speed by no more than this share of the reach over a step, or the step is unstable.
const STIFFEST: f32 = 0.01;
/// The same limit for the shares that a step takes of a relative velocity or of a volume.
const GREATEST_SHARE: f32 = 0.2;

/// `State` in `orbs/motion.glsl`: what an orb has beside its sphere.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    /// In metres a second.
    pub velocity: Vec3,
    /// The cube of its radius; 0 once it is spent.
    pub volume: f32,
    rest: [f32; 4],
}

/// The forces of one step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Forces {
    /// The greatest acceleration of two orbs towards each other, in m/s².
    pub cohesion: f32,
    /// How fast near orbs match velocities, per second.
    pub viscosity: f32,
    /// How fast the smaller of two overlapping orbs gives up its volume, per second.
    pub merging: f32,
    /// In m/s².
    pub gravity: Vec3,
    /// Per second.
    pub drag: f32,
    /// The y of a floor.
    pub ground: Option<f32>,
    /// The share of its speed that an orb keeps when it hits the floor.
    pub bounce: f32,
    /// Up to [`MAX_SOURCES`].
    pub emitters: Vec<Emission>,
    /// Up to [`MAX_SOURCES`]. The orbs are dealt out among them.
    pub ropes: Vec<Rope>,
    /// Chooses the emitters' scatter and the orbs' places in ropes.
    pub seed: u32,
}

/// What an emitter does in one step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Emission {
    /// The orbs that it may use.
    pub pool: std::ops::Range<u32>,
    /// The serial numbers of this step's births.
    pub births: std::ops::Range<u32>,
    /// Seconds from one birth to the next.
    pub interval: f32,
    /// Where they are born.
    pub position: Vec3,
    /// Their mean radius.
    pub radius: f32,
    /// Their mean velocity.
    pub velocity: Vec3,
    /// The most that their velocities differ from it.
    pub scatter: f32,
    /// The age at which they dry up.
    pub lifetime: f32,
}

/// The line that an attractor pulls orbs along.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rope {
    /// Where the attractor has been, from now back, with the angular frequency of its spring at the time.
    pub trail: [Vec4; TRAIL_POINTS],
    /// The seconds that the trail covers.
    pub duration: f32,
    /// The radius of the rope's head.
    pub thickness: f32,
}

impl Rope {
    /// A rope along a trail.
    pub fn new(trail: [Vec4; TRAIL_POINTS], duration: f32, thickness: f32) -> Self {
        Self { trail, duration, thickness }
    }
}

/// Orbs that live on the GPU. Nothing is read back, and the result does not depend on the order of threads.
/// A clone shares its GPU memory.
#[derive(Clone)]
pub struct Simulation {
    survey: Survey,
    reach: f32,
    initial: [Asset; 3],
    spheres: Persistent<u64>,
    states: Persistent<u64>,
    details: Persistent<u64>,
    changes: Persistent<u64>,
}

impl Simulation {
    /// Each orb is a sphere, a velocity and a [`detail`](super::detail). One whose radius is minus the blend is
    /// free for an emitter. Orbs attract each other across gaps of up to `reach`.
    pub fn new(orbs: &[(Vec4, Vec3, [u32; 2])], survey: Survey, reach: f32) -> Self {
        let state = |&(sphere, velocity, _): &(Vec4, Vec3, _)| State {
            velocity,
            volume: sphere.w.max(0.0).powi(3),
            ..State::default()
        };
        let buffer = |name, bytes_each: u64| Persistent::new(name, bytes_each * orbs.len() as u64);
        Self {
            survey,
            reach,
            initial: [
                Asset::buffer("orbs.first_spheres", &Vec::from_iter(orbs.iter().map(|orb| orb.0))),
                Asset::buffer("orbs.first_states", &Vec::from_iter(orbs.iter().map(state))),
                Asset::buffer("orbs.first_details", &Vec::from_iter(orbs.iter().map(|orb| orb.2))),
            ],
            spheres: buffer("orbs.spheres", 16),
            states: buffer("orbs.states", size_of::<State>() as u64),
            details: buffer("orbs.details", 8),
            changes: buffer("orbs.changes", CHANGE_BYTES),
        }
    }

    /// Adds the passes that put it at its start. They must come before the first step.
    pub fn reset(&self, graph: &mut Graph) {
        for (initial, buffer) in self.initial.iter().zip(self.lasting()) {
            let mut buffer = graph.persistent(buffer);
            graph.copy("orbs.motion.reset", initial, &mut buffer);
        }
    }

    /// The buffers that hold all that one step leaves to the next.
    pub fn lasting(&self) -> [&Persistent<u64>; 3] {
        [&self.spheres, &self.states, &self.details]
    }

    /// Adds the passes of one step.
    pub fn step(&self, graph: &mut Graph, forces: &Forces) {
        if forces.cohesion > 0.0 || forces.viscosity > 0.0 || forces.merging > 0.0 {
            self.pairs(graph, forces);
        }
        let Forces { emitters, ropes, .. } = forces;
        let slots = |it: &Emission| UVec4::new(it.pool.start, it.pool.len() as u32, it.births.start, it.births.end);
        let rope = |it: &Rope| Vec4::new(it.thickness, (TRAIL_POINTS - 1) as f32 / it.duration.max(1e-3), 0.0, 0.0);
        let bindings = Bindings::new()
            .values(self.survey.uniforms(self.survey.blend))
            .value("dt", STEP)
            .value("gravity", forces.gravity)
            .value("drag", forces.drag)
            .value("ground", forces.ground.unwrap_or(-1e30))
            .value("bounce", forces.bounce)
            .value("seed", forces.seed)
            .value("emitter_count", emitters.len() as u32)
            .value("attractor_count", ropes.len() as u32)
            .array("emitter_slots", emitters.iter().flat_map(|it| slots(it).to_array()))
            .array("emitter_places", emitters.iter().map(|it| it.position.extend(it.radius)))
            .array("emitter_throws", emitters.iter().map(|it| it.velocity.extend(it.scatter)))
            .array("emitter_lives", emitters.iter().map(|it| Vec4::new(it.lifetime, it.interval, 0.0, 0.0)))
            .array("ropes", ropes.iter().map(rope))
            .array("trails", ropes.iter().flat_map(|it| it.trail))
            .needing("spheres", 16 * u64::from(self.survey.count))
            .write("spheres", &mut self.spheres(graph))
            .write("states", &mut self.states(graph))
            .write("details", &mut self.details(graph))
            .write("changes", &mut graph.persistent(&self.changes));
        graph.compute(
            "orbs.motion.step",
            &Shader::new("orbs/motion_step.comp"),
            &[&bindings],
            Threads::Items(self.survey.count),
        );
    }

    fn pairs(&self, graph: &mut Graph, forces: &Forces) {
        let (grid, dt) = (Grid::new(&self.survey, self.reach / 2.0, true), STEP as f32);
        // With no blend, the grid leaves out the orbs that have shrunk to nothing.
        let group = Bindings::new()
            .values(self.survey.uniforms(0.0))
            .value("march_steps", 0)
            .read("spheres", self.spheres(graph));
        let group = group.needing("spheres", 16 * u64::from(self.survey.count));
        let group = grid.build(graph, "orbs.motion.grid", group);
        let pairs = Bindings::new()
            .value("cohesion", (forces.cohesion * dt).min(STIFFEST * (self.reach + self.survey.typical_radius) / dt))
            .value("viscosity", (forces.viscosity * dt).min(GREATEST_SHARE))
            .value("merging", (forces.merging * dt).min(GREATEST_SHARE))
            .read("states", self.states(graph))
            .write("changes", &mut graph.persistent(&self.changes));
        let shader = grid.variant(Shader::new("orbs/motion_pairs.comp"));
        graph.compute(
            "orbs.motion.pairs",
            &shader,
            &[&pairs, &group],
            Threads::Items(CELLS_PER_ORB * self.survey.count),
        );
    }

    /// A `vec4` for each orb, for [`Group::spheres`](super::Group::spheres).
    pub fn spheres(&self, graph: &mut Graph) -> Buffer {
        graph.persistent(&self.spheres)
    }

    /// A [`State`] for each orb.
    pub fn states(&self, graph: &mut Graph) -> Buffer {
        graph.persistent(&self.states)
    }

    /// For [`Group::details`](super::Group::details). They tell how much each orb wobbles from merging.
    pub fn details(&self, graph: &mut Graph) -> Buffer {
        graph.persistent(&self.details)
    }
}
