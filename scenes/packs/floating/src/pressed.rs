//! A body in a simulated liquid, which tells it the pressure of the step before.

use glam::{DVec3, Vec3};
use meniscus_pack::Push;
use meniscus_pack::clock::World;
use rapier3d::prelude::RigidBody;

use crate::body::{Body, STEP};
use crate::water::GRAVITY;

/// The liquid that moves with a body is less than twice this times its wet area to the power of 1.5.
const ADDED_VOLUME: f32 = 0.2;
/// A late force feeds a bobbing body energy. It takes that back as drag at this share of `sqrt(g * size)`.
const STEADYING: f32 = 0.25;
/// How far from its centre that drag acts, as a share of its size.
const LEVERAGE: f32 = 0.5;

/// The force and the torque that a body last felt.
pub type Felt = [Vec3; 2];

/// The pushes of all simulated liquids on a body, with the torque about its centre of mass.
pub fn push_on(body: &Body, world: &World) -> Push {
    let pushes = world.all::<meniscus_pack::Pushes>().flat_map(|pushes| pushes.each());
    pushes.filter(|(instance, ..)| *instance == body.instances[0]).fold(
        Push::default(),
        |sum, (instance, pivot, it)| {
            let arm: DVec3 = world.placement(instance).unwrap_or_default().transform_vector3(pivot - body.start);
            Push {
                force: sum.force + it.force,
                area: sum.area + it.area,
                torque: sum.torque + it.torque + arm.as_vec3().cross(it.force),
                resistance: sum.resistance + it.resistance,
                flow: sum.flow + it.flow,
                density: sum.density.max(it.density),
            }
        },
    )
}

impl Body {
    /// The pressure answers the body's last acceleration, and for a light body it would answer too hard. So the body
    /// takes up a change in it only as fast as it and the liquid that it carries could. No impulse is lost.
    pub fn press(&self, rigid: &mut RigidBody, push: Push, felt: &mut Felt) {
        if push.area == 0.0 && *felt == Felt::default() {
            return;
        }
        let steadying = STEADYING * push.density * push.area * (GRAVITY * self.size).sqrt();
        let drag = self.settings.drag * steadying + push.resistance;
        let slip = rigid.linvel() - push.flow / push.area.max(f32::MIN_POSITIVE);
        let now = [push.force - drag * slip, push.torque - drag * (LEVERAGE * self.size).powi(2) * rigid.angvel()];
        let carried = push.density * ADDED_VOLUME * push.area.powf(1.5) + 2.0 * STEP as f32 * drag;
        *felt = [0, 1].map(|part| felt[part].lerp(now[part], rigid.mass() / (rigid.mass() + carried)));
        rigid.add_force(felt[0], true);
        rigid.apply_torque_impulse(STEP as f32 * felt[1], true);
    }
}
