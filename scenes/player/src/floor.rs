//! The floor that `floor = true` fits under a scene.

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};
use meniscus_frame::{Bounds, Draw, Finish, Lit, Mesh, shapes};
use meniscus_pack::Color;

/// The floor's width over the subject's.
const EXTENT: f64 = 400.0;
/// A metre of the pattern over the subject's width.
const PATTERN_SCALE: f64 = 0.7;
/// The same for the pool of light, over the width of the subject's footprint.
const SPOTLIT_SCALE: f64 = 0.19;
/// Towards a sun that lies behind the subject, as an automatic camera sees it, and throws its caustic forwards.
pub const BACKLIGHT: DVec3 = DVec3::new(-0.11, 0.77, -0.63);

/// Thin sheets and drops of a clear body show only as the light that they bend, so they are seen against darkness.
pub fn under(subject: Bounds, is_clear_body: bool) -> Draw {
    let width = subject.size().max_element().max(1e-6);
    let (finish, color, accent, scale) = if is_clear_body {
        let footprint = subject.size().with_y(0.0).length().max(width);
        (Finish::Spotlit, [0.82, 0.82, 0.77], [0.6, 0.61, 0.59], SPOTLIT_SCALE * footprint)
    } else {
        (Finish::Tiles, [0.8, 0.8, 0.79], [0.42, 0.46, 0.5], PATTERN_SCALE * width)
    };
    let mut lit = Lit::default();
    (lit.color, lit.accent) = (Color(color).linear().extend(1.0), Color(accent).linear());
    (lit.finish, lit.finish_scale) = (finish, scale as f32);

    let center = subject.center().with_y(subject.min.y);
    let transform = DAffine3::from_scale_rotation_translation(DVec3::splat(EXTENT * width), DQuat::IDENTITY, center);
    let mut draw = Draw::new(Mesh::new("floor", &shapes::wide_plane()), Arc::new(lit.material()), transform);
    draw.casts_shadow = false;
    draw
}
