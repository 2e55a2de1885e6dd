//! Point and spot lights.

use glam::{DVec3, Vec3};
use meniscus_graph::Bindings;

/// A point light, or a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is.
    pub position: DVec3,
    /// What a white matt surface gives back that faces it from one metre.
    pub color: Vec3,
    /// In metres. It softens shadows.
    pub radius: f32,
    /// A spot light's unit direction, and the angles from that at which its beam starts to fade and has gone.
    pub beam: Option<(Vec3, [f32; 2])>,
}

impl Lamp {
    /// The most in one frame.
    pub const MAX: usize = 16;

    /// A point that shines every way.
    pub fn new(position: DVec3, color: Vec3) -> Self {
        Self { position, color, radius: 0.0, beam: None }
    }
}

pub(crate) fn bindings(lamps: &[Lamp], origin: DVec3) -> Bindings {
    let lamps = || lamps.iter().take(Lamp::MAX);
    let beam = |lamp: &Lamp| lamp.beam.map_or((Vec3::ZERO, [-1.0, -2.0]), |(aim, angles)| (aim, angles.map(f32::cos)));
    Bindings::new()
        .array("lamp_places", lamps().map(|lamp| (lamp.position - origin).as_vec3().extend(lamp.radius)))
        .array("lamp_colors", lamps().map(|lamp| lamp.color.extend(beam(lamp).1[1])))
        .array("lamp_aims", lamps().map(|lamp| beam(lamp).0.extend(beam(lamp).1[0])))
        .value("lamp_count", lamps().count() as u32)
}
