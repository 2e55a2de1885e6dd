//! A mesh in its place in the scene.

use std::sync::Arc;

use glam::DVec3;
use meniscus_frame::{Draw, MeshData};

use crate::cells::PlacementCell;

/// One mesh with one material, placed in the world. A model file gives one for each primitive.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solid {
    /// Its `[[mesh]]` table's name, then those of its model's nodes from the root down.
    pub names: Vec<String>,
    /// Shared by the solids of one copy of one `[[mesh]]`, which move together.
    pub instance: usize,
    /// The custom properties of its model node.
    pub properties: serde_json::Value,
    /// Its triangles, before the draw's transform.
    pub data: Arc<MeshData>,
    /// How to draw it.
    pub draw: Draw,
    /// How far it has moved since it was placed.
    #[deprecated = "use `World::placement` and `World::place`"]
    pub motion: PlacementCell,
    /// Whether a pack will move it.
    pub is_loose: bool,
    /// Whether it is an open vessel, which liquids keep out of.
    pub is_vessel: bool,
}

impl Solid {
    /// Its draw, where it now is.
    #[deprecated = "use `World::placement`"]
    #[allow(deprecated)]
    pub fn moved(&self) -> Draw {
        let mut draw = self.draw.clone();
        draw.transform = self.motion.get() * draw.transform;
        draw
    }

    /// Its triangles as it was placed, counter-clockwise from outside.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let transform = self.draw.transform;
        let flips = transform.matrix3.determinant() < 0.0;
        self.data.corners().map(move |[a, b, c]| {
            if flips { [a, c, b] } else { [a, b, c] }.map(|corner| transform.transform_point3(corner.as_dvec3()))
        })
    }
}
