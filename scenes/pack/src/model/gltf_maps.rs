//! Which image each of a glTF material's maps shows, where on the mesh, and how it is filtered.

use glam::{Affine2, Vec2};
use gltf::texture::{MagFilter, WrappingMode};
use gltf::{Material, Texture};
use meniscus_frame::{Sampling, Wrap};
use serde::Deserialize;
use serde_json::Value;

pub const TRANSFORM_EXTENSION: &str = "KHR_texture_transform";

pub struct Map<'a> {
    pub texture: Texture<'a>,
    /// The set of the mesh's UVs, and what is done to them.
    pub placement: (u32, Affine2),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transform {
    offset: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
    tex_coord: Option<u32>,
}

impl<'a> Map<'a> {
    /// For its colour, its normals, and its roughness.
    pub fn all_of(material: &Material<'a>) -> [Option<Self>; 3] {
        let pbr = material.pbr_metallic_roughness();
        let [color, roughness] = [pbr.base_color_texture(), pbr.metallic_roughness_texture()].map(|info| {
            info.map(|it| Self::new(it.texture(), it.tex_coord(), it.extension_value(TRANSFORM_EXTENSION)))
        });
        let normal = material.normal_texture();
        [
            color,
            normal.map(|it| Self::new(it.texture(), it.tex_coord(), it.extension_value(TRANSFORM_EXTENSION))),
            roughness,
        ]
    }

    fn new(texture: Texture<'a>, set: u32, transform: Option<&Value>) -> Self {
        let Transform { offset, rotation, scale, tex_coord } =
            transform.and_then(|it| Transform::deserialize(it).ok()).unwrap_or_default();
        // The turn is anticlockwise in the image, whose v runs down.
        let transform = Affine2::from_scale_angle_translation(scale.unwrap_or(Vec2::ONE), -rotation, offset);
        Self { texture, placement: (tex_coord.unwrap_or(set), transform) }
    }

    pub fn sampling(&self) -> Sampling {
        let (sampler, mut sampling) = (self.texture.sampler(), Sampling::default());
        sampling.wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
        });
        sampling.nearest = sampler.mag_filter() == Some(MagFilter::Nearest);
        sampling
    }
}
