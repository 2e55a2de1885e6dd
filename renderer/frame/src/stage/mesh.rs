//! Meshes that are ready to draw.

use glam::{Vec2, Vec4};
use meniscus_geometry::{Bounds, MeshData};
use meniscus_graph::{Asset, Geometry};

/// A mesh that can be drawn. Clones share their buffers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// Its vertex inputs and indices.
    pub geometry: Geometry,
    /// Its box, about its own origin.
    pub bounds: Bounds,
    /// Whether its box was measured from its vertices, and so can be trusted to cull it.
    pub(super) is_measured: bool,
}

impl Mesh {
    /// A mesh with the inputs of `frame/mesh.vert`: `position`, `normal`, `uv` and `color`. If a triangle names a
    /// missing vertex, the pass that draws it is a mistake.
    pub fn new(name: &str, data: &MeshData) -> Self {
        fn buffer<T: bytemuck::Pod>(
            name: String,
            given: &[T],
            count: usize,
            default: impl FnOnce() -> Vec<T>,
        ) -> Asset {
            if given.len() == count { Asset::buffer(&name, given) } else { Asset::buffer(&name, &default()) }
        }
        let count = data.positions.len();
        let geometry = Geometry::new(count as u32)
            .attribute("position", &Asset::buffer(&format!("{name}.position"), &data.positions))
            .attribute("normal", &buffer(format!("{name}.normal"), &data.normals, count, || data.smooth_normals()))
            .attribute("uv", &buffer(format!("{name}.uv"), &data.uvs, count, || vec![Vec2::ZERO; count]))
            .attribute("color", &buffer(format!("{name}.color"), &data.colors, count, || vec![Vec4::ONE; count]))
            .indexed(&Asset::buffer(&format!("{name}.indices"), &data.triangles), 3 * data.triangles.len() as u32);
        let has_map_uvs = count > 0 && data.map_uvs.len() == count;
        let geometry = if has_map_uvs {
            geometry.attribute("map_uvs", &Asset::buffer(&format!("{name}.map_uvs"), &data.map_uvs))
        } else {
            geometry
        };
        Self { geometry, bounds: data.bounds(), is_measured: true }
    }

    /// A mesh for a vertex shader of the caller's own.
    pub fn custom(geometry: Geometry, bounds: Bounds) -> Self {
        Self { geometry, bounds, is_measured: false }
    }
}
