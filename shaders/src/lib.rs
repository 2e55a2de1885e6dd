//! The catalogue of the built-in GLSL. Each source lives in the `glsl` folder of the crate that uses it, and is found
//! here by its path within that folder.

use include_dir::{Dir, include_dir};

/// `build.rs` lists the same folders.
static FOLDERS: [Dir<'_>; 8] = [
    include_dir!("$CARGO_MANIFEST_DIR/../renderer/graph/glsl"),
    include_dir!("$CARGO_MANIFEST_DIR/../renderer/frame/glsl"),
    include_dir!("$CARGO_MANIFEST_DIR/../compute/glsl"),
    include_dir!("$CARGO_MANIFEST_DIR/../scenes/packs/water/glsl"),
    include_dir!("$CARGO_MANIFEST_DIR/../scenes/packs/liquid/glsl"),
    include_dir!("$CARGO_MANIFEST_DIR/../scenes/packs/bar/glsl"),
    include_dir!("$CARGO_MANIFEST_DIR/../scenes/player/glsl"),
    include_dir!("$CARGO_MANIFEST_DIR/../tools/kit/glsl"),
];

/// GLSL names of the first release, each with today's. A shader that uses the old ones still compiles.
#[doc(hidden)]
pub const RENAMED: &[(&str, &str)] = &[
    ("highlight", "ggx_specular"),
    ("openness", "ambient_occlusion"),
    ("sun_through_veils", "sun_transmittance"),
    ("veil_map", "transmittance_map"),
    ("veil_projection", "transmittance_projection"),
    ("VEIL_RADIUS", "TRANSMITTANCE_RADIUS"),
    ("VEIL_TAPS", "TRANSMITTANCE_TAPS"),
];

/// The source with a logical name such as `frame/sky.glsl`.
pub fn source(name: &str) -> Option<&'static str> {
    FOLDERS.iter().find_map(|folder| folder.get_file(name))?.contents_utf8()
}

/// The logical name of every embedded source.
pub fn names() -> impl Iterator<Item = &'static str> {
    FOLDERS.iter().flat_map(Dir::dirs).flat_map(Dir::files).filter_map(|file| file.path().to_str())
}
