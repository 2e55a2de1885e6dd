//! Textures with mip levels, from texels in memory.

use std::sync::LazyLock;

use glam::{UVec2, Vec3, Vec4};
use half::f16;
pub use meniscus_geometry::positions;
use meniscus_gpu::{Format, ImageDesc};
use meniscus_graph::Asset;

use super::color::{to_linear, to_srgb};

/// An sRGB colour texture with straight alpha. Shaders read it as linear light.
pub fn color(name: &str, size: UVec2, texels: &[[u8; 4]]) -> Asset {
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|c| to_linear(Vec3::splat(c as f32 / 255.0)).x));
    let decode =
        |[r, g, b, a]: [u8; 4]| Vec3::from([r, g, b].map(|c| LINEAR[usize::from(c)])).extend(f32::from(a) / 255.0);
    let encode = |texel: Vec4| to_bytes(to_srgb(texel.truncate()).extend(texel.w));
    with_mips(name, ImageDesc::new(size, Format::Rgba8Srgb), texels.to_vec(), decode, encode)
}

/// A texture of 8-bit numbers, such as a normal map. Shaders read them as stored.
pub fn data(name: &str, size: UVec2, texels: &[[u8; 4]]) -> Asset {
    let decode = |texel: [u8; 4]| Vec4::from(texel.map(f32::from)) / 255.0;
    with_mips(name, ImageDesc::new(size, Format::Rgba8), texels.to_vec(), decode, to_bytes)
}

/// A half-float texture of what `texel` gives for each column and row.
pub fn generate(name: &str, size: UVec2, texel: impl Fn(UVec2) -> Vec4) -> Asset {
    let encode = |texel: Vec4| texel.to_array().map(f16::from_f32);
    let texels = positions(size).map(texel).map(encode).collect();
    with_mips(name, ImageDesc::new(size, Format::Rgba16Float), texels, |texel| texel.map(f32::from).into(), encode)
}

/// One white texel, which leaves a product unchanged.
pub fn white() -> &'static Asset {
    static WHITE: LazyLock<Asset> = LazyLock::new(|| data("white", UVec2::ONE, &[[255; 4]]));
    &WHITE
}

pub(crate) fn black() -> &'static Asset {
    static BLACK: LazyLock<Asset> = LazyLock::new(|| data("black", UVec2::ONE, &[[0; 4]]));
    &BLACK
}

fn to_bytes(texel: Vec4) -> [u8; 4] {
    (texel * 255.0 + 0.5).to_array().map(|c| c as u8)
}

/// Appends each smaller level, as the mean of 2x2 decoded texels of the one before.
fn with_mips<T: bytemuck::Pod>(
    name: &str,
    desc: ImageDesc,
    mut texels: Vec<T>,
    decode: impl Fn(T) -> Vec4,
    encode: impl Fn(Vec4) -> T,
) -> Asset {
    let desc = desc.with_mips();
    let mut start = 0;
    for level in 1..desc.levels {
        let (above, next_start) = (desc.level_size(level - 1), texels.len());
        for at in positions(desc.level_size(level)) {
            let corners = positions(UVec2::splat(2)).map(|corner| (2 * at + corner).min(above - 1));
            let sum: Vec4 =
                corners.map(|source| decode(texels[start + (source.y * above.x + source.x) as usize])).sum();
            texels.push(encode(sum / 4.0));
        }
        start = next_start;
    }
    Asset::texture(name, desc, &texels)
}
