//! Runs the generated programs on wgpu, with their bindings filled by name.

mod library;
mod passes;
mod set;
mod store;

pub(crate) use self::passes::{Gpu, Manner, Passes, PreparedDraw, Target, Threads};
pub(crate) use self::set::Set;
pub(crate) use self::store::{Shape, level_of};
