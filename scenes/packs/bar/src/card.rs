//! A flat rectangle with one shader.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, DVec4};
use meniscus_frame::{Bounds, Draw, Material, Mesh, Phase};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Geometry};

/// The fragment shader `source` between two corners, which are given about `origin`. It is blended, keeps its colours
/// as written, and is left out of the depth unless it is `solid`.
pub fn card(source: &'static str, solid: bool, origin: DVec3, [low, high]: [DVec2; 2], bindings: Bindings) -> Draw {
    let shader = Shader::new("bar/card.vert").then(source).flag("CUTOUT", solid);
    let mut material = Material::new(shader, bindings.value("corners", DVec4::new(low.x, low.y, high.x, high.y)));
    (material.phase, material.authored, material.two_sided) = (Phase::Transparent, true, true);
    // Cards about one origin sort as equals, and so are drawn in the order in which they were staged.
    let mesh = Mesh::custom(Geometry::new(6), Bounds { min: DVec3::ZERO, max: DVec3::ZERO });
    let mut draw = Draw::new(mesh, Arc::new(material), DAffine3::from_translation(origin));
    draw.casts_shadow = false;
    draw
}
