//! Generates the green-key drawings of the cups that ship, and passes each through the import.

mod cups;
mod easel;

use std::path::Path;

use meniscus_cup::{Cup, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for (name, easel) in [("tumbler", cups::tumbler()), ("stemmed", cups::stemmed()), ("stein", cups::stein())] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes/packs/bar/cups").join(name);
        let drawing = easel.image();
        let mut cup = Cup::find(&drawing, &Options::default())?;
        cup.file.height = f64::from(cup.sprite.height()) / f64::from(easel::PIXELS_PER_MM) / 1000.0;
        drawing.save(folder.join("drawing.png"))?;
        for (file, bytes) in cup.files()? {
            std::fs::write(folder.join(file), bytes)?;
        }
    }
    Ok(())
}
