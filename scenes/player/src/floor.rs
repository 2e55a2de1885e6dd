//! The floor that `floor = true` fits under a scene.

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};
use meniscus_frame::{Bounds, Draw, Finish, Lit, Mesh, shapes};
use meniscus_pack::Color;

/// The floor's width over the subject's.
const EXTENT: f64 = 400.0;
/// A metre of the pattern over the subject's width.
const PATTERN_SCALE: f64 = 0.7;

pub fn under(subject: Bounds) -> Draw {
    let width = subject.size().max_element().max(1e-6);
    let mut lit = Lit::default();
    lit.color = Color([0.8, 0.8, 0.79]).linear().extend(1.0);
    lit.accent = Color([0.42, 0.46, 0.5]).linear();
    lit.finish = Finish::Tiles;
    lit.finish_scale = (PATTERN_SCALE * width) as f32;

    let center = subject.center().with_y(subject.min.y);
    let transform = DAffine3::from_scale_rotation_translation(DVec3::splat(EXTENT * width), DQuat::IDENTITY, center);
    let mut draw = Draw::new(Mesh::new("floor", &shapes::plane()), Arc::new(lit.material()), transform);
    draw.casts_shadow = false;
    draw
}
