//! Orbs in motion: the swarm that an `[orbs.motion]` table describes.

mod attractor;
mod splashes;
mod stepping;

use glam::{DVec3, Vec3, Vec4};
use meniscus_compute::orbs::Survey;
use meniscus_compute::orbs::motion::{Emission, Forces, MAX_SOURCES, STEP, Simulation};
use meniscus_frame::Bounds;
use meniscus_pack::{At, Problem, Result, each};

use self::attractor::{Attractor, Detours};
use meniscus_numbers::orbs::settings::{EmitterSettings, MAX_ORBS, MotionSettings};

/// Time for a dried orb to shrink away before its place in the pool is wanted again, in seconds.
const DRYING_TIME: f64 = 1.5;

#[derive(Clone)]
pub struct Swarm {
    pub simulation: Simulation,
    pub survey: Survey,
    settings: MotionSettings,
    origin: DVec3,
    reach: f32,
    pools: Vec<std::ops::Range<u32>>,
    attractors: Vec<Attractor>,
}

impl Swarm {
    /// `start` surveys the `spheres`, which lie about `origin`. `detail` gives any orb's by its number.
    pub fn new(
        settings: &MotionSettings,
        spheres: &[Vec4],
        start: Survey,
        origin: DVec3,
        detail: impl Fn(usize) -> [u32; 2],
    ) -> Result<Self> {
        for (key, count) in [("emitter", settings.emitter.len()), ("attractor", settings.attractor.len())] {
            if count > MAX_SOURCES {
                return Err(
                    Problem::new(format!("a group can have {MAX_SOURCES} of these. Use a second group")).at(key)
                );
            }
        }
        let mut count = spheres.len();
        let pools = each("emitter", &settings.emitter, |emitter| {
            let first = count;
            count += (emitter.rate * (emitter.lifetime + DRYING_TIME).min(emitter.stop - emitter.start)).max(0.0)
                as usize
                + 1;
            let too_many = || Problem::new(format!("this needs more than {MAX_ORBS} orbs. Lower `rate` or `lifetime`"));
            (count <= MAX_ORBS).then_some(first as u32..count as u32).ok_or_else(too_many)
        })?;
        let radius = start.typical_radius;
        let attractors = each("attractor", &settings.attractor, |it| Attractor::new(it, origin, radius.into()))?;

        let reach = settings.reach.unwrap_or(2.0 * radius);
        // At worst a rope draws all its orbs into a ball as wide as its head.
        let cell = f64::from(2.0 * radius + reach.max(2.0 * start.blend));
        let crowding = attractors.iter().map(|it| (cell / (cell + it.least_thickness)).powi(3)).fold(0.0, f64::max);
        let bounds = expected_bounds(settings, &attractors, (start.count > 0).then_some(start.bulk), origin);
        let bounds = bounds.grown(f64::from(start.blend + radius * (count as f32).cbrt()));
        let survey = Survey::expecting(count as u32, start.blend, radius, bounds, (crowding * count as f64) as u32);

        let orb = |index: usize| {
            let velocity =
                settings.velocities.get(index % settings.velocities.len().max(1)).map_or(Vec3::ZERO, |it| (*it).into());
            (spheres.get(index).copied().unwrap_or(Vec4::W * -start.blend), velocity, detail(index))
        };
        let simulation = Simulation::new(&Vec::from_iter((0..count).map(orb)), survey, reach);
        Ok(Self { simulation, survey, settings: settings.clone(), origin, reach, pools, attractors })
    }

    /// The forces of the step that begins at `time`.
    fn forces(&self, detours: &mut [Detours], time: f64) -> Forces {
        let (settings, mut forces) = (&self.settings, Forces::default());
        forces.cohesion = settings.cohesion.unwrap_or(6.0 * self.reach);
        forces.viscosity = settings.viscosity;
        forces.merging = if time >= settings.merging_from { settings.merging } else { 0.0 };
        forces.gravity = settings.gravity.into();
        forces.drag = settings.drag;
        forces.ground = settings.ground.map(|ground| (ground - self.origin.y) as f32);
        forces.bounce = settings.bounce;
        forces.seed = settings.seed;
        forces.ropes =
            self.attractors.iter().zip(detours).map(|(attractor, detours)| attractor.step(detours, time)).collect();
        for (emitter, pool) in settings.emitter.iter().zip(&self.pools) {
            let born_by = |time: f64| (emitter.rate * (time.min(emitter.stop) - emitter.start) - 1e-6).ceil() as u32;
            let mut emission = Emission::default();
            (emission.pool, emission.births) = (pool.clone(), born_by(time)..born_by(time + STEP));
            emission.interval = emitter.rate.recip() as f32;
            emission.position = (DVec3::from(emitter.position) - self.origin).as_vec3();
            (emission.radius, emission.lifetime) = (emitter.radius, emitter.lifetime as f32);
            (emission.velocity, emission.scatter) = (emitter.velocity.into(), emitter.scatter);
            forces.emitters.push(emission);
        }
        forces
    }
}

/// Where the orbs are likely to go. Only the automatic camera, shadows and mirrors depend on it.
fn expected_bounds(
    settings: &MotionSettings,
    attractors: &[Attractor],
    start: Option<Bounds>,
    origin: DVec3,
) -> Bounds {
    let (gravity, ground) =
        (Vec3::from(settings.gravity).as_dvec3(), settings.ground.map_or(f64::MIN, |it| it - origin.y));
    let flight = |emitter: &EmitterSettings| {
        let at = |time: f64| {
            let point = DVec3::from(emitter.position) - origin
                + time * (Vec3::from(emitter.velocity).as_dvec3() + 0.5 * time * gravity);
            let point = point.with_y(point.y.max(ground));
            Bounds { min: point, max: point }.grown(f64::from(emitter.scatter) * time)
        };
        (0..=16).map(|part| at(emitter.lifetime.min(3.0) * f64::from(part) / 16.0)).reduce(Bounds::union)
    };
    let parts = start
        .into_iter()
        .chain(attractors.iter().map(|it| it.bounds))
        .chain(settings.emitter.iter().filter_map(flight));
    let mut bounds = parts.reduce(Bounds::union).unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO });
    if gravity.y < 0.0 && settings.ground.is_some() {
        bounds.min.y = ground;
    }
    bounds
}
