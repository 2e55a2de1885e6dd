//! Turns a drawing of a cup into a sprite, a mask and a profile.
//!
//! Green-key art and pencil sketches each have a way to tell the cavity from the rest. From there on they share one.

mod cavity;
mod fit;
mod grid;
mod key;
mod paper;
mod sketch;
mod trim;

use std::io::{BufReader, Cursor};
use std::path::Path;

use glam::{IVec2, Vec4};
use image::{GrayImage, ImageFormat, RgbaImage, imageops};
use meniscus_bar::CupFile;
use meniscus_pack::{Problem, Result, decode_image, files, guarded};

use crate::grid::Grid;

/// A cup that is given no height holds this many millilitres, unless it would then be over this many metres high.
const DEFAULT_CAPACITY: f64 = 300.0;
const DEFAULT_TALLEST: f64 = 0.16;
/// Green is an emblem, and no cavity, if lines round it hold this many times as much bare paper.
const EMBLEM_MARGIN: f32 = 2.5;
const NO_CUP: &str = "no cup was found. Looked for a green cavity (a > 60, g > 100, g > r + 25 and g > b + 25), and \
    for dark lines on plain paper that make two walls and a floor. Either must be at least 16 pixels each way. Fill \
    the cavity with green, or close the larger gaps in the outline and crop the image to the paper";

/// What to do with a drawing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The height of the whole sprite, in metres. Without it, the cup holds 300 ml or is 0.16 m high, whichever is less.
    pub height: Option<f64>,
    /// Whether to cut the stem and the foot away.
    pub crop_stem: bool,
}

/// A cup for the bar.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cup {
    /// The drawing, with its cavity and its background transparent.
    pub sprite: RgbaImage,
    /// White inside the cavity. It has the sprite's size.
    pub mask: GrayImage,
    /// Its size and profile.
    pub file: CupFile,
}

/// A drawing that has been taken apart, but not yet trimmed.
struct Cutout {
    sprite: RgbaImage,
    cavity: Grid<bool>,
}

impl Cutout {
    /// That of the image which the cavity takes.
    fn share(&self) -> f32 {
        self.cavity.pixels().count() as f32 / self.cavity.cells.len() as f32
    }

    /// Whether the cavity is small, in a drawing that is mostly bare. Uneven paper may pass for a little ink.
    fn may_be_emblem(&self) -> bool {
        let inked = Grid::of(&self.sprite).map(|[.., alpha]| alpha > 200);
        let whole = grid::Area::around(inked.pixels()).size().element_product() as f32;
        EMBLEM_MARGIN * (self.cavity.pixels().count() as f32) < whole && (inked.pixels().count() as f32) < 0.5 * whole
    }
}

impl Cup {
    /// Finds the cup in a PNG, JPEG or WebP file.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        let (file, named) = (BufReader::new(files::open(path)?), |problem| Problem::in_file(path, problem));
        Self::find(&guarded(path, || decode_image(file).map_err(named))?, options).map_err(named)
    }

    /// Finds the cup in a drawing.
    pub fn find(drawing: &RgbaImage, options: &Options) -> Result<Self> {
        let (least, most) = CupFile::HEIGHTS.into_inner();
        if let Some(height) = options.height.filter(|height| !CupFile::HEIGHTS.contains(height)) {
            return Err(Problem::new(format!("a cup's height must be from {least} to {most} metre, not {height}")));
        }
        let drawing = at_most(drawing, CupFile::MAX_SIDE);
        let sketched = || sketch::cut_out(&at_most(&drawing, sketch::MAX_SIDE));
        let cutout = match key::cut_out(&drawing) {
            Some(keyed) if keyed.may_be_emblem() => {
                sketched().filter(|it| it.share() > EMBLEM_MARGIN * keyed.share()).or(Some(keyed))
            }
            keyed => keyed.or_else(sketched),
        };
        let cutout = cutout.ok_or_else(|| Problem::new(NO_CUP))?;
        let Cutout { sprite, cavity } =
            trim::tight(if options.crop_stem { trim::without_stem(cutout)? } else { cutout });

        let (brim, profile) = cavity::profile(&cavity);
        let mut file = CupFile::new(1.0, brim, profile);
        let fitting = (DEFAULT_CAPACITY / file.capacity(sprite.height())).cbrt().clamp(least, DEFAULT_TALLEST);
        file.height = options.height.unwrap_or(fitting);
        Ok(Self { sprite, mask: eroded(&cavity), file })
    }

    /// The name and the bytes of each file of its folder.
    pub fn files(&self) -> Result<[(&'static str, Vec<u8>); 3]> {
        let [mut sprite, mut mask] = [Vec::new(), Vec::new()];
        self.sprite.write_to(&mut Cursor::new(&mut sprite), ImageFormat::Png).map_err(Problem::new)?;
        self.mask.write_to(&mut Cursor::new(&mut mask), ImageFormat::Png).map_err(Problem::new)?;
        let [sprite_name, mask_name, file_name] = CupFile::NAMES;
        Ok([(sprite_name, sprite), (mask_name, mask), (file_name, self.file.to_string().into())])
    }
}

fn eroded(cavity: &Grid<bool>) -> GrayImage {
    let steps = || (1..=CupFile::INSET as i32).flat_map(|distance| grid::AROUND.map(|way| distance * way));
    GrayImage::from_fn(cavity.size.x as u32, cavity.size.y as u32, |x, y| {
        let at = IVec2::new(x as i32, y as i32);
        [255 * u8::from(cavity[at] && steps().all(|step| cavity.has(at + step)))].into()
    })
}

fn at_most(image: &RgbaImage, side: u32) -> RgbaImage {
    let longest = image.width().max(image.height());
    if longest <= side {
        return image.clone();
    }
    // Only premultiplied colours can be averaged, or a transparent background would bleed in.
    let scaled_by = |image: &mut RgbaImage, factor: fn(f32) -> f32| {
        for pixel in image.pixels_mut().filter(|pixel| pixel[3] < 255) {
            let color = Vec4::from(pixel.0.map(f32::from));
            pixel.0 = (color * factor(color.w)).with_w(color.w).round().to_array().map(|channel| channel as u8);
        }
    };
    let [width, height] = [image.width(), image.height()].map(|length| (length * side / longest).max(1));
    let mut premultiplied = image.clone();
    scaled_by(&mut premultiplied, |alpha| alpha / 255.0);
    let mut small = imageops::thumbnail(&premultiplied, width, height);
    scaled_by(&mut small, |alpha| 255.0 / alpha.max(1.0));
    small
}
