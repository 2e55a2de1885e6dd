//! FLIP: how different two pictures look to someone who flips between them, from 0 to 1 at each pixel.

use nv_flip::{DEFAULT_PIXELS_PER_DEGREE, FlipImageFloat, FlipImageRgb8};

/// Bands of this many rows bound the memory, and spare the rows that are the same in both pictures.
const BAND: usize = 256;
/// More rows than FLIP's filters reach, so that bands change no value.
const OVERLAP: usize = 12;

/// The error at each pixel of two sRGB pictures of one size.
pub fn errors(reference: &[[u8; 3]], test: &[[u8; 3]], width: usize) -> Vec<f32> {
    let mut errors = vec![0.0; reference.len()];
    for (band, errors) in errors.chunks_mut(BAND * width).enumerate() {
        let start = band * BAND * width;
        let read = start.saturating_sub(OVERLAP * width)..reference.len().min(start + (BAND + OVERLAP) * width);
        if reference[read.clone()] != test[read.clone()] {
            let found = whole(&reference[read.clone()], &test[read.clone()], width);
            errors.copy_from_slice(&found[start - read.start..][..errors.len()]);
        }
    }
    errors
}

/// Errors as sRGB bytes, from black through red to pale yellow.
pub fn heat_map(errors: &[f32], width: usize) -> Vec<u8> {
    let errors = FlipImageFloat::with_data(width as u32, (errors.len() / width) as u32, errors);
    errors.apply_color_lut(&nv_flip::magma_lut()).to_vec()
}

fn whole(reference: &[[u8; 3]], test: &[[u8; 3]], width: usize) -> Vec<f32> {
    let image = |pixels: &[[u8; 3]]| {
        FlipImageRgb8::with_data(width as u32, (pixels.len() / width) as u32, pixels.as_flattened())
    };
    nv_flip::flip(image(reference), image(test), DEFAULT_PIXELS_PER_DEGREE).to_vec()
}

#[cfg(test)]
mod tests {
    use meniscus_frame::noise::hash;

    use super::*;

    #[test]
    fn bands_give_the_errors_of_the_whole_picture() {
        let (width, height) = (5, 3 * BAND + 40);
        let noise = |index: usize| [0, 1, 2].map(|channel| hash((3 * index + channel) as u32) as u8);
        let reference: Vec<_> = (0..width * height).map(noise).collect();
        let mut test = reference.clone();
        test[(BAND - 3) * width..(BAND - 1) * width].fill([255, 0, 0]);
        let banded = errors(&reference, &test, width);
        assert!(banded[BAND * width] > 0.0 && banded == whole(&reference, &test, width));
    }
}
