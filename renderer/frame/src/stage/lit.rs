//! The standard material: glTF's metallic-roughness model, with procedural finishes.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use meniscus_graph::Asset;

use super::sampling::Sampling;
use super::strata::Strata;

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
    Oak,
    Stone,
    Spiral,
    Mist,
    Steel,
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
    /// The share of it that is glass, which the base colour tints once. Glass has no alpha.
    pub transmission: f32,
    /// The glass's index of refraction.
    pub ior: f32,
    /// How fast the glass absorbs red, green and blue, per metre.
    pub absorption: Vec3,
    /// Whether the glass is a wall with no inside, which bends no light. Otherwise its mesh must be closed.
    pub is_thin: bool,
    /// Colours it as a land, in place of a finish.
    #[doc(hidden)]
    pub strata: Option<Arc<Strata>>,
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
            transmission: 0.0,
            ior: 1.5,
            absorption: Vec3::ZERO,
            is_thin: false,
            strata: None,
        }
    }
}

impl Lit {
    pub(crate) fn is_glass(&self) -> bool {
        self.transmission > 0.0 && !self.unlit
    }
}
