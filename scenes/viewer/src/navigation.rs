//! Orbiting, panning, zooming and flying.

use std::f64::consts::FRAC_PI_2;

use egui::{Key, PointerButton, Response};
use glam::{DQuat, DVec2, DVec3};
use meniscus_frame::{Bounds, Camera, Lens};

/// The turn for a drag over the picture's whole height, in radians.
const TURN: f64 = 3.0;
/// For each point that the wheel scrolls.
const ZOOM: f64 = 0.003;
/// In distances to the subject each second.
const FLYING_SPEED: f64 = 0.7;
const FLIGHT_KEYS: [(Key, DVec3); 6] = [
    (Key::W, DVec3::NEG_Z),
    (Key::S, DVec3::Z),
    (Key::A, DVec3::NEG_X),
    (Key::D, DVec3::X),
    (Key::Q, DVec3::NEG_Y),
    (Key::E, DVec3::Y),
];

#[derive(Default)]
pub struct Navigation {
    /// The user's own camera, once they have moved it.
    pub camera: Option<Camera>,
}

impl Navigation {
    /// Applies the frame's input over the picture to the camera that it has, and returns the one to use.
    pub fn steer(&mut self, picture: &Response, takes_drags: bool, before: Camera) -> Camera {
        let mut camera = before;
        let drag =
            DVec2::new(picture.drag_delta().x.into(), picture.drag_delta().y.into()) / f64::from(picture.rect.height());
        let (input, is_typing) = (picture.ctx.input(Clone::clone), picture.ctx.egui_wants_keyboard_input());

        if drag == DVec2::ZERO || !takes_drags {
        } else if picture.dragged_by(PointerButton::Middle) || input.modifiers.shift {
            pan(&mut camera, drag);
        } else if picture.dragged_by(PointerButton::Secondary) {
            turn(&mut camera, drag / 2.0);
        } else {
            turn(&mut camera, drag);
            camera.position = before.target() - camera.focus * camera.forward();
        }
        if picture.hovered() && input.smooth_scroll_delta.y != 0.0 {
            zoom(&mut camera, (-ZOOM * f64::from(input.smooth_scroll_delta.y)).exp());
        }
        if !is_typing && !input.modifiers.command {
            let heading: DVec3 = FLIGHT_KEYS.iter().filter(|(key, _)| input.key_down(*key)).map(|(_, way)| way).sum();
            let speed = FLYING_SPEED * camera.focus * if input.modifiers.shift { 4.0 } else { 1.0 };
            camera.position += speed
                * f64::from(input.stable_dt.min(0.1))
                * (camera.rotation * heading.with_y(0.0) + heading.y * DVec3::Y);
        }
        if camera != before {
            self.camera = Some(camera);
        }
        camera
    }

    /// Goes to where a box fills the view, seen from the same side.
    pub fn frame(&mut self, mut camera: Camera, subject: Bounds) -> Camera {
        let width = subject.size().length().max(1e-3);
        camera.focus = match &mut camera.lens {
            Lens::Perspective(fov) => 0.3 * width / (*fov / 2.0).tan() + 0.5 * subject.size().min_element(),
            Lens::Orthographic(height) => std::mem::replace(height, width).max(width),
            _ => width,
        };
        camera.position = subject.center() - camera.focus * camera.forward();
        *self.camera.insert(camera)
    }
}

fn turn(camera: &mut Camera, drag: DVec2) {
    let pitch = camera.forward().y.clamp(-1.0, 1.0).asin();
    let tilt = (pitch - TURN * drag.y).clamp(1e-3 - FRAC_PI_2, FRAC_PI_2 - 1e-3) - pitch;
    camera.rotation =
        (DQuat::from_rotation_y(-TURN * drag.x) * camera.rotation * DQuat::from_rotation_x(tilt)).normalize();
}

/// Keeps the subject under the pointer.
fn pan(camera: &mut Camera, drag: DVec2) {
    let (origin, direction) = camera.ray(0.5 - drag, 1.0);
    camera.position += origin + camera.focus * direction - camera.target();
}

fn zoom(camera: &mut Camera, factor: f64) {
    if let Lens::Orthographic(height) = &mut camera.lens {
        *height = (*height * factor).clamp(1e-6, 1e6);
        return;
    }
    let (target, focus) = (camera.target(), (camera.focus * factor).clamp(2.0 * camera.near, 1e6));
    (camera.position, camera.focus) = (target - focus * camera.forward(), focus);
}
