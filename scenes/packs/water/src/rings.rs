//! Water drawn as a kit and the ports draw it: on rings round the camera, a draw for each level.

use std::sync::{Arc, LazyLock};

use glam::{DAffine3, Vec3Swizzles};
use meniscus_frame::{Bounds, Camera, Draw, Lens, Material, Mesh};
use meniscus_graph::{Asset, Geometry};
use meniscus_numbers::water::rings::{Rings, Viewer};
use meniscus_numbers::water::waves::Scale;

use crate::outline::Outline;

/// The outline is a rectangle, or endless.
pub fn draws(outline: &Outline, bounds: Bounds, waves: Scale, camera: &Camera, material: &Material) -> Vec<Draw> {
    static INDICES: LazyLock<Asset> = LazyLock::new(|| Asset::buffer("water.indices", &Rings::indices()));
    let height = if let Lens::Orthographic(height) = camera.lens { Some(height) } else { None };
    let viewer = Viewer { position: camera.position, forward: camera.forward(), height };
    let size = (!outline.is_endless).then(|| bounds.size().xz());
    let Rings { uniforms, cell, levels } = Rings::new(&viewer, bounds.center(), size, waves);
    let draw = |level: u32| {
        let mut material = material.clone();
        material.bindings =
            material.bindings.values(uniforms.clone()).value("ring_cell", cell * f64::from(level).exp2());
        let geometry = Geometry::new(Rings::VERTICES).indexed(&*INDICES, Rings::COUNTS[usize::from(level > 0)]);
        Draw::new(Mesh::custom(geometry, bounds), Arc::new(material), DAffine3::IDENTITY)
    };
    (0..levels).map(draw).collect()
}
