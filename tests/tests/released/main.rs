//! What users wrote and stored with the first release. `program.rs` builds against that release unchanged, and the
//! files in `format_1` are from it. Neither may be edited to suit a later one.

#![allow(deprecated, clippy::unwrap_used)]

mod program;
mod stored;
