//! Resources that outlive a frame. An executor keeps each on the GPU until its last clone is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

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
}

impl std::fmt::Debug for Stored {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {:?}", self.name, self.shape)
    }
}

impl Stored {
    fn new(name: &str, shape: Shape, usage: Access, initial: Vec<u8>) -> Arc<Self> {
        let usage = usage | Access::DRAW_SAMPLED | Access::COPY_SOURCE | Access::COPY_TARGET;
        Arc::new(Self { id: unique_id(), name: name.into(), shape, usage, initial: Arc::new(initial) })
    }
}

pub(crate) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Read-only data, such as a texture or vertices. It is uploaded when a pass first needs it. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Asset(pub(crate) Arc<Stored>);

impl Asset {
    /// A buffer of `items`.
    pub fn buffer<T: Pod>(name: &str, items: &[T]) -> Self {
        let bytes = bytemuck::cast_slice(items).to_vec();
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
}
