//! Compares a port with its reference: one image with another, or a folder of images with a kit.

mod kit;
mod measure;
mod pair;
mod report;
mod slips;

use std::path::{Path, PathBuf};

use meniscus_pack::{Problem, files};
use meniscus_player::{Error, Result, output};

pub use self::measure::Difference;
use self::measure::Errors;
use self::pair::Pair;
pub use self::report::Report;
pub use self::slips::Slip;
use crate::look::Look;
use crate::pixels::{Pixels, write_png};
use meniscus_bench::flip;

/// How to compare.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparer {
    /// An image diverges when its mean FLIP is greater than this. FLIP sees neither alpha nor light above 1, so two
    /// EXR files also diverge when a greater share of their pixels is [`off`](Difference::off).
    pub threshold: f64,
    /// An image that is white where pixels count, and black or transparent where they do not.
    pub mask: Option<PathBuf>,
    /// Where to save, as PNG, the FLIP of the first image that diverges, or else of the last.
    pub heat_map: Option<PathBuf>,
}

impl Default for Comparer {
    fn default() -> Self {
        Self { threshold: 0.02, mask: None, heat_map: None }
    }
}

/// Two files to compare.
struct Files {
    pass: Option<String>,
    reference: PathBuf,
    port: PathBuf,
    look: Option<Look>,
}

impl Comparer {
    /// Compares two image files, or a kit's folder and a folder of images named like its references.
    pub fn compare(&self, reference: &Path, port: &Path) -> Result<Report> {
        self.check([reference, port])?;
        let mask = self.mask.as_deref().map(Pixels::open).transpose()?;
        if let Some(folder) = kit::folder_of(reference) {
            let matched = kit::match_files(&folder, port)?;
            let report = self.report(&matched.files, mask.as_ref())?;
            let unchecked = report.first_divergence.as_ref().map(|pass| matched.unchecked_before(pass));
            return Ok(Report { missing: matched.missing, unchecked: unchecked.unwrap_or_default(), ..report });
        }
        self.report(&[Files { pass: None, reference: reference.into(), port: port.into(), look: None }], mask.as_ref())
    }

    fn check(&self, inputs: [&Path; 2]) -> Result<()> {
        if !(0.0..=1.0).contains(&self.threshold) {
            return Err(Error::Input(format!("the threshold must be from 0 to 1, not {}", self.threshold)));
        }
        let Some(heat_map) = &self.heat_map else { return Ok(()) };
        let is_same = |input: &Path| files::identity(input) == files::identity(heat_map);
        if files::extension(heat_map) != "png" || inputs.into_iter().chain(self.mask.as_deref()).any(is_same) {
            return Err(Problem::in_file(heat_map, "the heat map needs a .png file of its own. Name another").into());
        }
        Ok(())
    }

    fn report(&self, all: &[Files], mask: Option<&Pixels>) -> Result<Report> {
        let (mut images, mut shown) = (Vec::<Difference>::new(), None::<Errors>);
        let mut mask_fits = false;
        for files in all {
            let pair = Pair::open(files, mask)?;
            mask_fits |= mask.is_none_or(|mask| mask.size == pair.reference.size);
            let (difference, errors) = pair.measure(files, self.threshold)?;
            if !images.iter().any(|earlier| earlier.diverges) {
                shown = Some(errors);
            }
            images.push(difference);
        }
        if let Some(mask) = self.mask.as_deref().filter(|_| !mask_fits) {
            return Err(Problem::in_file(mask, "the mask is not the size of the images. Make it so").into());
        }
        if let Some((path, Errors { size, flip })) = self.heat_map.as_ref().zip(shown) {
            output::write(path, |file| write_png(file, size, &flip::heat_map(&flip, size.x as usize)))?;
        }
        Ok(Report::new(images, self.threshold, self.heat_map.clone()))
    }
}
