//! How near a case's picture comes to that of `reference`.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::UVec2;
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};
use meniscus_graph::Download;
use meniscus_player::{Error, Library, Override, Result};
use serde_json::{Value, json};

use crate::flip;
use crate::forecast::{self, Demand};
use crate::results::Quality;
use crate::sweep::Case;
use crate::timing::Runner;

/// The samples of the reference. A software device takes fewer.
const REFERENCE_SAMPLES: [u32; 2] = [256, 32];
/// FLIP takes seconds on a large picture, so it is taken over tiles spread evenly across it.
const TILES: UVec2 = UVec2::new(6, 4);
const TILE: UVec2 = UVec2::new(96, 64);
const THUMBNAIL_WIDTH: u32 = 256;
/// The colour that `orbs/steps.comp` gives a ray that ran out of steps.
const OUT_OF_STEPS: [u8; 3] = [0, 0, 255];

/// Keeps the last reference, which the next case often shares.
#[derive(Default)]
pub(crate) struct Judge {
    reference: Option<((Value, UVec2), Option<RgbImage>)>,
}

impl Judge {
    pub fn judge(&mut self, case: &Case, mut runner: Runner, library: &mut Library, limit: Demand) -> Result<Quality> {
        let mut shot = case.shot(&runner.scene);
        // It is the frame that was timed.
        shot.samples = Some(1);
        let picture = to_image(&runner.scene.render(&mut runner.executor, &shot)?.display);
        shot.inspect = Some("orbs.steps".into());
        let out_of_steps = runner.scene.render(&mut runner.executor, &shot).ok().map(|frame| {
            let spent = to_image(&frame.display).pixels().filter(|pixel| pixel.0 == OUT_OF_STEPS).count();
            spent as f32 / shot.size.element_product() as f32
        });

        let source = case.source(library, &converging(runner.scene.value()))?;
        let key = (source.value()?, case.size);
        if self.reference.as_ref().is_none_or(|(known, _)| *known != key) {
            runner.scene = library.load(source)?;
            runner.shot = case.shot(&runner.scene);
            self.reference = Some((key, converged(runner, limit).map(|picture| tiles(&picture))));
        }
        let flip = self.reference.as_ref().and_then(|(_, reference)| reference.as_ref()).map(|reference| {
            let tiles = tiles(&picture);
            let errors = flip::errors(reference.as_chunks().0, tiles.as_chunks().0, tiles.width() as usize);
            errors.iter().sum::<f32>() / errors.len() as f32
        });
        Ok(Quality { flip, out_of_steps, thumbnail: thumbnail(&picture)? })
    }
}

/// The overrides that turn each technique of a scene to its most exact.
fn converging(scene: &Value) -> Vec<Override> {
    let set = |key: String, value| Override::new(&key.split('.').map(String::from).collect::<Vec<_>>(), &value);
    // These matter to what is still drawn, such as toon water.
    let switches = ["msaa", "depth_capture", "color_capture", "reflections"];
    let mut overrides: Vec<_> = switches.map(|switch| set(format!("render.{switch}"), json!(true))).into();
    overrides.extend([set("render.quality".into(), json!("reference")), set("camera.shutter".into(), json!(0.0))]);
    overrides.push(set("camera.aperture".into(), json!(0.0)));
    for (index, group) in scene["orbs"].as_array().into_iter().flatten().enumerate() {
        // A skin is another surface, not another way to find the orbs'.
        let kernel =
            group["kernel"].as_str().filter(|name| ["skin", "auto"].iter().any(|it| name.eq_ignore_ascii_case(it)));
        let best = [("kernel", json!(kernel.unwrap_or("hybrid"))), ("bounces", json!(3)), ("steps", json!(64))];
        overrides.extend(best.map(|(key, value)| set(format!("orbs.{index}.{key}"), value)));
    }
    overrides
}

/// `None` if one sample is more than the device can do.
fn converged(mut runner: Runner, limit: Demand) -> Option<RgbImage> {
    if forecast::from_smaller_pictures(&mut runner, limit).ok()?.is_some_and(|it| it.refusal(limit).is_some()) {
        return None;
    }
    runner.shot.samples = Some(REFERENCE_SAMPLES[usize::from(runner.executor.capabilities().software)]);
    Some(to_image(&runner.scene.render(&mut runner.executor, &runner.shot).ok()?.display))
}

fn tiles(picture: &RgbImage) -> RgbImage {
    let size = UVec2::from(picture.dimensions());
    if size.cmple(TILES * TILE).any() {
        return picture.clone();
    }
    RgbImage::from_fn(TILES.x * TILE.x, TILES.y * TILE.y, |x, y| {
        let (at, pitch) = (UVec2::new(x, y), size / TILES);
        picture[(at / TILE * pitch + (pitch - TILE) / 2 + at % TILE).into()]
    })
}

fn to_image(display: &Download) -> RgbImage {
    let (size, texels) = (display.size(), display.bytes.as_chunks::<4>().0);
    RgbImage::from_fn(size.x, size.y, |x, y| {
        let [red, green, blue, _] = texels[(y * size.x + x) as usize];
        Rgb([red, green, blue])
    })
}

fn thumbnail(picture: &RgbImage) -> Result<String> {
    let shrink = picture.width().max(picture.height()).div_ceil(THUMBNAIL_WIDTH);
    let small = imageops::thumbnail(picture, picture.width().div_ceil(shrink), picture.height().div_ceil(shrink));
    let mut jpeg = Vec::new();
    let encoded = JpegEncoder::new_with_quality(&mut jpeg, 82).encode_image(&small);
    encoded.map_err(|cause| Error::System(format!("a thumbnail cannot be made: {cause}")))?;
    Ok(BASE64_STANDARD.encode(jpeg))
}
