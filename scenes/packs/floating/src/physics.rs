//! rapier's world: the rigid bodies, and the scenery that they hit.

use std::sync::{Arc, OnceLock};

use glam::{DAffine3, DVec3, Quat, Vec3};
use meniscus_frame::{Bounds, MeshData};
use meniscus_pack::clock::{State, decode, encode};
use meniscus_pack::{Loader, Result};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle, SharedShape};
use rayon::prelude::*;

use crate::body::{Body, STEP};
use crate::pressed::Felt;
use crate::water::GRAVITY;

/// About what rapier keeps for each collider, with its body and its contacts.
const BYTES_PER_COLLIDER: u64 = 2048;
/// How thick a tank's walls are, as a share of its size.
const WALL: f64 = 0.05;
/// Farther than a line stretches in any current, in metres.
const MOORING: f64 = 40.0;

/// All that one step leaves to the next.
pub struct Physics {
    /// Of rapier's space, which is single precision.
    pub origin: DVec3,
    /// Once the user has taken the helm, the script does not take it back.
    pub is_steered_by_hand: bool,
    /// What simulated liquids have done to each body.
    pub felt: Vec<Felt>,
    rapier: PhysicsWorld,
    handles: Arc<[RigidBodyHandle]>,
    /// Each body's place and turn a step ago.
    earlier: Vec<(Vec3, Quat)>,
}

impl Physics {
    pub fn new(bodies: &[Body], loader: &mut Loader) -> Result<Self> {
        let (origin, mut rapier) = (bodies[0].start.round(), PhysicsWorld::new());
        rapier.gravity = GRAVITY * Vec3::NEG_Y;
        rapier.integration_parameters.dt = STEP as f32;
        for shape in loader.hasty(("obstacles", origin), |loader| obstacles(origin, range(bodies), loader))? {
            rapier.insert_collider(ColliderBuilder::new(shape).friction(0.3), None);
        }
        for wall in loader.tanks.iter().flat_map(|tank| walls(*tank, origin)) {
            rapier.insert_collider(wall.friction(0.1), None);
        }
        let insert = |body: &Body| {
            let rigid = RigidBodyBuilder::dynamic().translation((body.start - origin).as_vec3());
            rapier.insert(rigid.linvel(body.settings.velocity.into()).can_sleep(false), body.collider.clone()).0
        };
        let handles = bodies.iter().map(insert).collect();
        let mut physics = Self {
            origin,
            is_steered_by_hand: false,
            felt: vec![Felt::default(); bodies.len()],
            rapier,
            handles,
            earlier: Vec::new(),
        };
        physics.earlier = physics.poses().collect();
        Ok(physics)
    }

    /// Takes one step, after `push` has been given each body with its number.
    pub fn step(&mut self, mut push: impl FnMut(usize, &mut RigidBody, &mut Felt)) {
        self.earlier = self.poses().collect();
        self.handles
            .iter()
            .enumerate()
            .for_each(|(number, &handle)| push(number, &mut self.rapier.bodies[handle], &mut self.felt[number]));
        self.rapier.step();
    }

    /// From each body's hull to the world, at a `share` of the way through the last step.
    pub fn placements(&self, share: f32) -> impl Iterator<Item = DAffine3> {
        self.earlier.iter().zip(self.poses()).map(move |(from, to)| {
            let place = self.origin + from.0.lerp(to.0, share).as_dvec3();
            DAffine3::from_rotation_translation(from.1.lerp(to.1, share).as_dquat().normalize(), place)
        })
    }

    fn poses(&self) -> impl Iterator<Item = (Vec3, Quat)> {
        self.handles.iter().map(|&handle| self.rapier.bodies[handle].position()).map(|it| (it.translation, it.rotation))
    }
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        // The rest of rapier's world is room to work in.
        let from = &self.rapier;
        let rapier = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            ..PhysicsWorld::new()
        };
        Self { rapier, handles: self.handles.clone(), earlier: self.earlier.clone(), felt: self.felt.clone(), ..*self }
    }
}

impl State for Physics {
    fn bytes(&self) -> u64 {
        BYTES_PER_COLLIDER * self.rapier.colliders.len() as u64
    }

    fn save(&self) -> Option<Vec<u8>> {
        encode(&(&self.rapier, &self.earlier, &self.felt))
    }

    fn restore(&mut self, saved: &[u8]) -> Option<()> {
        decode(saved).map(|saved| (self.rapier, self.earlier, self.felt) = saved)
    }
}

/// The floor and the four sides of a tank, about `origin`. It has no lid, so that bodies can be dropped in.
fn walls(tank: Bounds, origin: DVec3) -> [ColliderBuilder; 5] {
    let thickness = WALL * tank.size().max_element();
    [DVec3::NEG_Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|way| {
        let half = DVec3::select(way.cmpeq(DVec3::ZERO), tank.size(), DVec3::splat(thickness)) / 2.0;
        let middle = tank.center() - origin + way * (tank.size() + thickness) / 2.0;
        ColliderBuilder::cuboid(half.x as f32, half.y as f32, half.z as f32).translation(middle.as_vec3())
    })
}

/// Where the bodies can get to, if they are all moored.
fn range(bodies: &[Body]) -> Option<Bounds> {
    let starts =
        Bounds::around(bodies.iter().map(|body| body.start)).filter(|_| bodies.iter().all(|it| it.settings.moored))?;
    let longest = bodies.iter().map(|body| body.collider.compute_aabb().extents().length()).fold(0.0, f32::max);
    let Bounds { min, max } = starts.grown(MOORING + 2.0 * f64::from(longest));
    Some(Bounds { min: min.with_y(f64::MIN), max })
}

/// The triangles about `origin` of the fixed solids, or of those in a `range`.
fn obstacles(origin: DVec3, range: Option<Bounds>, loader: &mut Loader) -> Result<Vec<SharedShape>> {
    let fixed = loader.solids.iter().filter(|solid| !solid.is_loose && !solid.is_foliage);
    let fixed = fixed.filter(|solid| range.is_none_or(|range| range.overlaps(solid.draw.bounds())));
    let fixed =
        Vec::from_iter(fixed.map(|it| (it.data.clone(), DAffine3::from_translation(-origin) * it.draw.transform)));
    let kept = fixed.iter().map(|(data, placed)| loader.derived(data, placed, || Ok(OnceLock::new())));
    let kept = kept.collect::<Result<Vec<_>>>()?;
    let shape = |(data, placed): &(Arc<MeshData>, DAffine3)| {
        let positions = data.positions.iter().map(|it| placed.transform_point3(it.as_dvec3()).as_vec3());
        SharedShape::trimesh(positions.collect(), data.triangles.clone()).ok()
    };
    Ok(fixed.par_iter().zip(&kept).filter_map(|(solid, kept)| kept.get_or_init(|| shape(solid)).clone()).collect())
}
