//! All the bodies of a scene as content: kept at the frame's time, and stirring the ripples.

use glam::{DAffine3, DVec3, Vec2, Vec3Swizzles, Vec4};
use meniscus_compute::ripples::{Ripples, Stirrers};
use meniscus_frame::Stage;
use meniscus_graph::Graph;
use meniscus_pack::{At, Content, Interface, Loader, Problem, Result, Wake, each};

use crate::body::Body;
use crate::helm;
use crate::overlay::Overlay;
use crate::settings::Settings;
use crate::water::Sounding;
use crate::world::{STEP, World};

const MAX_BODIES: usize = 10_000;
/// A simulation always runs from its start, so later times would take too long to reach.
const MAX_TIME: f64 = 3600.0;
const MAX_STEPS_AT_ONCE: u32 = 60;
/// The size of a stirring ball, as a share of its body's.
const BALL_SHARE: f32 = 0.16;

pub struct Fleet {
    world: World,
    wake: Option<Wake>,
    overlay: Option<Overlay>,
    /// How far the frame's time is through the last step.
    share: f32,
}

/// Balls along the bodies' waterlines, in the layout of [`Stirrers`].
#[derive(Default)]
struct Balls {
    spheres: Vec<Vec4>,
    states: Vec<[Vec4; 2]>,
}

impl Fleet {
    pub fn load(Settings { body, floating, .. }: &Settings, loader: &mut Loader) -> Result<Self> {
        let mut bodies = Vec::new();
        each("body", body, |settings| {
            let first = bodies.len();
            for copy in loader.solids_named(&settings.mesh)?.chunk_by(|a, b| a.instance == b.instance) {
                if bodies.len() == MAX_BODIES {
                    return Err(Problem::new(format!("a scene can have {MAX_BODIES} bodies. Scatter fewer")).at("mesh"));
                }
                bodies.push(Body::new(settings, copy)?);
            }
            for name in &settings.carries {
                bodies[first].motions.extend(loader.solids_named(name)?.into_iter().map(|solid| solid.motion));
            }
            Ok(())
        })?;
        let ripples = (floating.wakes && !loader.liquids.is_empty())
            .then(|| Ripples::new(floating.wake_width, floating.wake_cells));
        Ok(Self {
            world: World::new(bodies, floating.water_density, loader)?,
            wake: ripples.and_then(|ripples| loader.wakes.add(ripples)),
            overlay: floating.overlay.then(Overlay::new),
            share: 1.0,
        })
    }

    /// Where the wakes are wanted: at a steered body, or else in the middle of them all.
    fn focus(&self) -> DVec3 {
        let places = || self.world.placements(1.0).map(|placement| placement.translation);
        let steered = self.world.bodies.iter().zip(places()).find(|(body, _)| body.settings.helm.is_some());
        steered.map_or_else(|| places().sum::<DVec3>() / self.world.bodies.len() as f64, |(_, place)| place)
    }

    fn step(&mut self, graph: &mut Graph) {
        let Some(wake) = &self.wake else { return self.world.step(|_, _, _| {}) };
        let (focus, mut balls) = (self.focus().with_y(0.0), Balls::default());
        self.world.step(|body, place, soundings| balls.add(body, place - focus, soundings));

        // Sizes that change seldom let frames keep their memory.
        let room = balls.spheres.len().next_power_of_two().max(1024) as u64;
        let (mut spheres, mut states) =
            (graph.buffer("floating.balls", 16 * room), graph.buffer("floating.slips", 32 * room));
        balls.spheres.push(Vec4::ZERO);
        balls.states.push([Vec4::ZERO; 2]);
        let count = balls.spheres.len().min(room as usize);
        graph.upload("ripples.upload", &mut spheres, &balls.spheres[..count]);
        graph.upload("ripples.upload", &mut states, &balls.states[..count]);
        wake.ripples().step(graph, focus.xz(), &Stirrers::new(spheres, states, count as u32, focus));
    }
}

impl Balls {
    /// One ball where each edge that runs down into the water meets it.
    fn add(&mut self, body: &Body, place: DVec3, soundings: &[Sounding]) {
        for &[a, b, c] in &body.hull.mesh.triangles {
            let [a, b, c] = [a, b, c].map(|vertex| &soundings[vertex as usize]);
            for (dry, wet) in
                [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from.depth <= 0.0 && to.depth > 0.0)
            {
                let crossing = wet.surfacing(*dry);
                self.spheres.push((place.as_vec3() + crossing.offset).with_y(0.0).extend(BALL_SHARE * body.size));
                self.states.push([crossing.slip.extend(0.0), Vec4::ZERO]);
            }
        }
    }
}

impl Content for Fleet {
    fn catch_up(&mut self, graph: &mut Graph, time: f64) -> Result<bool> {
        if time > MAX_TIME {
            return Err(Problem::new(format!("bodies can be shown up to {MAX_TIME} s. Choose an earlier time")));
        }
        // The allowance keeps a frame's time on its own step in spite of rounding.
        let wanted = (time / STEP - 1e-6).ceil() as u32;
        if wanted < self.world.steps_taken {
            self.world.reset();
            self.wake.iter().for_each(|wake| wake.ripples().reset(graph));
        }
        (self.world.steps_taken..wanted).take(MAX_STEPS_AT_ONCE as usize).for_each(|_| self.step(graph));

        self.share = (time / STEP + 1.0 - f64::from(wanted)).clamp(0.0, 1.0) as f32;
        for (body, placement) in self.world.bodies.iter().zip(self.world.placements(self.share)) {
            body.motions.iter().for_each(|motion| motion.set(placement * DAffine3::from_translation(-body.start)));
        }
        Ok(self.world.steps_taken == wanted)
    }

    fn interact(&mut self, user: &mut dyn Interface) {
        if self.world.bodies.iter().any(|body| body.settings.helm.is_some()) {
            // Once the user has taken the helm, the script does not take it back.
            self.world.orders = helm::read_keys(user).or(self.world.orders.map(|_| Vec2::ZERO));
        }
    }

    fn stage(&mut self, _: &mut Graph, stage: &mut Stage) -> Result<()> {
        if let Some(overlay) = &self.overlay {
            overlay.stage(&self.world, self.share, stage);
        }
        Ok(())
    }
}
