//! Pixel formats and the shapes of images.

use ash::vk;
use glam::{UVec2, UVec3};
use rspirv::spirv::ImageFormat;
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

    /// The format that a storage image's qualifier names, if it is one of these.
    pub(crate) fn of_qualifier(qualifier: ImageFormat) -> Option<Self> {
        Some(match qualifier {
            ImageFormat::Rgba8 => Self::Rgba8,
            ImageFormat::Rgba16f => Self::Rgba16Float,
            ImageFormat::R32f => Self::R32Float,
            ImageFormat::Rg32f => Self::Rg32Float,
            ImageFormat::Rgba32f => Self::Rgba32Float,
            _ => return None,
        })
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
    /// How many pictures it holds, if it is an array.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layers: Option<u32>,
    /// The format of a sample.
    pub format: Format,
    /// Samples in a pixel: 1 or 4.
    pub samples: u32,
    /// Mip levels, the full size included.
    pub levels: u32,
}

/// One mip level of an image: all of it, or one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// 0 is the full size.
    pub level: u32,
    /// `None` for all that there are.
    pub layer: Option<u32>,
}

impl Part {
    /// A whole level.
    pub fn level(level: u32) -> Self {
        Self { level, layer: None }
    }

    /// One layer of a level.
    pub fn layer(layer: u32, level: u32) -> Self {
        Self { level, layer: Some(layer) }
    }

    /// Whether the two share a texel.
    pub fn overlaps(self, other: Self) -> bool {
        self.level == other.level && self.layer.zip(other.layer).is_none_or(|(a, b)| a == b)
    }
}

impl ImageDesc {
    /// An image with one sample and one level.
    pub fn new(size: UVec2, format: Format) -> Self {
        Self { width: size.x, height: size.y, depth: None, layers: None, format, samples: 1, levels: 1 }
    }

    /// A three-dimensional image. Shaders can sample, load and store it, but nothing can be drawn into it.
    pub fn volume(size: UVec3, format: Format) -> Self {
        Self { depth: Some(size.z), ..Self::new(size.truncate(), format) }
    }

    /// An array of `layers` such images, which a shader declares as `texture2DArray` or `image2DArray`.
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers: Some(layers), ..self }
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

    /// Whether it is a single image of two dimensions.
    pub fn is_picture(&self) -> bool {
        self.depth.is_none() && self.layers.is_none()
    }

    /// The shape of a part, if it has that part.
    pub fn part(&self, Part { level, layer }: Part) -> Option<Self> {
        let exists = level < self.levels && layer.is_none_or(|layer| layer < self.layers.unwrap_or(0));
        let UVec3 { x: width, y: height, z: depth } = exists.then(|| self.level_extent(level))?;
        let (depth, layers) = (self.depth.and(Some(depth)), self.layers.filter(|_| layer.is_none()));
        Some(Self { width, height, depth, layers, levels: 1, ..*self })
    }

    /// Why no device has such an image, if none has.
    pub fn flaw(&self) -> Option<&'static str> {
        let (is_volume, is_multisampled) = (self.depth.is_some(), self.samples > 1);
        let flaws = [
            ([self.width, self.height].contains(&0) || [self.depth, self.layers].contains(&Some(0)), "it is empty"),
            (!self.samples.is_power_of_two() || self.samples > 64, "its samples are not a power of two up to 64"),
            (!(1..=self.with_mips().levels).contains(&self.levels), "its levels are not from 1 to a full chain"),
            (is_multisampled && (self.levels > 1 || is_volume), "a multisampled image has one level and no depth"),
            (is_volume && self.layers.is_some(), "an image of three dimensions has no layers"),
        ];
        flaws.into_iter().find_map(|(has, flaw)| has.then_some(flaw))
    }

    /// The size of a mip level, tightly packed, with its layers one after another.
    pub fn level_bytes(&self, level: u32) -> u64 {
        let factors = self.level_extent(level).to_array().into_iter().chain([self.layer_count(), self.samples]);
        factors.map(u64::from).fold(self.format.bytes(), u64::saturating_mul)
    }

    /// The size of all levels, tightly packed.
    pub fn bytes(&self) -> u64 {
        (0..self.levels.min(u32::BITS)).map(|level| self.level_bytes(level)).fold(0, u64::saturating_add)
    }

    fn level_extent(&self, level: u32) -> UVec3 {
        self.level_size(level).extend((self.depth.unwrap_or(1) >> level).max(1))
    }

    pub(crate) fn vk_extent(&self, level: u32) -> vk::Extent3D {
        let UVec3 { x: width, y: height, z: depth } = self.level_extent(level);
        vk::Extent3D { width, height, depth }
    }

    pub(crate) fn layer_count(&self) -> u32 {
        self.layers.unwrap_or(1)
    }

    pub(crate) fn whole(&self) -> vk::ImageSubresourceRange {
        let range = vk::ImageSubresourceRange::default().aspect_mask(self.format.aspect());
        range.level_count(self.levels).layer_count(self.layer_count())
    }
}
