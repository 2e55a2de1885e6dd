//! The GLSL of Meniscus, embedded, with a folder for each effect.

use include_dir::{Dir, include_dir};

static GLSL: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/glsl");

/// The source with a logical name such as `frame/sky.glsl`.
pub fn source(name: &str) -> Option<&'static str> {
    GLSL.get_file(name)?.contents_utf8()
}

/// The logical name of every embedded source.
pub fn names() -> impl Iterator<Item = &'static str> {
    GLSL.dirs().flat_map(Dir::files).filter_map(|file| file.path().to_str())
}
