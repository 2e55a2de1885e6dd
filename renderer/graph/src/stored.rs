//! Resources that outlive a frame. An executor keeps each on the GPU until its last clone is dropped.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use bytemuck::Pod;
use meniscus_gpu::{Access, Format, ImageDesc, Shape};

use crate::handle::Desc;

pub(crate) struct Stored {
    pub id: u64,
    pub name: Arc<str>,
    pub shape: Shape,
    pub usage: Access,
    /// Its first contents; zeros if empty.
    pub initial: Arc<Vec<u8>>,
    /// How many vertices those contents refer to, if they are indices.
    vertices_indexed: OnceLock<u64>,
}

impl std::fmt::Debug for Stored {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {:?}", self.name, self.shape)
    }
}

impl Stored {
    fn new(name: &str, shape: Shape, usage: Access, initial: Vec<u8>) -> Arc<Self> {
        let usage = usage | Access::DRAW_SAMPLED | Access::COPY_SOURCE | Access::COPY_TARGET;
        let (initial, vertices_indexed) = (Arc::new(initial), OnceLock::new());
        Arc::new(Self { id: unique_id(), name: name.into(), shape, usage, initial, vertices_indexed })
    }

    /// How many vertices its first `count` words refer to, as indices.
    pub fn vertices_indexed(&self, count: u32) -> u64 {
        let words = self.initial.as_chunks().0;
        let reach = || words.iter().take(count as usize).map(|word| u32::from_ne_bytes(*word)).max();
        let reach = || reach().map_or(0, |greatest| u64::from(greatest) + 1);
        if count as usize >= words.len() { *self.vertices_indexed.get_or_init(reach) } else { reach() }
    }
}

pub(crate) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Read-only data, such as a texture or vertices. It is uploaded when a pass first needs it. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Asset(pub(crate) Arc<Stored>);

/// Equal only to its clones.
impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Eq for Asset {}

impl std::hash::Hash for Asset {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.id.hash(state);
    }
}

impl Asset {
    /// A buffer of `items`.
    pub fn buffer<T: Pod>(name: &str, items: &[T]) -> Self {
        Self::of_parts(name, &[items])
    }

    /// A buffer of some lists, end to end.
    #[doc(hidden)]
    pub fn of_parts<T: Pod>(name: &str, parts: &[&[T]]) -> Self {
        let bytes = Vec::from_iter(parts.iter().map(|part| bytemuck::cast_slice::<T, u8>(part))).concat();
        Self(Stored::new(name, Shape::Buffer(bytes.len() as u64), Access::empty(), bytes))
    }

    /// A texture whose levels follow one another in `texels`, largest first, with the top row first.
    ///
    /// # Panics
    /// If `texels` is not exactly as long as `desc` says.
    pub fn texture<T: Pod>(name: &str, desc: ImageDesc, texels: &[T]) -> Self {
        let bytes = bytemuck::cast_slice(texels).to_vec();
        assert_eq!(bytes.len() as u64, desc.bytes(), "the texels of `{name}` do not match its size");
        Self(Stored::new(name, Shape::Image(desc), Access::empty(), bytes))
    }

    /// Its kind and size.
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// What it was made of.
    pub fn bytes(&self) -> &[u8] {
        &self.0.initial
    }
}

/// A resource whose contents last from frame to frame. It starts as zeros. `D` is an [`ImageDesc`], or a buffer's
/// size in bytes. [`Graph::persistent`](crate::Graph::persistent) gives its handle for a frame.
#[derive(Clone, Debug)]
pub struct Persistent<D> {
    pub(crate) stored: Arc<Stored>,
    pub(crate) desc: D,
}

impl<D: Desc> Persistent<D> {
    /// Describes the resource. It takes no GPU memory until a pass uses it.
    pub fn new(name: &str, desc: D) -> Self {
        let usage = match desc.shape() {
            Shape::Image(image) if image.depth.is_some() => Access::COMPUTE_WRITE,
            Shape::Image(image) if image.format == Format::Depth32Float => Access::DEPTH_TARGET,
            Shape::Image(image) if image.format.is_srgb() || image.samples > 1 => Access::COLOR_TARGET,
            _ => Access::COLOR_TARGET | Access::COMPUTE_WRITE,
        };
        Self { stored: Stored::new(name, desc.shape(), usage, Vec::new()), desc }
    }

    /// Its kind and size.
    pub fn shape(&self) -> Shape {
        self.stored.shape
    }

    /// The same resource, in a type that images and buffers share.
    pub fn erased(&self) -> Persistent<Shape> {
        Persistent { stored: self.stored.clone(), desc: self.shape() }
    }
}

/// An image that each frame writes anew, and the next can read. [`Graph::history`](crate::Graph::history) gives both
/// handles for a frame.
#[derive(Clone, Debug)]
pub struct History {
    pub(crate) before: Persistent<ImageDesc>,
    pub(crate) now: Persistent<ImageDesc>,
}

impl History {
    /// Describes the image. The first frame reads zeros.
    pub fn new(name: &str, desc: ImageDesc) -> Self {
        Self { before: Persistent::new(&format!("{name}.before"), desc), now: Persistent::new(name, desc) }
    }
}
