//! Pictures as files. None is ever left half-written.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, SpecificChannels, WritableImage};
use glam::Vec4;
use meniscus_frame::Picture;
use meniscus_frame::color::{to_linear, to_srgb};
use meniscus_graph::Download;
use meniscus_pack::files;

use crate::error::{Error, Result};
use crate::interrupt;
use crate::shot::Frame;

const JPEG_QUALITY: u8 = 88;

/// Writes a file through a draft beside it.
pub fn write(path: &Path, write: impl FnOnce(&mut BufWriter<&std::fs::File>) -> io::Result<()>) -> Result<()> {
    files::write_atomically(path, write).map_err(|cause| Error::Write { path: path.into(), cause })?;
    interrupt::check().map_err(|cause| Error::System(cause.to_string()))
}

/// Saves a finished picture as PNG.
pub fn save_png(path: &Path, display: &Download) -> Result<()> {
    write(path, |file| encode_png(file, display.size(), &without_alpha(display)))
}

/// A finished picture over black as RGBA bytes, with the coverage of its matte as straight alpha.
#[doc(hidden)]
pub fn cutout(display: &Download, matte: &Download) -> Vec<u8> {
    let texel = |(color, matte): (Vec4, Vec4)| {
        let straight = to_srgb(to_linear(color.truncate()) / matte.x.max(1e-3)).extend(matte.x);
        if matte.x > 0.0 { (255.0 * straight).round().to_array().map(|part| part as u8) } else { [0; 4] }
    };
    std::iter::zip(display.texels(), matte.texels()).flat_map(texel).collect()
}

/// Saves that as PNG.
pub(crate) fn save_cutout(path: &Path, display: &Download, matte: &Download) -> Result<()> {
    write(path, |file| encode_png(file, display.size(), &cutout(display, matte)))
}

/// Saves linear light as EXR, with any layers of the frame, and with `A` if it is `transparent`.
pub(crate) fn save_layers(path: &Path, radiance: &Download, frame: &Frame, transparent: bool) -> Result<()> {
    let layered = frame.matte.as_ref().filter(|_| frame.normal.is_some());
    let layers: [(_, &[&str]); 4] = [
        (Some(radiance), &["R", "G", "B"]),
        (frame.matte.as_ref().filter(|_| transparent), &["A"]),
        (layered, &["", "liquid.Y", "motion.X", "motion.Y"]),
        (frame.normal.as_ref(), &["normal.X", "normal.Y", "normal.Z"]),
    ];
    let mut channels = Vec::new();
    for (texels, names) in layers.into_iter().filter_map(|(image, names)| Some((image?.texels(), names))) {
        let samples = |part| FlatSamples::F32(texels.iter().map(|texel: &Vec4| texel[part]).collect());
        let named = names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        channels.extend(named.map(|(part, name)| AnyChannel::new(*name, samples(part))));
    }
    let image = Image::from_channels(extent(radiance), AnyChannels::sort(channels.into()));
    write(path, |file| image.write().to_unbuffered(file).map_err(io::Error::other))
}

/// Saves a finished picture as JPEG.
pub fn save_jpeg(path: &Path, display: &Download) -> Result<()> {
    write(path, |file| encode_jpeg(file, display.size(), &without_alpha(display)))
}

/// Writes RGB or RGBA bytes as PNG.
#[doc(hidden)]
pub fn encode_png(file: impl Write, size: glam::UVec2, pixels: &[u8]) -> io::Result<()> {
    let mut encoder = png_encoder(file, size);
    if pixels.len() as u64 > 3 * size.as_u64vec2().element_product() {
        encoder.set_color(png::ColorType::Rgba);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}

/// Writes RGB bytes as JPEG.
#[doc(hidden)]
pub fn encode_jpeg(file: impl Write, size: glam::UVec2, pixels: &[u8]) -> io::Result<()> {
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(file, JPEG_QUALITY);
    encoder.encode(pixels, size.x, size.y, image::ExtendedColorType::Rgb8).map_err(io::Error::other)
}

/// Saves linear light as the float32 channels `R`, `G` and `B` of an EXR file.
pub fn save_radiance(path: &Path, radiance: &Download) -> Result<()> {
    let (texels, (width, height)) = (radiance.texels(), extent(radiance));
    let channels = SpecificChannels::rgb(|at: exr::math::Vec2<usize>| {
        <(f32, f32, f32)>::from(texels[at.y() * width + at.x()].truncate())
    });
    write(path, |file| {
        Image::from_channels((width, height), channels).write().to_unbuffered(file).map_err(io::Error::other)
    })
}

/// Linear depth, with infinity where there is no surface.
#[doc(hidden)]
pub fn depths(depth: &Download) -> Vec<f32> {
    depth.to_vec().into_iter().map(|depth| if depth < Picture::NOTHING { depth } else { f32::INFINITY }).collect()
}

/// Saves that as the float32 channel `Z` of an EXR file.
pub fn save_depth(path: &Path, depth: &Download) -> Result<()> {
    let (depths, (width, height)) = (depths(depth), extent(depth));
    let channels = SpecificChannels::build().with_channel("Z").with_pixel_fn(|at| (depths[at.y() * width + at.x()],));
    write(path, |file| {
        Image::from_channels((width, height), channels).write().to_unbuffered(file).map_err(io::Error::other)
    })
}

/// Text that stays text in a page, also inside an attribute.
pub fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\'', "&#39;").replace('"', "&quot;")
}

pub(crate) fn png_encoder<W: Write>(file: W, size: glam::UVec2) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder
}

pub(crate) fn without_alpha(display: &Download) -> Vec<u8> {
    display.bytes.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
}

fn extent(image: &Download) -> (usize, usize) {
    (image.size().x as usize, image.size().y as usize)
}
