//! From what a user names to a scene's TOML.

use std::path::Path;

use meniscus_pack::{files, suggestion};

use crate::builtin;
use crate::error::{Error, Result};
use crate::library::Library;
use crate::source::Source;

/// The largest scene file, in mebibytes.
const MAX_FILE_SIZE: u64 = 16;

impl Source {
    /// Finds a built-in scene by name, reads a `.toml` file, or makes a scene round a file that a pack can show.
    pub fn find(scene: &Path, library: &Library) -> Result<Self> {
        let (name, folder) = (scene.display().to_string(), scene.with_file_name(""));
        if let Some(builtin) = builtin::all().find(|builtin| builtin.name.eq_ignore_ascii_case(&name)) {
            return Ok(Self { name: builtin.name.into(), ..Self::from_text(builtin.text) });
        }
        if files::extension(scene) == "toml" {
            let text = files::read_text(scene, MAX_FILE_SIZE)?;
            return Ok(Self { name, folder, file: Some(scene.into()), ..Self::from_text(text) });
        }
        match library.scene_for_file(Path::new(scene.file_name().unwrap_or_default())) {
            Some(text) => Ok(Self { name, folder, ..Self::from_text(text) }),
            None if scene.extension().is_none() && !scene.exists() => {
                let nearest = suggestion(&name, builtin::all().map(|builtin| builtin.name));
                Err(Error::Input(format!(
                    "there is no built-in scene `{name}`. {nearest} `meniscus list` shows them all"
                )))
            }
            None => Err(Error::Input(format!(
                "{name}: a scene is a TOML, PLY, VTK, VTU, VTP, bgeo, NPY, CSV, glTF, GLB or OBJ file"
            ))),
        }
    }
}
