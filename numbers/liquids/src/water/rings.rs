//! The levels of `water/rings.glsl` for one view, and their triangles.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use meniscus_geometry::positions;

use super::waves::Scale;
use crate::Uniforms;

/// `RING_REACH` and `RING_SIDE` there.
const REACH: u32 = 127;
const SIDE: u32 = 2 * REACH + 1;
/// Half the width of an endless sea, in metres.
const HORIZON: f64 = 65_536.0;
const VERTICES_PER_WAVE: f64 = 28.0;
/// In metres. Even flat, water needs triangles this small near the camera, or depth loses precision.
const FLAT_SPACING: f64 = 8.0;
/// The spacing that waves are filtered to, over the distance. It is about that of a ring's outer cells.
const GROWTH: f64 = 0.008;

pub struct Viewer {
    pub position: DVec3,
    pub forward: DVec3,
    /// Of an orthographic view, in metres.
    pub height: Option<f64>,
}

pub struct Rings {
    /// With the finest level's `ring_cell`.
    pub uniforms: Uniforms,
    pub cell: f64,
    pub levels: u32,
}

impl Rings {
    pub const VERTICES: u32 = SIDE * SIDE;
    /// How many of the indices the finest level draws, and the others.
    pub const COUNTS: [u32; 2] = [6 * (SIDE - 1).pow(2), 6 * ((SIDE - 1).pow(2) - REACH.pow(2))];

    /// For a rectangle of water, or with no `size` an endless sea.
    pub fn new(viewer: &Viewer, center: DVec3, size: Option<DVec2>, waves: Scale) -> Self {
        let (eye, over, steepness) = (viewer.position.xz(), viewer.position.y - center.y, viewer.forward.y.abs());
        let (focus, blur, growth) = match viewer.height {
            Some(height) if steepness > 0.01 => {
                (eye - over / viewer.forward.y * viewer.forward.xz(), GROWTH * height / steepness.max(0.2), 0.0)
            }
            _ => (eye, GROWTH * over.abs(), GROWTH),
        };
        let (middle, half) = size.map_or((focus, DVec2::splat(HORIZON)), |size| (center.xz(), size / 2.0));
        let apart = (focus - middle).abs();
        let wanted = if waves.swing > 0.0 { waves.shortest / VERTICES_PER_WAVE } else { FLAT_SPACING };
        let spacing = wanted.max(blur).max(GROWTH * (apart - half).max_element());
        let cell = spacing.log2().ceil().exp2() / 2.0;
        let levels = 1 + ((apart + half).max_element() / (cell * f64::from(REACH - 2))).log2().ceil() as u32;
        let within = focus.rem_euclid(DVec2::splat(cell * f64::from(levels).exp2()));
        let uniforms = Uniforms::new()
            .array("ring_extent", [middle - eye - half, middle - eye + half])
            .value("ring_focus", within)
            .value("ring_origin", focus - within - eye)
            .value("ring_cell", cell)
            .value("mesh_spacing", 0.8 * spacing)
            .value("mesh_growth", growth);
        Self { uniforms, cell, levels }
    }

    /// The ring, and then the hole that only the finest level fills.
    pub fn indices() -> Vec<u32> {
        let is_in_hole = |cell: &UVec2| cell.to_array().iter().all(|part| part.abs_diff(REACH) <= REACH / 2);
        let (hole, ring): (Vec<_>, Vec<_>) = positions(UVec2::splat(SIDE - 1)).partition(is_in_hole);
        let triangles = |cell: UVec2| [0, SIDE, SIDE + 1, 0, SIDE + 1, 1].map(|corner| cell.x + SIDE * cell.y + corner);
        ring.into_iter().chain(hole).flat_map(triangles).collect()
    }
}
