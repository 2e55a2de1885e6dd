//! The outcome of a comparison.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::measure::Difference;

/// The outcome of a comparison.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether no image diverges.
    pub matches: bool,
    /// What the images were held to.
    pub threshold: f64,
    /// The id of the first pass of a kit with an image that diverges.
    pub first_divergence: Option<String>,
    /// The earlier passes whose results reach that one without being compared, such as those that fill buffers.
    pub unchecked: Vec<String>,
    /// Each image that was compared, in the order of the frame.
    pub images: Vec<Difference>,
    /// The references of a kit that the port has no image for.
    pub missing: Vec<String>,
    /// Where the heat map was saved.
    pub heat_map: Option<PathBuf>,
}

impl Report {
    pub(super) fn new(images: Vec<Difference>, threshold: f64, heat_map: Option<PathBuf>) -> Self {
        let first = images.iter().find(|image| image.diverges);
        let (matches, first_divergence) = (first.is_none(), first.and_then(|image| image.pass.clone()));
        Self { matches, threshold, first_divergence, unchecked: Vec::new(), images, missing: Vec::new(), heat_map }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.images.iter().map(|it| it.image.chars().count()).fold("image".len(), usize::max);
        writeln!(out, "{:width$}  mean FLIP  mean error   RMS error   max error      off", "image")?;
        for Difference { image, flip, mean_error, rms_error, max_error, off, diverges, .. } in &self.images {
            let errors = format!("{flip:9.5}  {mean_error:10.5}  {rms_error:10.5}  {max_error:10.5}");
            writeln!(
                out,
                "{image:width$}  {errors}  {:6.2}%{}",
                100.0 * off,
                if *diverges { "  diverges" } else { "" }
            )?;
        }
        writeln!(out)?;
        if !self.missing.is_empty() {
            let (missing, all) = (self.missing.len(), self.missing.len() + self.images.len());
            writeln!(
                out,
                "The port has no file for {missing} of the kit's {all} images, such as {}.",
                self.missing[0]
            )?;
        }
        match &self.first_divergence {
            Some(pass) => writeln!(out, "The first pass that diverges is {pass}.")?,
            None if self.matches => writeln!(out, "The port matches, within {}.", self.threshold)?,
            None => writeln!(out, "The port diverges by more than {}.", self.threshold)?,
        }
        // Later passes only inherit what went wrong.
        for image in self.images.iter().filter(|image| image.pass == self.first_divergence) {
            image.slips.iter().try_for_each(|slip| writeln!(out, "Seen in {}: {slip}.", image.image))?;
        }
        if !self.unchecked.is_empty() {
            writeln!(out, "It also depends on results that were not compared, from {}.", self.unchecked.join(", "))?;
        }
        self.heat_map.iter().try_for_each(|path| writeln!(out, "The heat map is {}.", path.display()))
    }
}
