//! The kit's words for formats and state, in wgpu's terms.

use wgpu::{AddressMode, BlendFactor, CompareFunction, Face, FrontFace, StorageTextureAccess, TextureFormat};

use crate::{Error, Result};

pub fn format(word: &str) -> Result<TextureFormat> {
    Ok(match word {
        "rgba8" => TextureFormat::Rgba8Unorm,
        "rgba8_srgb" => TextureFormat::Rgba8UnormSrgb,
        "bgra8" => TextureFormat::Bgra8Unorm,
        "bgra8_srgb" => TextureFormat::Bgra8UnormSrgb,
        "rgba16_float" => TextureFormat::Rgba16Float,
        "r32_float" => TextureFormat::R32Float,
        "rg32_float" => TextureFormat::Rg32Float,
        "rgba32_float" => TextureFormat::Rgba32Float,
        "depth32_float" => TextureFormat::Depth32Float,
        _ => return unknown(word),
    })
}

pub fn address(word: &str) -> Result<AddressMode> {
    match word {
        "repeat" => Ok(AddressMode::Repeat),
        "clamp_to_edge" => Ok(AddressMode::ClampToEdge),
        _ => unknown(word),
    }
}

pub fn compare(word: &str) -> Result<CompareFunction> {
    match word {
        "greater_or_equal" => Ok(CompareFunction::GreaterEqual),
        _ => unknown(word),
    }
}

pub fn cull(word: &str) -> Result<Option<Face>> {
    match word {
        "none" => Ok(None),
        "front" => Ok(Some(Face::Front)),
        "back" => Ok(Some(Face::Back)),
        _ => unknown(word),
    }
}

/// Winding is as seen in the picture. The WGSL negates y, so the picture and its winding are Vulkan's.
pub fn front_face(word: &str) -> Result<FrontFace> {
    match word {
        "counter_clockwise" => Ok(FrontFace::Ccw),
        "clockwise" => Ok(FrontFace::Cw),
        _ => unknown(word),
    }
}

pub fn factor(word: &str) -> Result<BlendFactor> {
    match word {
        "zero" => Ok(BlendFactor::Zero),
        "one" => Ok(BlendFactor::One),
        "one_minus_src_alpha" => Ok(BlendFactor::OneMinusSrcAlpha),
        _ => unknown(word),
    }
}

pub fn access(word: &str) -> Result<StorageTextureAccess> {
    match word {
        "read_only" => Ok(StorageTextureAccess::ReadOnly),
        "write_only" => Ok(StorageTextureAccess::WriteOnly),
        "read_write" => Ok(StorageTextureAccess::ReadWrite),
        _ => unknown(word),
    }
}

pub fn unknown<T>(word: &str) -> Result<T> {
    Err(Error::Kit(format!("kit.json says `{word}`, which this replay does not know. Use the one of the same release")))
}
