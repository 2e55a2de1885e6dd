//! Users' images as textures.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, RgbaImage};
use meniscus_frame::texture;
use meniscus_graph::Asset;

use crate::loader::Loader;
use crate::{Problem, Result};

/// The longest side of a texture.
const MAX_SIDE: u32 = 8192;

/// What the numbers of an image mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Texels {
    /// sRGB colours.
    Color,
    /// Numbers to read as stored, such as normals or noise.
    Data,
}

impl Loader {
    /// A PNG, JPEG or WebP file of the scene as a texture, turned the way that its EXIF data says.
    pub fn texture(&mut self, written: &str, texels: Texels) -> Result<Asset> {
        let read = |path: &Path| {
            let image = decode(BufReader::new(crate::files::open(path)?)).map_err(|it| Problem::in_file(path, it))?;
            Ok(to_texture(written, &image, texels))
        };
        Ok(Asset::clone(&*self.read(written, texels, read)?))
    }
}

/// A PNG, JPEG or WebP image of at most 8192 pixels a side, turned the way that its EXIF data says.
pub fn decode(bytes: impl BufRead + Seek) -> Result<RgbaImage> {
    decode_turned(bytes, true)
}

/// The same as it is stored, which is what a model's UVs refer to.
pub(crate) fn decode_as_stored(bytes: impl BufRead + Seek) -> Result<RgbaImage> {
    decode_turned(bytes, false)
}

fn decode_turned(bytes: impl BufRead + Seek, obeys_exif: bool) -> Result<RgbaImage> {
    let read = || -> ImageResult<_> {
        let mut decoder = ImageReader::new(bytes).with_guessed_format()?.into_decoder()?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > MAX_SIDE {
            let message = format!("{width}x{height} is over the limit of {MAX_SIDE} pixels a side. Scale it down");
            return Ok(Err(Problem::new(message)));
        }
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        if obeys_exif {
            image.apply_orientation(orientation);
        }
        Ok(Ok(image.into_rgba8()))
    };
    read().map_err(|error| Problem::new(format!("{error}. Save the image again as PNG, JPEG or WebP")))?
}

pub(crate) fn to_texture(name: &str, image: &RgbaImage, texels: Texels) -> Asset {
    let (size, pixels) = (UVec2::from(image.dimensions()), image.as_raw().as_chunks().0);
    match texels {
        Texels::Color => texture::color(name, size, pixels),
        Texels::Data => texture::data(name, size, pixels),
    }
}
