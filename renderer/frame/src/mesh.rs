//! Triangle meshes, on the CPU and ready to draw.

use glam::{DVec3, Vec2, Vec3, Vec4};
use meniscus_graph::{Asset, Geometry};

use crate::bounds::Bounds;

/// Triangles whose front faces wind counter-clockwise. An attribute that is not given for every vertex gets a default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MeshData {
    /// In metres about the mesh's own origin.
    pub positions: Vec<Vec3>,
    /// By default, the mean of the faces at each vertex.
    pub normals: Vec<Vec3>,
    /// From the top left of a texture. By default 0.
    pub uvs: Vec<Vec2>,
    /// Linear colours that multiply the material's. By default white.
    pub colors: Vec<Vec4>,
    /// Three vertices each.
    pub triangles: Vec<[u32; 3]>,
}

impl MeshData {
    /// A mesh with default attributes.
    pub fn new(positions: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self { positions, triangles, ..Self::default() }
    }

    /// The box around its vertices; a point at the origin if it has none.
    pub fn bounds(&self) -> Bounds {
        let around = Bounds::around(self.positions.iter().map(|position| position.as_dvec3()));
        around.unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO })
    }

    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|vertex| self.positions[vertex as usize]))
    }

    /// The same mesh with separate vertices and one normal for each triangle.
    pub fn faceted(&self) -> Self {
        fn spread<T: Copy>(attribute: &[T], mesh: &MeshData) -> Vec<T> {
            mesh.triangles.as_flattened().iter().filter_map(|&vertex| attribute.get(vertex as usize).copied()).collect()
        }
        let triangles =
            (0..self.triangles.len() as u32).map(|first| [0, 1, 2].map(|corner| 3 * first + corner)).collect();
        Self {
            uvs: spread(&self.uvs, self),
            colors: spread(&self.colors, self),
            ..Self::new(spread(&self.positions, self), triangles)
        }
    }

    fn smooth_normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for (triangle, [a, b, c]) in self.triangles.iter().zip(self.corners()) {
            triangle.iter().for_each(|&vertex| sums[vertex as usize] += (b - a).cross(c - a));
        }
        sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
    }
}

/// A mesh that can be drawn. Clones share their buffers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// Its vertex inputs and indices.
    pub geometry: Geometry,
    /// Its box, about its own origin.
    pub bounds: Bounds,
}

impl Mesh {
    /// A mesh with the inputs of `frame/mesh.vert`: `position`, `normal`, `uv` and `color`.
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
        Self { geometry, bounds: data.bounds() }
    }

    /// A mesh for a vertex shader of the caller's own.
    pub fn custom(geometry: Geometry, bounds: Bounds) -> Self {
        Self { geometry, bounds }
    }
}
