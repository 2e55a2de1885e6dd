//! `meniscus new`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use meniscus_pack::files;
use meniscus_player::{Error, Result, output};

#[derive(Args)]
pub struct New {
    /// The scene's name. `.toml` is added to it
    name: PathBuf,
}

impl New {
    pub fn run(self) -> Result<String> {
        let path =
            if files::extension(&self.name) == "toml" { self.name } else { self.name.with_added_extension("toml") };
        if path.symlink_metadata().is_ok() {
            return Err(Error::Input(format!("{} is already there. Choose another name", path.display())));
        }
        output::write(&path, |file| file.write_all(include_bytes!("starter.toml")))?;
        Ok(format!("Wrote {0}. See it with `meniscus view {0}`", path.display()))
    }
}
