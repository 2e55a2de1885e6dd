//! The standard material: glTF's metallic-roughness model, with procedural finishes.

use glam::{Vec3, Vec4};
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings};

use super::draw::{LIT_STAGE, Material, Phase, VERTEX_STAGE};
use super::sampling::Sampling;
use crate::textures::texture;

/// A pattern that is worked out from the position, and needs no texture or UVs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Finish {
    #[default]
    Plain,
    Rock,
    Sand,
    Wood,
    Tiles,
    Checker,
    Stripes,
    Paper,
    Spotlit,
}

/// What the colour's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Alpha {
    /// Nothing.
    #[default]
    Opaque,
    /// Below this value there is a hole.
    Cutout(f32),
    /// Opacity.
    Blended,
}

/// The parameters of the standard material. Colours are linear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lit {
    /// The base colour and alpha.
    pub color: Vec4,
    /// What alpha means.
    pub alpha: Alpha,
    /// From 0, a mirror, to 1, matt.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// Light that it gives off.
    pub emission: Vec3,
    /// Shows the base colour as written, with no light.
    pub unlit: bool,
    /// Whether back faces are drawn too.
    pub two_sided: bool,
    /// Multiplies the base colour.
    pub color_map: Option<Asset>,
    /// Tangent-space normals, with green pointing up the image.
    pub normal_map: Option<Asset>,
    /// Green multiplies roughness and blue metallic.
    pub roughness_metallic_map: Option<Asset>,
    /// How those three maps are read.
    pub sampling: [Sampling; 3],
    /// Whether the last two are read at the mesh's [`map_uvs`](crate::MeshData::map_uvs), which it must then have.
    pub has_map_uvs: bool,
    /// Multiplies the normal map's tilt.
    pub normal_scale: f32,
    /// A procedural pattern.
    pub finish: Finish,
    /// The pattern's second colour.
    pub accent: Vec3,
    /// Magnifies the pattern.
    pub finish_scale: f32,
    /// Up to about this height above the mesh's origin, it is dark and glossy with damp.
    pub damp_below: Option<f32>,
}

impl Default for Lit {
    fn default() -> Self {
        Self {
            color: Vec4::ONE,
            alpha: Alpha::Opaque,
            roughness: 0.8,
            metallic: 0.0,
            emission: Vec3::ZERO,
            unlit: false,
            two_sided: false,
            color_map: None,
            normal_map: None,
            roughness_metallic_map: None,
            sampling: Default::default(),
            has_map_uvs: false,
            normal_scale: 1.0,
            finish: Finish::Plain,
            accent: Vec3::splat(0.05),
            finish_scale: 1.0,
            damp_below: None,
        }
    }
}

impl Lit {
    /// The material with these parameters.
    pub fn material(&self) -> Material {
        let shader = Shader::new(VERTEX_STAGE)
            .then(LIT_STAGE)
            .define("FINISH", format!("finish_{:?}", self.finish).to_lowercase())
            .flag("UNLIT", self.unlit)
            .flag("CUTOUT", matches!(self.alpha, Alpha::Cutout(_)))
            .flag("COLOR_MAP", self.color_map.is_some())
            .flag("NORMAL_MAP", self.normal_map.is_some())
            .flag("ROUGHNESS_METALLIC_MAP", self.roughness_metallic_map.is_some())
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
            .read("color_map", self.color_map.as_ref().unwrap_or(texture::white()))
            .read("normal_map", self.normal_map.as_ref().unwrap_or(texture::white()))
            .read("roughness_metallic_map", self.roughness_metallic_map.as_ref().unwrap_or(texture::white()));
        let phase = if self.alpha == Alpha::Blended { Phase::Transparent } else { Phase::Opaque };
        Material { shader, bindings, phase, two_sided: self.two_sided, authored: self.unlit, feathered: false }
    }
}
