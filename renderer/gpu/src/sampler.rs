//! The fixed samplers. A shader picks one by giving its `sampler` variable that name.

use ash::vk;
use serde::Serialize;

use crate::adapter::Adapter;

const MAX_ANISOTROPY: f32 = 8.0;

/// A way to filter and wrap a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sampler {
    /// Trilinear, clamped to the edge.
    LinearClamp,
    /// Trilinear, tiling.
    LinearRepeat,
    /// Anisotropic where the device allows, tiling.
    AnisotropicRepeat,
    /// A bilinear comparison that passes where the reference is nearer, with reversed z.
    ShadowCompare,
}

impl Sampler {
    pub(crate) const ALL: [Self; 4] =
        [Self::LinearClamp, Self::LinearRepeat, Self::AnisotropicRepeat, Self::ShadowCompare];

    /// Its name in GLSL.
    pub fn name(self) -> &'static str {
        match self {
            Self::LinearClamp => "linear_clamp",
            Self::LinearRepeat => "linear_repeat",
            Self::AnisotropicRepeat => "anisotropic_repeat",
            Self::ShadowCompare => "shadow_compare",
        }
    }

    pub(crate) fn info(self, adapter: &Adapter) -> vk::SamplerCreateInfo<'static> {
        let wrap = match self {
            Self::LinearRepeat | Self::AnisotropicRepeat => vk::SamplerAddressMode::REPEAT,
            Self::LinearClamp | Self::ShadowCompare => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        };
        // lavapipe's anisotropic filter is many times slower than the rest of a frame.
        let has_anisotropy = adapter.features.sampler_anisotropy == vk::TRUE && !adapter.capabilities().software;
        vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
            .max_lod(vk::LOD_CLAMP_NONE)
            .address_mode_u(wrap)
            .address_mode_v(wrap)
            .address_mode_w(wrap)
            .anisotropy_enable(self == Self::AnisotropicRepeat && has_anisotropy)
            .max_anisotropy(MAX_ANISOTROPY)
            .compare_enable(self == Self::ShadowCompare)
            .compare_op(vk::CompareOp::GREATER_OR_EQUAL)
    }
}
