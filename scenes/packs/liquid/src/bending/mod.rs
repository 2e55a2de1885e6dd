//! Bending: the attractors that lift and shape a liquid, and the user's hand in it.

mod attractor;
mod grasp;
mod mould;

use glam::DVec3;
use meniscus_frame::Bounds;
use meniscus_graph::{Asset, Bindings, Graph};
use meniscus_pack::{Color, Interface};

pub use self::attractor::{Attractor, Detours};
use self::grasp::{Grasp, POINTS};
use crate::space::{STEP, Space};
use crate::table::{table, uploaded};

/// Each face asks them all.
pub const MAX_ATTRACTORS: usize = 16;
/// The rod's radius over the width of the liquid's bounds, and how fast liquid takes its velocity, in 1/s.
const ROD_RADIUS: f64 = 0.035;
const ROD_GRIP: f64 = 30.0;
/// In widths of the bounds a second. A pointer can jump.
const ROD_SPEED: f64 = 1.5;

/// What acts on a liquid in one step.
pub struct Forces {
    /// Those of `liquid/forces.glsl`.
    pub bindings: Bindings,
    pub is_bent: bool,
    /// The greatest of any attractor, in metres and seconds.
    pub speed: f64,
    pub pull: f64,
}

pub struct Bending {
    attractors: Vec<Attractor>,
    moulds: Asset,
    /// Where the liquid is likely to be.
    bounds: Bounds,
    /// Where the user holds the attractors that obey.
    held_at: Option<DVec3>,
    rod: Option<Rod>,
}

/// The pointer's ray, where it passes the liquid.
#[derive(Clone, Copy)]
struct Rod {
    middle: DVec3,
    direction: DVec3,
    velocity: DVec3,
    time: f64,
}

impl Bending {
    pub fn new(attractors: &[Attractor], bounds: Bounds) -> Self {
        let nodes = attractors.iter().flat_map(Attractor::moulds).flat_map(|mould| &mould.nodes).copied();
        let moulds = table("liquid.moulds", nodes);
        Self { attractors: attractors.into(), moulds, bounds, held_at: None, rod: None }
    }

    pub fn is_steered(&self) -> bool {
        self.held_at.is_some() || self.rod.is_some()
    }

    /// Those of the step that begins at `time`. Steps must come in order.
    pub fn forces(
        &self,
        graph: &mut Graph,
        gravity: DVec3,
        detours: &mut [Detours],
        time: f64,
        space: &Space,
    ) -> Forces {
        let (mut grasps, mut first_mould) = (Vec::new(), 0);
        for (attractor, detours) in self.attractors.iter().zip(detours) {
            grasps.extend(attractor.step(detours, self.held_at, time, first_mould));
            first_mould += attractor.moulds().len();
        }
        grasps.extend(self.rod.map(|rod| rod.grasp(self.bounds.size().max_element())));
        let table = uploaded(graph, "liquid.grasps", grasps.iter().flat_map(|grasp| grasp.packed(space)));
        let bindings = Bindings::new().read("grasps", table).read("moulds", &self.moulds);
        Forces {
            bindings: bindings.value("gravity", gravity / space.cell()).value("attractor_count", grasps.len() as u32),
            is_bent: !grasps.is_empty(),
            speed: grasps.iter().flat_map(|grasp| grasp.currents).map(DVec3::length).fold(0.0, f64::max),
            pull: grasps.iter().map(|grasp| grasp.pull.abs()).fold(0.0, f64::max),
        }
    }

    pub fn interact(&mut self, user: &mut dyn Interface) {
        let obeying = self.attractors.iter().find(|attractor| attractor.obeys_mouse);
        user.hint(if obeying.is_some() {
            "Hold B to bend the water with the pointer, or X to stir it"
        } else {
            "Hold X to stir the water with the pointer"
        });
        let nearest =
            |(from, direction): (DVec3, DVec3), point: DVec3| from + direction * (point - from).dot(direction).max(0.0);
        let pointing = |key| user.pointer_ray().filter(|_| user.is_held(key));
        self.held_at = obeying.zip(pointing("B")).map(|(attractor, ray)| nearest(ray, attractor.bounds().center()));
        self.rod = pointing("X").map(|ray| {
            let (middle, time) = (nearest(ray, self.bounds.center()), user.time());
            let velocity =
                self.rod.map_or(DVec3::ZERO, |last| (middle - last.middle) / (time - last.time).max(0.25 * STEP));
            Rod { middle, direction: ray.1, velocity, time }
        });
        for attractor in &self.attractors {
            let ahead = Vec::from_iter((0..40).map(|index| attractor.place(user.time() + f64::from(index) / 20.0)));
            ahead.windows(2).for_each(|ends| user.line(ends[0], ends[1], Color::WHITE));
        }
    }
}

impl Rod {
    /// `width` is that of the liquid's bounds.
    fn grasp(self, width: f64) -> Grasp {
        let velocity = self.velocity.clamp_length_max(ROD_SPEED * width);
        let along = |point: usize| 2.0 * width * (point as f64 / (POINTS - 1) as f64 - 0.5);
        Grasp {
            points: std::array::from_fn(|point| self.middle + along(point) * self.direction),
            drifts: [velocity; POINTS],
            currents: [velocity; POINTS],
            reach: ROD_RADIUS * width,
            grip: ROD_GRIP,
            ..Grasp::default()
        }
    }
}
