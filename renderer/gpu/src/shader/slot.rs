//! What a program takes: bindings and vertex inputs.

use ash::vk;
use serde::Serialize;

use super::uniforms::Block;
use crate::format::{Format, ImageDesc};
use crate::sampler::Sampler;

/// A binding that a program uses. Those that it only declares are left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// The variable's name, or the first member's for a block that has none.
    pub name: String,
    /// Its number in the set.
    pub binding: u32,
    /// What it takes.
    pub kind: SlotKind,
    /// Whether that is an image of three dimensions.
    pub is_volume: bool,
    /// Whether it is an array of layers.
    pub is_array: bool,
    /// A storage image's format, if its qualifier names one.
    pub format: Option<Format>,
    pub(crate) stages: vk::ShaderStageFlags,
}

impl Slot {
    /// What it takes in place of this image, if the image does not fit.
    pub fn wants_instead_of(&self, image: ImageDesc) -> Option<&'static str> {
        let is_multisampled = image.samples > 1;
        Some(match self.kind {
            SlotKind::Uniforms(_) | SlotKind::Sampler(_) | SlotKind::StorageBuffer(_) => "a buffer",
            _ if self.is_volume && image.depth.is_none() => "an image of three dimensions",
            _ if !self.is_volume && image.depth.is_some() => "an image of two dimensions",
            _ if self.is_array && image.layers.is_none() => "an array of layers",
            _ if !self.is_array && image.layers.is_some() => "one layer",
            SlotKind::Texture { multisampled: true } if !is_multisampled => "a multisampled image",
            SlotKind::Texture { multisampled: false } if is_multisampled => "an image with one sample",
            SlotKind::StorageImage(_) if is_multisampled || image.levels > 1 => "one sample and one level",
            SlotKind::StorageImage(_) if self.format.is_some_and(|format| format != image.format) => {
                "an image of the format that the shader declares"
            }
            _ => return None,
        })
    }
}

/// What a binding takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotKind {
    /// A uniform block, filled by member name.
    Uniforms(Block),
    /// One of the fixed samplers.
    Sampler(Sampler),
    /// An image to sample or fetch from.
    Texture {
        /// Whether it is a `texture2DMS`.
        multisampled: bool,
    },
    /// A storage image.
    StorageImage(StorageUse),
    /// A storage buffer.
    StorageBuffer(StorageUse),
}

/// The memory qualifier of a storage resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "these are GLSL's qualifiers")]
pub enum StorageUse {
    ReadOnly,
    WriteOnly,
    ReadWrite,
}

/// A vertex attribute of 32-bit floats.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VertexInput {
    /// The variable's name.
    pub name: String,
    /// Its location.
    pub location: u32,
    /// Floats for each vertex.
    pub components: u32,
}
