//! Images as numbers, and their files.

use std::io::{self, BufReader, Seek, Write};
use std::path::Path;

use exr::prelude::{AnyChannel, AnyChannels, Encoding, FlatSamples, Layer, LayerAttributes, MetaData, WritableImage};
use glam::{UVec2, Vec4};
use half::f16;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader};
use meniscus_frame::Picture;
use meniscus_gpu::{Format, Shape};
use meniscus_graph::Download;
use meniscus_pack::{Problem, files};
use meniscus_player::Result;

/// The longest side of an image in a kit or a comparison.
pub const MAX_SIDE: u32 = 8192;

type Failure = Box<dyn std::error::Error>;

/// An image, top row first. A single channel is repeated in red, green and blue.
pub struct Pixels {
    pub size: UVec2,
    pub texels: Vec<Vec4>,
    /// 1, 3 or 4.
    pub channels: usize,
    /// Whether it holds a shader's own numbers. Otherwise it is a picture, encoded for the screen.
    pub is_float: bool,
}

impl Pixels {
    /// The first level of an image.
    pub fn downloaded(download: &Download) -> Self {
        let has_format = |formats: &[_]| matches!(download.shape, Shape::Image(it) if formats.contains(&it.format));
        let (size, mut texels) = (download.size(), download.texels());
        texels.truncate(size.element_product() as usize);
        let is_single = has_format(&[Format::R32Float, Format::Depth32Float]);
        if is_single {
            texels.iter_mut().for_each(|texel| *texel = Vec4::splat(texel.x).with_w(1.0));
        }
        let is_float = !has_format(&[Format::Rgba8, Format::Rgba8Srgb, Format::Bgra8, Format::Bgra8Srgb]);
        Self { size, texels, channels: if is_single { 1 } else { 4 }, is_float }
    }

    /// Reads an EXR, PNG, JPEG or WebP file.
    pub fn open(path: &Path) -> Result<Self> {
        let file = BufReader::new(files::open(path)?);
        let pixels = if files::extension(path) == "exr" { Self::read_exr(path) } else { Self::read_picture(file) };
        let remedy = format!("Save it as PNG, JPEG, WebP or EXR, with at most {MAX_SIDE} pixels a side");
        Ok(pixels.map_err(|cause| Problem::in_file(path, format!("{cause}. {remedy}")))?)
    }

    /// The least and greatest of red, green and blue, and of 0.
    pub fn range(&self) -> (f32, f32) {
        let values = self.texels.iter().flat_map(|texel| texel.truncate().to_array());
        values.fold((0.0, 0.0), |(least, most), value| (value.min(least), value.max(most)))
    }

    /// Writes `R`, `G`, `B` and `A`, or `Z` alone, in half floats where that loses nothing.
    pub fn write_exr(&self, file: impl Write + Seek) -> io::Result<()> {
        let names: &[_] = if self.channels == 1 { &["Z"] } else { &["R", "G", "B", "A"] };
        let channels = names.iter().enumerate().map(|(channel, &name)| {
            let values = self.texels.iter().map(|texel| texel[channel]);
            let samples = if values.clone().all(|value| f16::from_f32(value).to_f32() == value) {
                FlatSamples::F16(values.map(f16::from_f32).collect())
            } else {
                FlatSamples::F32(values.collect())
            };
            AnyChannel::new(name, samples)
        });
        let (size, channels) = ((self.size.x as usize, self.size.y as usize), AnyChannels::sort(channels.collect()));
        let layer = Layer::new(size, LayerAttributes::default(), Encoding::SMALL_LOSSLESS, channels);
        exr::image::Image::from_layer(layer).write().to_buffered(file).map_err(io::Error::other)
    }

    fn read_picture(file: impl io::BufRead + Seek) -> std::result::Result<Self, Failure> {
        let decoder = ImageReader::new(file).with_guessed_format()?.into_decoder()?;
        let size = checked_size(decoder.dimensions().into())?;
        let texels = bytemuck::pod_collect_to_vec(DynamicImage::from_decoder(decoder)?.into_rgba32f().as_raw());
        Ok(Self { size, texels, channels: 3, is_float: false })
    }

    fn read_exr(path: &Path) -> std::result::Result<Self, Failure> {
        let to_size = |size: exr::math::Vec2<usize>| checked_size(UVec2::new(size.x() as u32, size.y() as u32));
        for header in MetaData::read_from_file(path, false)?.headers {
            to_size(header.layer_size)?;
        }
        let layer = exr::prelude::read_first_flat_layer_from_file(path)?.layer_data;
        let (size, all) = (to_size(layer.size)?, &layer.channel_data.list[..]);
        let named = |name| all.iter().find(|channel| channel.name.to_string().rsplit('.').next() == Some(name));
        let (sources, channels) = match (all, ["R", "G", "B", "A"].map(named)) {
            ([only], _) => (vec![only; 3], 1),
            (_, [Some(r), Some(g), Some(b), Some(a)]) => (vec![r, g, b, a], 4),
            (_, [Some(r), Some(g), Some(b), None]) => (vec![r, g, b], 3),
            _ => return Err("it has neither one channel nor the channels R, G and B".into()),
        };
        let mut texels = vec![Vec4::W; size.element_product() as usize];
        for (channel, source) in sources.into_iter().enumerate() {
            // Files mark an empty depth with infinity, and shaders with a finite number.
            let values =
                source.sample_data.values_as_f32().map(|value| value.clamp(-Picture::NOTHING, Picture::NOTHING));
            std::iter::zip(&mut texels, values).for_each(|(texel, value)| texel[channel] = value);
        }
        Ok(Self { size, texels, channels, is_float: true })
    }
}

/// Writes three sRGB bytes for each pixel as PNG.
pub fn write_png(file: impl Write, size: UVec2, bytes: &[u8]) -> io::Result<()> {
    PngEncoder::new(file).write_image(bytes, size.x, size.y, ExtendedColorType::Rgb8).map_err(io::Error::other)
}

fn checked_size(size: UVec2) -> std::result::Result<UVec2, String> {
    let fits = size.min_element() > 0 && size.max_element() <= MAX_SIDE;
    fits.then_some(size).ok_or_else(|| format!("it has {}x{} pixels", size.x, size.y))
}
