//! Pixel formats and the shapes of images.

use ash::vk;
use glam::{UVec2, UVec3};
use serde::Serialize;

/// The pixel formats in use. Every desktop GPU supports them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the definitions")]
pub enum Format {
    Rgba8,
    Rgba8Srgb,
    Bgra8,
    Bgra8Srgb,
    Rgba16Float,
    R32Float,
    Rg32Float,
    Rgba32Float,
    Depth32Float,
}

impl Format {
    /// The size of one sample.
    pub fn bytes(self) -> u64 {
        match self {
            Self::Rgba32Float => 16,
            Self::Rgba16Float | Self::Rg32Float => 8,
            _ => 4,
        }
    }

    /// Whether the hardware converts between sRGB and linear light on access.
    pub fn is_srgb(self) -> bool {
        matches!(self, Self::Rgba8Srgb | Self::Bgra8Srgb)
    }

    pub(crate) fn vk(self) -> vk::Format {
        match self {
            Self::Rgba8 => vk::Format::R8G8B8A8_UNORM,
            Self::Rgba8Srgb => vk::Format::R8G8B8A8_SRGB,
            Self::Bgra8 => vk::Format::B8G8R8A8_UNORM,
            Self::Bgra8Srgb => vk::Format::B8G8R8A8_SRGB,
            Self::Rgba16Float => vk::Format::R16G16B16A16_SFLOAT,
            Self::R32Float => vk::Format::R32_SFLOAT,
            Self::Rg32Float => vk::Format::R32G32_SFLOAT,
            Self::Rgba32Float => vk::Format::R32G32B32A32_SFLOAT,
            Self::Depth32Float => vk::Format::D32_SFLOAT,
        }
    }

    pub(crate) fn aspect(self) -> vk::ImageAspectFlags {
        if self == Self::Depth32Float { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
    }
}

/// The shape of an image of two or three dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct ImageDesc {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// In slices, if it has three dimensions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The format of a sample.
    pub format: Format,
    /// Samples in a pixel: 1 or 4.
    pub samples: u32,
    /// Mip levels, the full size included.
    pub levels: u32,
}

impl ImageDesc {
    /// An image with one sample and one level.
    pub fn new(size: UVec2, format: Format) -> Self {
        Self { width: size.x, height: size.y, depth: None, format, samples: 1, levels: 1 }
    }

    /// A three-dimensional image. Shaders can sample, load and store it, but nothing can be drawn into it.
    pub fn volume(size: UVec3, format: Format) -> Self {
        Self { depth: Some(size.z), ..Self::new(size.truncate(), format) }
    }

    /// The same image with `samples` in each pixel.
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// The same image with every mip level down to one pixel.
    pub fn with_mips(self) -> Self {
        Self { levels: self.level_extent(0).max_element().max(1).ilog2() + 1, ..self }
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.width, self.height)
    }

    /// Width and height of a mip level.
    pub fn level_size(&self, level: u32) -> UVec2 {
        (self.size() >> level).max(UVec2::ONE)
    }

    /// The size of a mip level, tightly packed.
    pub fn level_bytes(&self, level: u32) -> u64 {
        self.level_extent(level).to_array().map(u64::from).iter().product::<u64>()
            * u64::from(self.samples)
            * self.format.bytes()
    }

    /// The size of all levels, tightly packed.
    pub fn bytes(&self) -> u64 {
        (0..self.levels).map(|level| self.level_bytes(level)).sum()
    }

    fn level_extent(&self, level: u32) -> UVec3 {
        self.level_size(level).extend((self.depth.unwrap_or(1) >> level).max(1))
    }

    pub(crate) fn vk_extent(&self, level: u32) -> vk::Extent3D {
        let UVec3 { x: width, y: height, z: depth } = self.level_extent(level);
        vk::Extent3D { width, height, depth }
    }

    pub(crate) fn whole(&self) -> vk::ImageSubresourceRange {
        vk::ImageSubresourceRange::default().aspect_mask(self.format.aspect()).level_count(self.levels).layer_count(1)
    }
}
