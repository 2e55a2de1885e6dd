//! The fixed-function state of a draw.

use ash::vk;
use serde::Serialize;

use crate::format::{Format, ImageDesc};

/// How a fragment combines with its target. Colours are premultiplied by alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// Overwrites the target.
    #[default]
    Replace,
    /// Covers the target by the fragment's alpha, in all four channels.
    Over,
    /// Like `Over`, but takes the target's alpha towards zero.
    OverClearingAlpha,
}

/// Which triangles are dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cull {
    /// Both sides are drawn.
    #[default]
    None,
    /// Back faces are dropped.
    Back,
}

/// How a draw uses depth. Depth is reversed: nearer is greater, and equal passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DepthTest {
    /// Neither tested nor written.
    #[default]
    Off,
    /// Tested only.
    Test,
    /// Tested and written.
    Write,
}

/// Fixed-function state. The default suits a full-screen triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Raster {
    /// How colour is combined.
    pub blend: Blend,
    /// Which triangles are dropped.
    pub cull: Cull,
    /// How depth is used.
    pub depth: DepthTest,
    /// Whether front faces wind clockwise, as they do in a mirror.
    pub mirrored: bool,
}

impl Raster {
    /// State with counter-clockwise front faces.
    pub const fn new(blend: Blend, cull: Cull, depth: DepthTest) -> Self {
        Self { blend, cull, depth, mirrored: false }
    }

    pub(crate) fn rasterization(self) -> vk::PipelineRasterizationStateCreateInfo<'static> {
        vk::PipelineRasterizationStateCreateInfo::default()
            .cull_mode(if self.cull == Cull::Back { vk::CullModeFlags::BACK } else { vk::CullModeFlags::NONE })
            .front_face(if self.mirrored { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE })
            .line_width(1.0)
    }

    pub(crate) fn depth_stencil(self) -> vk::PipelineDepthStencilStateCreateInfo<'static> {
        vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(self.depth != DepthTest::Off)
            .depth_write_enable(self.depth == DepthTest::Write)
            .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL)
    }

    pub(crate) fn color_blend(self) -> vk::PipelineColorBlendAttachmentState {
        use vk::BlendFactor as Factor;
        vk::PipelineColorBlendAttachmentState::default()
            .blend_enable(self.blend != Blend::Replace)
            .src_color_blend_factor(Factor::ONE)
            .dst_color_blend_factor(Factor::ONE_MINUS_SRC_ALPHA)
            .src_alpha_blend_factor(if self.blend == Blend::OverClearingAlpha { Factor::ZERO } else { Factor::ONE })
            .dst_alpha_blend_factor(Factor::ONE_MINUS_SRC_ALPHA)
            .color_write_mask(vk::ColorComponentFlags::RGBA)
    }
}

/// The attachments that a graphics pipeline draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetFormats {
    /// The colour target's format, if there is one.
    pub color: Option<Format>,
    /// The depth target's format, if there is one.
    pub depth: Option<Format>,
    /// Samples in a pixel of either.
    pub samples: u32,
}

impl TargetFormats {
    /// Those of two targets.
    pub fn of(color: Option<ImageDesc>, depth: Option<ImageDesc>) -> Self {
        let samples = color.or(depth).map_or(1, |desc| desc.samples);
        Self { color: color.map(|desc| desc.format), depth: depth.map(|desc| desc.format), samples }
    }
}
