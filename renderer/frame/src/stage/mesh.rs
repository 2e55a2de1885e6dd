//! Meshes that are ready to draw.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use meniscus_geometry::{Bounds, MeshData};
use meniscus_graph::{Asset, Geometry};

use super::outline::Outline;

/// A mesh that can be drawn. Clones share their buffers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// Its vertex inputs and indices.
    pub geometry: Geometry,
    /// Its box, about its own origin.
    pub bounds: Bounds,
    /// `None` unless its vertices are known. Only then can rays meet it, and its box be trusted to cull it.
    pub(crate) outline: Option<Arc<Outline>>,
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
        let has_map_uvs = count > 0 && data.map_uvs.len() == count;
        let outline = Outline {
            positions: Asset::buffer(&format!("{name}.position"), &data.positions),
            normals: buffer(format!("{name}.normal"), &data.normals, count, || data.smooth_normals()),
            uvs: buffer(format!("{name}.uv"), &data.uvs, count, || vec![Vec2::ZERO; count]),
            colors: buffer(format!("{name}.color"), &data.colors, count, || vec![Vec4::ONE; count]),
            map_uvs: has_map_uvs.then(|| Asset::buffer(&format!("{name}.map_uvs"), &data.map_uvs)),
            indices: Asset::buffer(&format!("{name}.indices"), &data.triangles),
            searchable: Default::default(),
        };
        let geometry = Geometry::new(count as u32)
            .attribute("position", &outline.positions)
            .attribute("normal", &outline.normals)
            .attribute("uv", &outline.uvs)
            .attribute("color", &outline.colors)
            .indexed(&outline.indices, 3 * data.triangles.len() as u32);
        let geometry = outline.map_uvs.iter().fold(geometry, |geometry, uvs| geometry.attribute("map_uvs", uvs));
        Self { geometry, bounds: data.bounds(), outline: Some(Arc::new(outline)) }
    }

    /// A mesh for a vertex shader of the caller's own.
    pub fn custom(geometry: Geometry, bounds: Bounds) -> Self {
        Self { geometry, bounds, outline: None }
    }
}
