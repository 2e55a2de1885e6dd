//! Handles to a graph's resources.

use glam::UVec2;
use meniscus_gpu::{ImageDesc, Shape};

/// One version of a resource. Writing through a handle moves it on to the next version, and using an older copy of it
/// afterwards is an error. `D` is the resource's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle<D> {
    pub(crate) version: Version,
    pub(crate) desc: D,
}

/// A handle to an image.
pub type Image = Handle<ImageDesc>;
/// A handle to a buffer.
pub type Buffer = Handle<u64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    pub graph: u64,
    pub resource: usize,
    /// How many passes had written the resource.
    pub writes: u32,
}

impl<D> Handle<D> {
    /// The version that a write replaces.
    pub(crate) fn advance(&mut self) -> Version {
        let replaced = self.version;
        self.version.writes += 1;
        replaced
    }
}

impl Image {
    /// The image's shape.
    pub fn desc(&self) -> ImageDesc {
        self.desc
    }

    /// The image's width and height.
    pub fn size(&self) -> UVec2 {
        self.desc.size()
    }
}

/// The kinds of shape that a handle can have: an image's, a buffer's, or either.
pub trait Desc: Copy {
    fn shape(self) -> Shape;
}

impl Desc for ImageDesc {
    fn shape(self) -> Shape {
        Shape::Image(self)
    }
}

impl Desc for Shape {
    fn shape(self) -> Shape {
        self
    }
}

impl Desc for u64 {
    fn shape(self) -> Shape {
        Shape::Buffer(self)
    }
}
