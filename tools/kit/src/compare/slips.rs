//! Recognises the usual mistakes of a port, by undoing each and seeing whether the difference goes away.

use std::fmt;

use glam::Vec3;
use meniscus_frame::color::{to_linear, to_srgb};
use meniscus_frame::noise::hash;
use serde::Serialize;

use super::pair::Pair;
use crate::look::{Look, to_bytes};

/// Slips explain a difference if undoing them leaves at most this share of it.
const UNEXPLAINED: f64 = 0.3;
/// Each further slip must divide what is left by this much.
const COST_OF_A_SLIP: f64 = 1.5;
/// Depth is reversed if pairs of pixels disagree about which is the greater by at least this margin.
const DISAGREEMENT: f64 = 0.9;
/// Slips show everywhere, so this many pixels are enough to find them.
const SAMPLE_SIZE: u32 = 20_000;

/// A usual mistake of a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Slip {
    /// The rows are in the opposite order.
    UpsideDown,
    /// Colours were encoded as sRGB once too often.
    SrgbTwice,
    /// Colours were encoded as sRGB once too seldom.
    SrgbMissing,
    /// Red and blue have changed places.
    RedBlueSwapped,
    /// Near is far.
    DepthReversed,
}

pub fn recognise(pair: &Pair) -> Vec<Slip> {
    let is_grey = |pixels: &[[u8; 3]]| pixels.iter().all(|[r, g, b]| r == g && g == b);
    let may_be_depth = is_grey(&pair.shown_reference) && is_grey(&pair.shown_port);
    may_be_depth.then(|| reversed_depth(pair)).flatten().or_else(|| best_explanation(pair)).unwrap_or_default()
}

/// Goes by order alone, since a reversed depth may then have been made linear by any formula.
fn reversed_depth(pair: &Pair) -> Option<Vec<Slip>> {
    let agreement = |upside_down| {
        let (mut sum, mut count) = (0, 1);
        for &[a, b] in sample(pair, upside_down).as_chunks().0 {
            let wanted = pair.reference.texels[a.0].x.total_cmp(&pair.reference.texels[b.0].x) as i32;
            sum += wanted * pair.port.texels[a.1].x.total_cmp(&pair.port.texels[b.1].x) as i32;
            count += wanted.abs();
        }
        f64::from(sum) / f64::from(count)
    };
    // A floor that is upside down also runs from far to near, so the better fit of the two decides.
    let (upright, flipped) = (agreement(false), agreement(true));
    if upright.abs() >= flipped.abs() {
        (upright < -DISAGREEMENT).then(|| vec![Slip::DepthReversed])
    } else {
        (flipped < -DISAGREEMENT).then(|| vec![Slip::UpsideDown, Slip::DepthReversed])
    }
}

fn best_explanation(pair: &Pair) -> Option<Vec<Slip>> {
    let colors = [[Slip::SrgbTwice, Slip::SrgbMissing].as_slice(), &[Slip::RedBlueSwapped]];
    let mut candidates = vec![vec![], vec![Slip::UpsideDown]];
    for choices in colors.into_iter().filter(|_| pair.look != Look::Depth) {
        let extended =
            choices.iter().flat_map(|&slip| candidates.iter().map(move |slips| [&slips[..], &[slip]].concat()));
        candidates.extend(Vec::from_iter(extended));
    }
    let errors: Vec<_> = candidates.iter().map(|slips| error_without(pair, slips)).collect();
    // Rounding to bytes leaves up to half a level, which no slip explains.
    let cost = |(slips, error): &(Vec<Slip>, f64)| (error + 0.5) * COST_OF_A_SLIP.powi(slips.len() as i32);
    let (slips, left) =
        std::iter::zip(candidates, errors.iter().copied()).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    (left <= UNEXPLAINED * errors[0]).then_some(slips)
}

/// The mean error, in levels of a byte, once `slips` are undone.
fn error_without(pair: &Pair, slips: &[Slip]) -> f64 {
    let undo = |color: Vec3, slip: &Slip| match slip {
        Slip::SrgbTwice => to_linear(color),
        Slip::SrgbMissing => to_srgb(color),
        Slip::RedBlueSwapped => Vec3::new(color.z, color.y, color.x),
        Slip::UpsideDown | Slip::DepthReversed => color,
    };
    let pixels = sample(pair, slips.contains(&Slip::UpsideDown));
    let errors = pixels.iter().flat_map(|&(reference, port)| {
        let mended = slips.iter().fold(Vec3::from(pair.shown_port[port].map(f32::from)) / 255.0, undo);
        std::iter::zip(pair.shown_reference[reference], to_bytes(mended)).map(|(a, b)| f64::from(a.abs_diff(b)))
    });
    errors.sum::<f64>() / (3 * pixels.len()) as f64
}

/// Scattered pixels of the reference, each with its counterpart in the port. The mask keeps both.
fn sample(pair: &Pair, upside_down: bool) -> Vec<(usize, usize)> {
    let (width, count) = (pair.reference.size.x as usize, pair.kept.len());
    let counterpart =
        |index: usize| if upside_down { count - width * (index / width + 1) + index % width } else { index };
    let pixels = (0..SAMPLE_SIZE).map(|seed| hash(seed) as usize % count).map(|index| (index, counterpart(index)));
    pixels.filter(|&(reference, port)| pair.kept[reference] && pair.kept[port]).collect()
}

impl fmt::Display for Slip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::UpsideDown => "upside down. The top row comes first, and y points down in Vulkan's clip space",
            Self::SrgbTwice => "sRGB applied twice. Encode in the shader or in the target's format, not in both",
            Self::SrgbMissing => "sRGB not applied. Linear light was shown as it is, or decoded once too often",
            Self::RedBlueSwapped => "red and blue swapped. Look for a BGRA target that is read as RGBA",
            Self::DepthReversed => "depth reversed. Device depth is 1 at the near plane and 0 far away",
        })
    }
}
