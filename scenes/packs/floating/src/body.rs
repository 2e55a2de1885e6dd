//! One rigid body: its make-up, and the water's push on it in one step.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Quat, Vec3, Vec3Swizzles};
use meniscus_pack::{At, Liquid, Problem, Result, Solid, SurfacePoint, Wash, highest_surface};
use rapier3d::prelude::{Collider, ColliderBuilder, MassProperties, RigidBody};

use crate::hull::{Hull, volume};
use crate::settings::BodySettings;
use crate::water::{GRAVITY, Immersion, Sounding};

/// The length of a step, in seconds. Ripples keep step with it.
pub const STEP: f64 = meniscus_compute::ripples::STEP;
/// The water that moves with a body, as a share of what it displaces.
const ADDED_MASS: f32 = 0.4;
/// Waves and currents die away over this depth, in metres.
const STIRRED_DEPTH: f32 = 3.0;
/// The angular frequency of a mooring's spring, in radians a second.
const MOORING: f32 = 0.7;
/// How fast an engine and a rudder mend a speed and a heading, per second.
const STEERING: f32 = 1.5;
/// How fast a planing hull stops going into the water or out of it, per second.
const PLANING_GRIP: f32 = 18.0;

#[derive(Clone)]
pub struct Body {
    pub settings: BodySettings,
    /// Where its centre of mass starts.
    pub start: DVec3,
    /// Its own axes at the start.
    pub axes: Quat,
    /// About its centre of mass.
    pub hull: Hull,
    /// The edge of a cube of its hull's volume.
    pub size: f32,
    pub collider: Collider,
    /// Those of the solids that move with it, its own first.
    pub instances: Vec<usize>,
}

/// The water round the bodies at one moment.
#[derive(Clone, Copy)]
pub struct Sea<'a> {
    pub liquids: &'a [Arc<dyn Liquid>],
    pub wash: Option<&'a Wash>,
    pub density: f32,
    /// Of rapier's space, which is single precision.
    pub origin: DVec3,
    pub time: f64,
}

impl Sea<'_> {
    pub fn over(&self, point: Vec3) -> Option<SurfacePoint> {
        let point = self.origin + point.as_dvec3();
        let mut surface = highest_surface(self.liquids, point.xz(), point.y, self.time)?;
        if let Some(wash) = self.wash.map(|wash| wash.at(point.xz())) {
            surface.height += wash.x;
            surface.normal = (surface.normal - surface.normal.y * DVec3::new(wash.y, 0.0, wash.z)).normalize();
        }
        Some(surface)
    }

    /// The acceleration of the water at a point. The pressure that causes it pushes a body there just as hard.
    fn acceleration(&self, point: Vec3, now: &SurfacePoint) -> Vec3 {
        let later = Self { time: self.time + STEP, ..*self }.over(point + (STEP * now.flow).as_vec3());
        later.map_or(Vec3::ZERO, |later| ((later.flow - now.flow) / STEP).as_vec3().clamp_length_max(0.7 * GRAVITY))
    }
}

impl Body {
    pub fn new(settings: &BodySettings, solids: &[Solid]) -> Result<Self> {
        let placed = solids[0].draw.transform;
        let [x, y] = [placed.x_axis, placed.y_axis].map(|axis| axis.normalize_or_zero().as_vec3());
        let up = Quat::from_rotation_arc(Vec3::Y, y.normalize_or(Vec3::Y));
        let axes = up * Quat::from_rotation_y(-(up.inverse() * x).xz().to_angle());
        let middle = solids[0].draw.bounds().center();
        let mut hull = Hull::new(solids, DAffine3::from_translation(-middle), axes, settings.open).at("mesh")?;

        let mut mass =
            MassProperties::from_trimesh(settings.density, &hull.material.positions, &hull.material.triangles);
        mass.set_mass(settings.mass.unwrap_or(mass.mass()), true);
        let down = axes * Vec3::NEG_Y;
        let to_bottom = hull.mesh.positions.iter().map(|it| (*it - mass.local_com).dot(down)).fold(0.0, f32::max);
        let center = std::mem::take(&mut mass.local_com) + settings.ballast * to_bottom * down;
        hull.mesh.positions.iter_mut().for_each(|position| *position -= center);

        let shape = ColliderBuilder::convex_hull(&hull.mesh.positions);
        let shape = shape.ok_or_else(|| Problem::new("this mesh is too thin to be a body. Thicken it").at("mesh"))?;
        Ok(Self {
            settings: settings.clone(),
            start: middle + center.as_dvec3(),
            axes,
            size: (hull.fullness * volume(&hull.mesh)).cbrt(),
            hull,
            collider: shape.mass_properties(mass).friction(0.3).build(),
            instances: vec![solids[0].instance],
        })
    }

    /// One step of an engine and a rudder, which make for where its first velocity would have taken it.
    pub fn cruise(&self, rigid: &mut RigidBody, sea: Sea) {
        let (share, velocity) = (STEERING * STEP as f32, Vec3::from(self.settings.velocity));
        let astray =
            (self.start - sea.origin + sea.time * velocity.as_dvec3()).as_vec3() - rigid.position().translation;
        let mending = (STEERING * astray.with_y(0.0)).clamp_length_max(0.5 * velocity.length());
        let wanted = (velocity + mending).with_y(rigid.linvel().y);
        let mut velocity = rigid.linvel().lerp(wanted, share);
        // A hull that planes is held to the surface by the water that rushes under it.
        if let Some(water) = sea.over(rigid.position().translation) {
            let (slip, normal) = (velocity - water.flow.as_vec3(), water.normal.as_vec3());
            let planing = self.planing(slip.length());
            velocity.y -= planing * PLANING_GRIP * STEP as f32 * slip.dot(normal) * normal.y;
        }
        rigid.set_linvel(velocity, true);
        let [first, now] = [self.axes, rigid.position().rotation * self.axes].map(|axes| (axes * Vec3::X).xz());
        let turning = STEERING / 3.0 * first.perp_dot(now).atan2(first.dot(now));
        rigid.set_angvel(rigid.angvel().lerp(rigid.angvel().with_y(turning), share), true);
    }

    /// Sounds the water at each vertex, into `soundings`, and gives the body one step's push. Returns the water's
    /// normal at the body, if that is wet.
    pub fn float(&self, rigid: &mut RigidBody, sea: Sea, soundings: &mut Vec<Sounding>) -> Option<Vec3> {
        rigid.reset_forces(false);
        let (center, rotation) = (rigid.position().translation, rigid.position().rotation);
        let level = |surface: &SurfacePoint| (surface.height - sea.origin.y) as f32;
        let here = sea.over(center);
        let stirred = here.map_or(1.0, |it| (-(level(&it) - center.y - self.size).max(0.0) / STIRRED_DEPTH).exp());
        soundings.clear();
        soundings.extend(self.hull.mesh.positions.iter().map(|position| {
            let offset = rotation * *position;
            // A corner that has run over the bank is still at the level of the water that the body is in.
            let surface = sea.over(center + offset).or(here);
            let flow = surface.map_or(Vec3::ZERO, |it| stirred * it.flow.as_vec3());
            let depth = surface.map_or(-self.size, |it| level(&it) - center.y - offset.y);
            Sounding { offset, depth, slip: rigid.linvel() + rigid.angvel().cross(offset) - flow }
        }));
        let at = |vertex: u32| soundings[vertex as usize];
        let triangles = self.hull.mesh.triangles.iter().map(|&[a, b, c]| [at(a), at(b), at(c)]);
        let wet = Immersion::of(triangles, self.size);
        if wet.volume <= 0.0 {
            return None;
        }

        let (mass, dt, density) = (rigid.mass(), STEP as f32, sea.density * self.hull.fullness);
        let (weight, added) = (mass * GRAVITY * Vec3::NEG_Y, ADDED_MASS * density * wet.volume);
        let carried = here.map_or(Vec3::ZERO, |now| stirred * sea.acceleration(center, &now));
        let lift = density * (carried + GRAVITY * Vec3::Y);
        let resistance = sea.density * self.settings.drag;
        let mut force = wet.volume * lift + added * carried + resistance * wet.drag;
        if self.settings.moored {
            force -= (mass + added) * MOORING.powi(2) * (center - (self.start - sea.origin).as_vec3()).with_y(0.0);
        }
        let torque = wet.moment.cross(lift) + resistance * wet.drag_torque;

        // A linearised implicit step. It slows how the body answers, and leaves where it settles as it is.
        let stiffening = dt * resistance * wet.damping + dt * dt * density * wet.stiffness.max(0.0);
        let share = |leverage: f32| mass / (mass + added + leverage * stiffening);
        let with_water = carried * share(1.0) * stiffening;
        // As a force it cancels the weight in each of the solver's substeps, and an impulse would not.
        rigid.add_force(share(1.0) * (force + weight) + with_water - weight, true);
        rigid.apply_torque_impulse(dt * share(3.0) * torque, true);
        Some(here.map_or(Vec3::Y, |it| it.normal.as_vec3()))
    }

    /// A speed through the water, over `sqrt(g * size)`.
    pub fn froude_number(&self, speed: f32) -> f32 {
        speed / (GRAVITY * self.size).sqrt()
    }

    /// How fully it planes at such a speed: not at all up to a Froude number of 1, and wholly from 2.
    pub fn planing(&self, speed: f32) -> f32 {
        (self.froude_number(speed) - 1.0).clamp(0.0, 1.0)
    }
}
