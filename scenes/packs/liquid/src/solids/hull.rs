//! The patches of a body's surface at which the liquid's pressure is read.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec4};
use meniscus_frame::Bounds;

use super::keep_parts;
use crate::figure::Triangle;

/// A body is about this many patches across, unless those would be smaller than cells.
const PATCHES_ACROSS: f64 = 20.0;

/// A `Patch` of `liquid/press.comp`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    middle: Vec4,
    area: Vec4,
}

/// Merges the parts of triangles that are near each other and face alike. The areas are summed as vectors, so an even
/// pressure pushes a closed body nowhere. All is in cells about the pivot, within `radius` of it.
pub fn patches(triangles: &[Triangle], radius: f64) -> Vec<Patch> {
    let (width, mut parts) = ((2.0 * radius / PATCHES_ACROSS).max(1.0), Vec::new());
    let all = Bounds { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };
    let mut merged: BTreeMap<_, (DVec3, DVec3, f64)> = BTreeMap::new();
    for triangle in triangles {
        keep_parts(*triangle, width, all, &mut parts);
        for [a, b, c] in parts.drain(..) {
            let (middle, area) = ((a + b + c) / 3.0, (b - a).cross(c - a) / 2.0);
            let axis = area.abs().max_position();
            let sums =
                merged.entry(((middle / width).floor().as_ivec3().to_array(), axis, area[axis] > 0.0)).or_default();
            *sums = (sums.0 + area.length() * middle, sums.1 + area, sums.2 + area.length());
        }
    }
    let patch = |(moment, area, size): (DVec3, DVec3, f64)| Patch {
        middle: (moment / size).extend(0.0).as_vec4(),
        area: area.extend(0.0).as_vec4(),
    };
    merged.into_values().filter(|sums| sums.1.length() > 1e-9).map(patch).collect()
}
