//! The materials' textures in one buffer, as `rays/maps.glsl` reads them.

use std::sync::Arc;

use foldhash::HashMap;
use half::f16;
use meniscus_gpu::{Format, ImageDesc, Shape};
use meniscus_graph::Asset;

use crate::stage::Sampling;

/// What fits the 128 MiB that every device can bind. Past it, the largest maps lose their finest levels.
const MOST_TEXELS: u64 = 30 << 20;
const NO_MAP: [u32; 2] = [u32::MAX, 0];
const IS_SHARP: u32 = 16;
const IS_SRGB: u32 = 32;

pub(super) struct Maps {
    pub texels: Asset,
    /// Where each starts, and its format.
    places: HashMap<Asset, (u32, Format)>,
}

impl Maps {
    /// It is the `earlier` one, if that has the same textures.
    pub fn new<'a>(textures: impl Iterator<Item = &'a Asset>, earlier: Option<&Arc<Self>>) -> Arc<Self> {
        let (mut words, mut places) = (vec![0], HashMap::default());
        let mut found: Vec<(&Asset, ImageDesc)> = Vec::new();
        for texture in textures {
            if let Shape::Image(desc) = texture.shape()
                && matches!(desc.format, Format::Rgba8 | Format::Rgba8Srgb | Format::Rgba16Float)
                && places.insert(texture.clone(), (0, desc.format)).is_none()
            {
                found.push((texture, desc));
            }
        }
        let is_same = |it: &&Arc<Self>| {
            it.places.len() == found.len() && found.iter().all(|(own, _)| it.places.contains_key(own))
        };
        if let Some(earlier) = earlier.filter(is_same) {
            return earlier.clone();
        }
        let texels = |desc: ImageDesc, level| u64::from(desc.level_size(level).element_product());
        let first_level =
            |desc: ImageDesc, most| (0..desc.levels).find(|&it| texels(desc, it) <= most).unwrap_or(desc.levels - 1);
        let kept =
            |desc: ImageDesc, most| (first_level(desc, most)..desc.levels).map(|it| texels(desc, it)).sum::<u64>();
        let fits = |most: &u64| found.iter().map(|(_, desc)| kept(*desc, *most)).sum::<u64>() <= MOST_TEXELS;
        let most = (0..28).rev().map(|power| 1 << power).find(fits).unwrap_or(1);

        for (texture, desc) in found {
            let level = first_level(desc, most);
            places.insert(texture.clone(), (words.len() as u32, desc.format));
            words.extend([desc.level_size(level).x, desc.level_size(level).y, desc.levels - level]);
            let bytes =
                &texture.bytes()[((0..level).map(|it| texels(desc, it)).sum::<u64>() * desc.format.bytes()) as usize..];
            if desc.format == Format::Rgba16Float {
                let byte = |half: [u8; 2]| (255.0 * f16::from_ne_bytes(half).to_f32()).round() as u8;
                words.extend(bytes.as_chunks::<2>().0.as_chunks().0.iter().map(|it| u32::from_le_bytes(it.map(byte))));
            } else {
                words.extend(bytes.as_chunks().0.iter().map(|texel| u32::from_le_bytes(*texel)));
            }
        }
        Arc::new(Self { texels: Asset::buffer("rays.texels", &words), places })
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Where a map starts, and the manner of reading it.
    pub fn find(&self, texture: Option<&Asset>, sampling: Sampling) -> [u32; 2] {
        let Some(&(start, format)) = texture.and_then(|texture| self.places.get(texture)) else { return NO_MAP };
        let wraps = sampling.wrap[0] as u32 | (sampling.wrap[1] as u32) << 2;
        [start, wraps | (u32::from(sampling.nearest) * IS_SHARP) | (u32::from(format.is_srgb()) * IS_SRGB)]
    }
}
