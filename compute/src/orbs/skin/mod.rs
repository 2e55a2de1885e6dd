//! The passes of a skin. `docs/skin.md` gives the method.

mod build;
pub(super) mod sunlight;

pub(super) use self::build::{build, workgroups};
