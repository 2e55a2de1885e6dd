//! Users' panoramas as skies.

use std::io::BufReader;
use std::path::Path;

use glam::{UVec2, Vec3};
use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};
use meniscus_frame::Panorama;
use meniscus_frame::color::to_linear;

use crate::loader::Loader;
use crate::{Problem, Result};

const MAX_WIDTH: u32 = 16_384;

impl Loader {
    /// An equirectangular image of the scene as a sky, with `bearing` in its middle. Radiance and OpenEXR files hold
    /// linear light, and others sRGB.
    pub fn panorama(&mut self, written: &str, bearing: f32) -> Result<Panorama> {
        let read = |path: &Path| {
            let image = decode(BufReader::new(crate::files::open(path)?), crate::files::extension(path) == "hdr")
                .map_err(|it| Problem::in_file(path, it))?;
            let is_linear = matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_));
            let size = UVec2::new(image.width(), image.height());
            let light = |texel: &[f32; 3]| if is_linear { Vec3::from(*texel) } else { to_linear(Vec3::from(*texel)) };
            let texels = image.into_rgb32f().as_raw().as_chunks().0.iter().map(light).collect();
            Ok(Panorama::new(written, size, texels, bearing))
        };
        Ok(Panorama::clone(&*self.read(written, bearing, read)?))
    }
}

fn decode(file: BufReader<std::fs::File>, is_radiance: bool) -> Result<DynamicImage> {
    let read = || -> ImageResult<_> {
        // Many Radiance files begin `#?RGBE`, which the strict reader refuses.
        let decoder: Box<dyn ImageDecoder> = if is_radiance {
            Box::new(HdrDecoder::new_nonstrict(file)?)
        } else {
            let mut reader = ImageReader::new(file).with_guessed_format()?;
            reader.no_limits();
            Box::new(reader.into_decoder()?)
        };
        let (width, height) = decoder.dimensions();
        let refusal = |flaw: &str| Ok(Err(Problem::new(format!("{width}x{height} {flaw}"))));
        if height == 0 || u64::from(width).abs_diff(2 * u64::from(height)) > 1 {
            return refusal("is not twice as wide as high. Save the sky as an equirectangular panorama");
        }
        if width > MAX_WIDTH {
            return refusal(&format!("is over the limit of {MAX_WIDTH} pixels across. Scale it down"));
        }
        DynamicImage::from_decoder(decoder).map(Ok)
    };
    read().map_err(|error| Problem::new(format!("{error}. Save the sky again as Radiance HDR or OpenEXR")))?
}
