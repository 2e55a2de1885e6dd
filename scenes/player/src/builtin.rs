//! The scenes that ship with Meniscus.

use include_dir::{Dir, include_dir};

static SCENES: Dir = include_dir!("$CARGO_MANIFEST_DIR/builtin");

/// A built-in scene.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Builtin {
    /// What to call it.
    pub name: &'static str,
    /// What it shows: its first comment.
    pub summary: &'static str,
    /// Its TOML.
    pub text: &'static str,
}

/// Every built-in scene, in order of name.
pub fn all() -> impl Iterator<Item = Builtin> {
    SCENES.files().filter_map(|file| {
        let text = file.contents_utf8()?;
        Some(Builtin {
            name: file.path().file_stem()?.to_str()?,
            summary: text.lines().next()?.strip_prefix("# ")?,
            text,
        })
    })
}
