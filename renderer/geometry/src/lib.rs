//! Boxes, triangle meshes, plain shapes, noise and sRGB, all on the CPU. `meniscus-frame` offers the same types.

mod bounds;
pub mod color;
mod lathe;
mod mesh;
pub mod noise;
pub mod shapes;
mod subdivide;

pub use bounds::Bounds;
use glam::UVec2;
pub use lathe::lathe;
pub use mesh::MeshData;
pub use subdivide::subdivide;

/// Each column and row of a grid or an image, in memory order.
pub fn positions(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}
