//! A graph's record of one resource.

use std::sync::Arc;

use meniscus_gpu::{self as gpu, Layout, Part, Shape};

use crate::stored::Stored;

pub(crate) struct Resource {
    pub name: Arc<str>,
    pub shape: Shape,
    pub origin: Origin,
    /// The passes that have written it so far.
    pub writers: Vec<usize>,
    /// Whether its last contents count as a result of the graph.
    pub kept: bool,
}

pub(crate) enum Origin {
    Transient,
    Stored(Arc<Stored>),
    /// A stored resource before its first contents.
    Unfilled(Arc<Stored>),
    /// A target that belongs to the caller, such as a swapchain image.
    External(Arc<gpu::Image>),
    /// A host's image or buffer, whose contents count. It rests in this layout.
    Lent(gpu::Resource, Layout),
    /// A view of an earlier resource. Passes bind the view, and are planned as using the whole.
    Part {
        whole: usize,
        part: Part,
    },
}
