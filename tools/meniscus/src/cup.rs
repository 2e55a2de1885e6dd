//! `meniscus cup`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use meniscus_cup::Options;
use meniscus_player::{Error, Result, output};

#[derive(Args)]
pub struct Cup {
    /// A PNG, JPEG or WebP file: art with a green cavity, or a pencil sketch on paper
    image: PathBuf,
    /// The folder for sprite.png, mask.png and cup.toml
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The height of the whole cup, from 0.01 to 1 [default: that at which it holds 300 ml, up to 0.16]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    height: Option<f64>,
    /// Cut the stem and the foot away, so that the bowl stands on the counter
    #[arg(long)]
    crop_stem: bool,
}

impl Cup {
    pub fn run(self) -> Result<String> {
        let mut options = Options::default();
        (options.height, options.crop_stem) = (self.height, self.crop_stem);
        let cup = meniscus_cup::Cup::open(&self.image, &options)?;
        let files = cup.files()?.map(|(name, bytes)| (self.output.join(name), bytes));

        let drawing = self.image.canonicalize().ok();
        if let Some((path, _)) = files.iter().find(|(path, _)| path.canonicalize().ok() == drawing) {
            return Err(Error::Input(format!("{} is the drawing itself. Choose another folder", path.display())));
        }
        for (path, bytes) in files.iter().filter(|(path, bytes)| !std::fs::read(path).is_ok_and(|old| old == *bytes)) {
            output::write(path, |file| file.write_all(bytes))?;
        }
        let ((width, height), folder) = (cup.sprite.dimensions(), self.output.display());
        let (centimetres, capacity) = (100.0 * cup.file.height, cup.file.capacity(height));
        Ok(format!("{folder}: {width}x{height} pixels, {centimetres:.1} cm high, holds {capacity:.0} ml"))
    }
}
