//! The standard material's shader and uniforms.

use std::sync::Arc;

use meniscus_gpu::Shader;
use meniscus_graph::Bindings;

use super::draw::{LIT_STAGE, Material, Phase, VERTEX_STAGE};
use super::lit::{Alpha, Lit};
use super::sampling::Sampling;
use crate::textures::texture;

impl Lit {
    /// The material with these parameters.
    pub fn material(&self) -> Material {
        let shader = Shader::new(VERTEX_STAGE)
            .then(LIT_STAGE)
            .define("FINISH", format!("finish_{:?}", self.finish).to_lowercase())
            .flag("UNLIT", self.unlit)
            .flag("GLASS", self.is_glass())
            .flag("CUTOUT", matches!(self.alpha, Alpha::Cutout(_)))
            .flag("COLOR_MAP", self.color_map.is_some())
            .flag("NORMAL_MAP", self.normal_map.is_some())
            .flag("ROUGHNESS_METALLIC_MAP", self.roughness_metallic_map.is_some())
            .flag("LAND", self.strata.is_some())
            .flag("MAP_UVS", self.has_map_uvs);
        let is_plain = self.sampling == [Sampling::default(); 3];
        let shader =
            if is_plain { shader } else { shader.define("SAMPLINGS", self.sampling.map(Sampling::glsl).join(",")) };
        let bindings = Bindings::new()
            .value("color", self.color)
            .value("emission", self.emission)
            .value("roughness", self.roughness)
            .value("metallic", self.metallic)
            .value("alpha_cutoff", if let Alpha::Cutout(cutoff) = self.alpha { cutoff } else { 0.0 })
            .value("accent", self.accent)
            .value("finish_scale", self.finish_scale)
            .value("damp_below", self.damp_below.unwrap_or(-1e9))
            .value("normal_scale", self.normal_scale)
            .value("transmission", self.transmission)
            .value("ior", self.ior)
            .value("absorption", self.absorption)
            .value("is_thin", self.is_thin)
            .read("color_map", self.color_map.as_ref().unwrap_or(texture::white()))
            .read("normal_map", self.normal_map.as_ref().unwrap_or(texture::white()))
            .read("roughness_metallic_map", self.roughness_metallic_map.as_ref().unwrap_or(texture::white()));
        let bindings = self.strata.iter().fold(bindings, |bindings, strata| bindings.and(&strata.bindings()));
        let phase = if self.alpha == Alpha::Blended || self.is_glass() { Phase::Transparent } else { Phase::Opaque };
        let (two_sided, lit) = (self.two_sided, Some(Arc::new(self.clone())));
        Material { shader, bindings, phase, two_sided, authored: self.unlit, feathered: false, deferred: None, lit }
    }
}
