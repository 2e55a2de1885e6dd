//! A pass as plain data. Resources are indices into the graph's list.

use std::sync::Arc;

use glam::UVec3;
use meniscus_gpu::{Access, Load, Program, Raster};

pub(crate) struct Pass {
    pub name: Arc<str>,
    /// At most one for each resource.
    pub uses: Vec<Use>,
    pub work: Work,
}

/// All that a pass does to one resource.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Use {
    pub resource: usize,
    pub access: Access,
    /// Whether the pass replaces the whole resource, so that nothing written earlier matters.
    pub replaces: bool,
}

pub(crate) enum Work {
    Dispatch { program: Arc<Program>, sets: Vec<Set>, groups: Groups },
    Render { color: Option<(usize, Load)>, depth: Option<(usize, Load)>, draws: Vec<Draw> },
    Copy { source: usize, target: usize },
    Zero { targets: Vec<usize> },
    Upload { target: usize, bytes: Arc<Vec<u8>> },
    Download { source: usize },
}

pub(crate) enum Groups {
    Direct(UVec3),
    Indirect(usize),
}

pub(crate) struct Draw {
    pub program: Arc<Program>,
    pub raster: Raster,
    pub sets: Vec<Set>,
    /// One buffer for each of the program's vertex inputs.
    pub vertices: Vec<usize>,
    pub indices: Option<usize>,
    pub count: u32,
}

/// Binding numbers and their contents. Draws that share a set share the allocation, so it is bound once.
pub(crate) type Set = Arc<[(u32, Entry)]>;

pub(crate) enum Entry {
    Uniforms(Vec<u8>),
    /// Samplers are part of the layout, so this only marks the set as needed.
    Sampler,
    Texture(usize),
    Storage(usize),
}

impl Work {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Dispatch { .. } => "compute",
            Self::Render { .. } => "graphics",
            _ => "copy",
        }
    }
}
