//! Turns any image of a frame into a picture, for the eye and for FLIP.

use glam::Vec3;
use meniscus_frame::Picture;
use meniscus_frame::color::to_srgb;
use serde::{Deserialize, Serialize};

use crate::pixels::Pixels;

/// The share of depths at each end that may fall outside the range of greys, and how far light may dip below 0.
const STRAY_SHARE: f32 = 0.01;
/// The greys span at least this relative change of depth, so that rounding on a flat surface stays unseen.
const LEAST_SPAN: f32 = 1e-3;
/// A range of depths is taken from about this many pixels.
const SAMPLE_SIZE: usize = 16_384;

/// What the numbers of an image mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    /// Colours that are ready for the screen.
    Display,
    /// Linear light.
    Light,
    /// Numbers about 0, such as normals or the heights of ripples.
    Signed,
    /// One number for each pixel.
    Depth,
}

impl Look {
    /// A guess from an image's channels and values.
    pub fn of(pixels: &Pixels) -> Self {
        let (least, most) = pixels.range();
        match pixels {
            Pixels { is_float: false, .. } => Self::Display,
            Pixels { channels: 1, .. } => Self::Depth,
            _ if least < -STRAY_SHARE * most => Self::Signed,
            _ => Self::Light,
        }
    }

    /// `pixels` as sRGB. Depths and signed numbers run from dark to bright over their range in `reference`.
    pub fn show(self, pixels: &Pixels, reference: &Pixels) -> Vec<[u8; 3]> {
        let unit = self.unit(reference);
        let shade: &dyn Fn(Vec3) -> Vec3 = match if pixels.is_float { self } else { Self::Display } {
            Self::Display => &|color| color,
            Self::Light => &|light| to_srgb(light.clamp(Vec3::ZERO, Vec3::ONE)),
            Self::Signed => &|signed| 0.5 + 0.5 * signed / unit,
            Self::Depth => &depth_shade(reference),
        };
        pixels.texels.iter().map(|texel| to_bytes(shade(texel.truncate()))).collect()
    }

    /// The value that shows as white, but for depths.
    pub fn unit(self, reference: &Pixels) -> f32 {
        let (least, most) = reference.range();
        if self == Self::Signed { most.max(-least).max(f32::MIN_POSITIVE) } else { 1.0 }
    }
}

/// Rounds a colour to eight bits.
pub fn to_bytes(color: Vec3) -> [u8; 3] {
    (255.0 * color + 0.5).to_array().map(|channel| channel as u8)
}

/// Greys on a scale that is logarithmic but for the smallest values. Empty pixels, 0 or `NOTHING`, set no range.
fn depth_shade(reference: &Pixels) -> impl Fn(Vec3) -> Vec3 + use<> {
    let surfaces =
        || reference.texels.iter().map(|texel| texel.x).filter(|it| *it != 0.0 && it.abs() < Picture::NOTHING);
    let mut depths: Vec<_> = surfaces().step_by(surfaces().count() / SAMPLE_SIZE + 1).collect();
    depths.sort_by(f32::total_cmp);
    let quantile = |share: f32| depths.get((share * depths.len() as f32) as usize).copied().unwrap_or(1.0);
    let (least, most) = (quantile(STRAY_SHARE), quantile(1.0 - STRAY_SHARE));
    let unit = least.abs().min(most.abs()) / 4.0;
    let scale = move |depth: f32| (depth / unit).clamp(-1e18, 1e18).asinh();
    let (middle, span) = (scale(least).midpoint(scale(most)), (scale(most) - scale(least)).max(LEAST_SPAN));
    move |depth| Vec3::splat(0.5 + 0.7 * (scale(depth.x) - middle) / span)
}
