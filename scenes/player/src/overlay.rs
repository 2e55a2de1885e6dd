//! The folders whose GLSL replaces the built-in sources.

use std::path::PathBuf;

/// Those in `MENISCUS_SHADERS`, which is a list like `PATH`. The first lies on top, and so comes last.
pub fn folders() -> impl Iterator<Item = PathBuf> {
    let listed = Vec::from_iter(std::env::split_paths(&std::env::var_os("MENISCUS_SHADERS").unwrap_or_default()));
    listed.into_iter().rev().filter_map(|folder| std::path::absolute(folder).ok())
}
