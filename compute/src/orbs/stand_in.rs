//! The conventional stand-in for orbs: a refracting sphere mesh for each, with no blending.

use std::sync::Arc;

use glam::DAffine3;
use meniscus_frame::{Draw, Material, Mesh, Phase};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Geometry};

use super::Group;

/// `RINGS` times `SECTORS` quads of `orbs/stand_in.vert`.
const VERTICES_PER_ORB: u32 = 6 * 8 * 16;

impl Group {
    /// The most orbs that [`Self::stand_in`] draws.
    pub const MAX_STAND_INS: u32 = 200_000;

    /// One draw of all the orbs as meshes, to compare the traced kernels with.
    pub fn stand_in(&self) -> Draw {
        let bindings = Bindings::new()
            .read("spheres", self.spheres.clone())
            .needing("spheres", 16 * u64::from(self.drawn()))
            .value("color", self.look.color)
            .value("tint_depth", self.look.tint_depth)
            .value("refractive_index", self.look.refractive_index);
        let mut material = Material::new(Shader::new("orbs/stand_in.vert").then("orbs/stand_in.frag"), bindings);
        material.phase = Phase::Refractive;
        let geometry = Geometry::new(VERTICES_PER_ORB * self.drawn().min(Self::MAX_STAND_INS));
        let mesh = Mesh::custom(geometry, self.survey.bounds);
        let mut draw = Draw::new(mesh, Arc::new(material), DAffine3::from_translation(self.origin));
        draw.name = "orbs.shade.meshes".into();
        draw
    }
}
