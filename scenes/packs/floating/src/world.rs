//! The rigid bodies and the scenery that they hit, at a whole number of fixed steps.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Quat, Vec2, Vec3};
use meniscus_frame::MeshData;
use meniscus_pack::{Liquid, Loader, Result, Solid};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape};

use crate::body::{Body, Sea};
use crate::water::{GRAVITY, Sounding};

/// The length of a step, in seconds. Ripples keep step with it.
pub const STEP: f64 = meniscus_compute::ripples::STEP;

pub struct World {
    pub bodies: Vec<Body>,
    pub steps_taken: u32,
    /// Overrides the scripts of steered bodies.
    pub orders: Option<Vec2>,
    liquids: Vec<Arc<dyn Liquid>>,
    water_density: f32,
    origin: DVec3,
    scenery: Vec<SharedShape>,
    physics: PhysicsWorld,
    handles: Vec<RigidBodyHandle>,
    /// Each body's place and turn a step ago.
    earlier: Vec<(Vec3, Quat)>,
}

impl World {
    pub fn new(bodies: Vec<Body>, water_density: f32, loader: &mut Loader) -> Result<Self> {
        let origin = bodies[0].start.round();
        let fixed: Vec<_> = loader.solids.iter().filter(|solid| !solid.is_loose).cloned().collect();
        let scenery = fixed.iter().map(|solid| obstacle(solid, origin, loader)).collect::<Result<Vec<_>>>()?;
        let mut world = Self {
            bodies,
            steps_taken: 0,
            orders: None,
            liquids: loader.liquids.clone(),
            water_density,
            origin,
            scenery: scenery.into_iter().flatten().collect(),
            physics: PhysicsWorld::new(),
            handles: Vec::new(),
            earlier: Vec::new(),
        };
        world.reset();
        Ok(world)
    }

    pub fn reset(&mut self) {
        let mut physics = PhysicsWorld::new();
        physics.gravity = GRAVITY * Vec3::NEG_Y;
        physics.integration_parameters.dt = STEP as f32;
        for shape in &self.scenery {
            physics.insert_collider(ColliderBuilder::new(shape.clone()).friction(0.3), None);
        }
        let insert = |body: &Body| {
            let rigid = RigidBodyBuilder::dynamic().translation((body.start - self.origin).as_vec3());
            physics.insert(rigid.linvel(body.settings.velocity.into()).can_sleep(false), body.collider.clone()).0
        };
        self.handles = self.bodies.iter().map(insert).collect();
        (self.physics, self.steps_taken, self.orders) = (physics, 0, None);
        self.earlier = self.poses().collect();
    }

    /// Takes one step. `wetted` is told of each body in the water, its place in the world, and its soundings.
    pub fn step(&mut self, mut wetted: impl FnMut(&Body, DVec3, &[Sounding])) {
        self.earlier = self.poses().collect();
        let time = f64::from(self.steps_taken) * STEP;
        let sea = Sea { liquids: &self.liquids, density: self.water_density, origin: self.origin, time };
        let mut soundings = Vec::new();
        for (body, &handle) in self.bodies.iter().zip(&self.handles) {
            let rigid = &mut self.physics.bodies[handle];
            let Some(normal) = body.float(rigid, sea, &mut soundings) else { continue };
            if let Some(helm) = &body.settings.helm {
                helm.ride(rigid, body.axes, normal, self.orders.unwrap_or_else(|| helm.scripted(time)));
            }
            wetted(body, self.origin + rigid.position().translation.as_dvec3(), &soundings);
        }
        self.physics.step();
        self.steps_taken += 1;
    }

    /// From each body's hull to the world, at a `share` of the way through the last step.
    pub fn placements(&self, share: f32) -> impl Iterator<Item = DAffine3> {
        self.earlier.iter().zip(self.poses()).map(move |(from, to)| {
            let place = self.origin + from.0.lerp(to.0, share).as_dvec3();
            DAffine3::from_rotation_translation(from.1.lerp(to.1, share).as_dquat().normalize(), place)
        })
    }

    pub fn liquids(&self) -> &[Arc<dyn Liquid>] {
        &self.liquids
    }

    fn poses(&self) -> impl Iterator<Item = (Vec3, Quat)> {
        self.handles
            .iter()
            .map(|&handle| self.physics.bodies[handle].position())
            .map(|it| (it.translation, it.rotation))
    }
}

/// A fixed solid's triangles about `origin`, if it has any.
fn obstacle(solid: &Solid, origin: DVec3, loader: &mut Loader) -> Result<Option<SharedShape>> {
    let placed = DAffine3::from_translation(-origin) * solid.draw.transform;
    // The cache keeps the mesh alive, so its address cannot come to mean another.
    let made: Arc<(Arc<MeshData>, _)> = loader.cached((Arc::as_ptr(&solid.data), placed), || {
        let positions = solid.data.positions.iter().map(|it| placed.transform_point3(it.as_dvec3()).as_vec3());
        Ok((solid.data.clone(), SharedShape::trimesh(positions.collect(), solid.data.triangles.clone()).ok()))
    })?;
    Ok(made.1.clone())
}
