//! The rings that moving orbs leave on the water under them.

use glam::{DVec3, Vec3Swizzles};
use meniscus_compute::orbs::Survey;
use meniscus_compute::orbs::motion::{self, Simulation};
use meniscus_compute::ripples::{self, Ripples, Stirrers};
use meniscus_graph::Graph;
use meniscus_pack::clock::{Key, Step, World};
use meniscus_pack::{Loader, highest_surface};

const CELLS: u32 = 320;
/// Room round the orbs for rings to spread, in metres.
const MARGIN: f64 = 2.5;
/// The calm level is taken as the mean height at this many moments.
const LEVEL_SAMPLES: u32 = 64;

#[derive(Clone)]
pub struct Splashes {
    wake: Key<Ripples>,
    /// The middle of the square, on the calm surface.
    center: DVec3,
}

impl Splashes {
    /// Ripples for orbs about `origin`, if there is water under them and the scene has room for another wake.
    pub fn new(survey: &Survey, origin: DVec3, loader: &mut Loader, world: &mut World) -> Option<Self> {
        let center = origin + survey.bulk.center();
        let height = |moment| highest_surface(world.liquids(), center.xz(), f64::MAX, 0.37 * f64::from(moment));
        let level = (0..LEVEL_SAMPLES).map(|moment| Some(height(moment)?.height)).sum::<Option<f64>>()?;
        let wake = loader.add_wake(world, Ripples::new(survey.bulk.size().xz().max_element() + 2.0 * MARGIN, CELLS))?;
        Some(Self { wake, center: center.with_y(level / f64::from(LEVEL_SAMPLES)) })
    }

    pub fn reset(&self, graph: &mut Graph, world: &World) {
        world.get(self.wake).reset(graph);
    }

    /// Follows a step of the orbs, which take several for each step of the ripples.
    pub fn follow(&self, Step { graph, world, number, .. }: Step, orbs: &Simulation, count: u32, origin: DVec3) {
        if number.is_multiple_of((ripples::STEP / motion::STEP).round() as u32) {
            let stirrers =
                Stirrers::new(orbs.spheres(graph), orbs.states(graph), count, origin - self.center.y * DVec3::Y);
            world.get_mut(self.wake).step(graph, self.center.xz(), &stirrers);
        }
    }
}
