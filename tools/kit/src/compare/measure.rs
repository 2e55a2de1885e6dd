//! How far one image is from another.

use glam::{UVec2, Vec4};
use meniscus_frame::Picture;
use meniscus_pack::Problem;
use meniscus_player::Result;
use serde::Serialize;

use super::Files;
use super::pair::Pair;
use super::slips::{self, Slip};
use crate::look::Look;
use meniscus_bench::flip;

/// A value is off when it misses by this share of itself, plus this share of white.
const COLOR_TOLERANCE: (f32, f32) = (0.05, 0.01);
const DEPTH_TOLERANCE: (f32, f32) = (0.01, 1e-6);

/// How far a port's image is from its reference, over the pixels that the mask keeps.
///
/// Numeric errors are in the files' own units if both are EXR, and otherwise in sRGB from 0 to 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The id of the pass, in a kit.
    pub pass: Option<String>,
    /// The name of the port's file.
    pub image: String,
    /// The mean FLIP.
    pub flip: f64,
    /// The mean absolute error of red, green and blue.
    pub mean_error: f64,
    /// Their root mean square error.
    pub rms_error: f64,
    /// Their greatest error.
    pub max_error: f64,
    /// The share of pixels in which any channel misses by over 5%, or a depth by over 1%, or is not a number.
    /// Pixels that are empty in two EXR files are left out, so that a fault shows in a layer that is mostly empty.
    pub off: f64,
    /// Whether it is past the threshold.
    pub diverges: bool,
    /// The slips that would explain it, if so.
    pub slips: Vec<Slip>,
}

/// The FLIP of each pixel.
pub struct Errors {
    pub size: UVec2,
    pub flip: Vec<f32>,
}

impl Pair {
    pub(super) fn measure(&self, files: &Files, threshold: f64) -> Result<(Difference, Errors)> {
        let counted = || (0..self.kept.len()).filter(|&index| self.kept[index]);
        let count = counted().count() as f64;
        if count == 0.0 {
            return Err(Problem::new("the mask hides every pixel. Make it white where they should count").into());
        }
        let flip = self.flip();
        let (share, least) = if self.look == Look::Depth { DEPTH_TOLERANCE } else { COLOR_TOLERANCE };
        let least = least * if self.are_floats() { self.look.unit(&self.reference) } else { 1.0 };
        let (mut sum, mut squares, mut greatest, mut off, mut filled) = (0.0, 0.0, 0.0_f64, 0.0, 0.0_f64);
        for [wanted, found] in counted().map(|index| self.values(index)) {
            let error = (wanted - found).abs();
            // A surface that is there in one image only has no error to measure. It counts as off.
            for error in error.truncate().to_array().into_iter().filter(|error| *error < Picture::NOTHING / 2.0) {
                let error = f64::from(error);
                (sum, squares, greatest) = (sum + error, squares + error * error, greatest.max(error));
            }
            off += f64::from(!error.cmple(share * wanted.abs() + least).all());
            let is_empty = wanted == found && (wanted == Vec4::ZERO || wanted.x >= Picture::NOTHING);
            filled += f64::from(!(is_empty && self.are_floats()));
        }
        let off = off / filled.max(1.0);

        let mean_flip = counted().map(|index| f64::from(flip[index])).sum::<f64>() / count;
        let diverges = mean_flip > threshold || (self.are_floats() && off > threshold);
        let difference = Difference {
            pass: files.pass.clone(),
            image: files.port.file_name().unwrap_or_default().to_string_lossy().into(),
            flip: mean_flip,
            mean_error: sum / (3.0 * count),
            rms_error: (squares / (3.0 * count)).sqrt(),
            max_error: greatest,
            off,
            diverges,
            slips: if diverges { slips::recognise(self) } else { Vec::new() },
        };
        Ok((difference, Errors { size: self.reference.size, flip }))
    }

    /// Masked pixels are made alike first, or FLIP's filters would spread their difference.
    fn flip(&self) -> Vec<f32> {
        let pixel = |index: usize| if self.kept[index] { self.shown_port[index] } else { self.shown_reference[index] };
        let port: Vec<_> = (0..self.kept.len()).map(pixel).collect();
        flip::errors(&self.shown_reference, &port, self.reference.size.x as usize)
    }

    fn are_floats(&self) -> bool {
        self.reference.is_float && self.port.is_float
    }

    /// The channels that both have, of the reference and of the port.
    fn values(&self, index: usize) -> [Vec4; 2] {
        if !self.are_floats() {
            let shown = [self.shown_reference[index], self.shown_port[index]];
            return shown.map(|[r, g, b]| Vec4::from([r, g, b, 0].map(f32::from)) / 255.0);
        }
        let texels = [self.reference.texels[index], self.port.texels[index]];
        match self.reference.channels.min(self.port.channels) {
            1 => texels.map(|texel| Vec4::splat(texel.x)),
            3 => texels.map(|texel| texel.with_w(0.0)),
            _ => texels,
        }
    }
}
