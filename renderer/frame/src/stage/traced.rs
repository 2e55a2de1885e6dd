//! Content that is found by tracing rays in compute, not by drawing triangles.

use glam::{DVec3, Vec3};
use meniscus_geometry::Bounds;
use meniscus_graph::{Graph, Image};

use super::refractor::Refractor;
use super::spray::Spray;
use crate::view::View;

/// Where the ray through the centre of each pixel of a view first meets an object.
#[derive(Clone, Copy, Debug)]
pub struct Hits {
    /// `R32Float`: linear depth, or `NOTHING`.
    pub depth: Image,
    /// `Rgba16Float`: the outward normal. Alpha is the object's own.
    pub normal: Image,
}

/// An object's picture, ready to be composited.
#[derive(Clone, Copy, Debug)]
pub struct Shaded {
    /// `R32Float`: linear depth, wherever any sample is covered.
    pub depth: Image,
    /// `Rgba16Float`: light. Alpha is a whole number with a bit set for each covered MSAA sample.
    pub color: Image,
}

/// An object that the frame can trace from any view, and then composite with depth and coverage.
pub trait Traced {
    /// The start of its passes' names.
    fn name(&self) -> &str;

    /// A box that holds it, or all but strays. The frame sorts by this, and fits shadows and mirrors to it.
    fn bounds(&self) -> Bounds;

    /// The share of sunlight that it lets through; `None` if it casts no shadow.
    fn transmission(&self) -> Option<Vec3>;

    /// Adds passes that follow sunlight through it, if it can do better than a guess from its hits.
    ///
    /// The image is `Rgba16Float` and fills the sun's view. It has what the light behind the object is multiplied by,
    /// and in alpha the depth from which that holds, as a share of the view's width.
    fn sunlight(&self, _graph: &mut Graph, _sun: &View) -> Option<Image> {
        None
    }

    /// It as a clear body for the rays of `traced` and `reference`, about `origin`. With `None` it is composited over
    /// their picture, and they do not see it.
    fn refractor(&self, _origin: DVec3) -> Option<Refractor> {
        None
    }

    /// The droplets that fly round it.
    fn spray(&self) -> Option<Spray> {
        None
    }

    /// Adds the passes that find it.
    fn trace(&self, graph: &mut Graph, view: &View) -> Hits;

    /// Adds the passes that light it. The view's captures hold what is behind it, and its clip plane may cut it.
    fn shade(&self, graph: &mut Graph, view: &View, hits: Hits) -> Shaded;
}
