//! A rider on a board: balance, a fin, turning and paddling. The waves themselves drive it, by their pressure.

use glam::{Quat, Vec2, Vec3};
use meniscus_pack::Interface;
use rapier3d::prelude::RigidBody;

use crate::body::STEP;
use crate::settings::HelmSettings;

/// How fast the rider levels the board with the water, and the fin stops a slide, per second.
const BALANCE: f32 = 9.0;
const FIN: f32 = 6.0;
/// How far the board leans into a full turn, and holds its nose up, in radians.
const LEAN: f32 = 0.2;
const TRIM: f32 = 0.05;

/// The turn to the left and the paddling that the user asks for, if any.
pub fn read_keys(user: &mut dyn Interface) -> Option<Vec2> {
    user.hint("Board: left and right arrows turn, up paddles, down brakes.");
    let axis = |more, less| f32::from(user.is_held(more)) - f32::from(user.is_held(less));
    Some(Vec2::new(axis("ArrowLeft", "ArrowRight"), axis("ArrowUp", "ArrowDown"))).filter(|it| *it != Vec2::ZERO)
}

impl HelmSettings {
    pub fn scripted(&self, time: f64) -> Vec2 {
        let line = self.script.iter().rfind(|line| line[0] <= time);
        line.map_or(Vec2::ZERO, |&[_, turn, paddle]| Vec2::new(turn as f32, paddle as f32).min(Vec2::ONE))
    }

    /// One step of a board whose own axes started as `axes`, on water with this `normal`.
    pub fn ride(&self, board: &mut RigidBody, axes: Quat, normal: Vec3, orders: Vec2) {
        let (axes, dt) = (board.position().rotation * axes, STEP as f32);
        let nose = (axes * Vec3::X).reject_from_normalized(normal).normalize_or_zero();
        let right = nose.cross(normal);
        let upright = (normal - LEAN * orders.x * right - TRIM * nose).normalize();
        let spin = BALANCE * (axes * Vec3::Y).cross(upright) + orders.x * self.turn.to_radians() * normal;
        board.set_angvel(board.angvel().lerp(spin, 0.5), true);

        // A fin turns the board's speed towards its nose, and wastes little of it.
        let (ahead, aside) = (board.linvel().dot(nose), board.linvel().dot(right));
        let gripped = aside * (-FIN * dt).exp();
        let gained = (ahead * ahead + 0.7 * (aside * aside - gripped * gripped)).sqrt().copysign(ahead) - ahead;
        board.set_linvel(
            board.linvel() + (gripped - aside) * right + (gained + dt * self.thrust * orders.y) * nose,
            true,
        );
    }
}
