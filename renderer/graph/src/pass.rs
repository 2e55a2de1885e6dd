//! A pass as plain data. Resources are indices into the graph's list.

use std::ops::Range;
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

/// The commands of a pass. It is exhaustive, so that a new kind of work cannot slip past whatever exports it.
#[derive(Clone)]
#[allow(missing_docs, reason = "each variant holds the arguments of the `Graph` method that declares it")]
pub enum Work {
    Dispatch { program: Arc<Program>, sets: Vec<Set>, groups: Groups },
    Render { color: Option<(usize, Load)>, depth: Option<(usize, Load)>, draws: Vec<Draw> },
    Copy { source: usize, target: usize },
    Zero { targets: Vec<usize> },
    Upload { target: usize, bytes: Arc<Vec<u8>> },
    Download { source: usize },
}

/// How many workgroups a dispatch runs.
#[derive(Clone, Copy)]
pub enum Groups {
    /// This many along each axis.
    Direct(UVec3),
    /// As many as the first three words of this buffer say.
    Indirect(usize),
}

/// One draw of a list of triangles.
#[derive(Clone)]
#[non_exhaustive]
pub struct Draw {
    /// Its shaders.
    pub program: Arc<Program>,
    /// Its fixed-function state.
    pub raster: Raster,
    /// The contents of each of the program's sets.
    pub sets: Vec<Set>,
    /// One buffer for each of the program's vertex inputs.
    pub vertices: Vec<usize>,
    /// A buffer of 32-bit indices.
    pub indices: Option<usize>,
    /// How many indices or vertices are drawn.
    pub count: u32,
    /// The values of `gl_InstanceIndex` that they are drawn for.
    pub instances: Range<u32>,
    /// A buffer whose first words replace the count and the instances.
    pub arguments: Option<usize>,
}

/// Binding numbers and their contents, in the order of the program's slots. Draws that share a set share the
/// allocation, so it is bound once.
pub type Set = Arc<[(u32, Entry)]>;

/// The contents of one binding.
pub enum Entry {
    /// A packed uniform block.
    Uniforms(Vec<u8>),
    /// Samplers are part of the layout, so this only marks the set as needed.
    Sampler,
    /// An image to sample or fetch from.
    Texture(usize),
    /// A storage image or buffer.
    Storage(usize),
}

impl Work {
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Dispatch { .. } => "compute",
            Self::Render { .. } => "graphics",
            _ => "copy",
        }
    }
}
