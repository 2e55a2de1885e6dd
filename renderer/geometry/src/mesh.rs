//! Triangle meshes.

use glam::{DVec3, UVec2, Vec2, Vec3, Vec4};

use crate::bounds::Bounds;
use crate::positions;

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
    /// Where to read a normal map, and a roughness map, if that is not at `uvs`.
    pub map_uvs: Vec<Vec4>,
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
            map_uvs: spread(&self.map_uvs, self),
            colors: spread(&self.colors, self),
            ..Self::new(spread(&self.positions, self), triangles)
        }
    }

    /// The same mesh, moved and stretched to fill the cube from -0.5 to 0.5.
    pub fn filling_unit_cube(mut self) -> Self {
        let bounds = self.bounds();
        let (center, size) = (bounds.center().as_vec3(), bounds.size().as_vec3());
        self.positions.iter_mut().for_each(|position| *position = (*position - center) / size);
        self
    }

    /// Adds a grid of quads. Seen from the front, u runs right and v down.
    pub fn add_sheet(&mut self, cells: UVec2, position: impl Fn(Vec2) -> Vec3) {
        let (first, row) = (self.positions.len() as u32, cells.x + 1);
        for uv in positions(cells + 1).map(|at| at.as_vec2() / cells.as_vec2()) {
            self.positions.push(position(uv));
            self.uvs.push(uv);
        }
        for corner in positions(cells).map(|at| first + at.y * row + at.x) {
            self.triangles.extend([[corner, corner + row, corner + 1], [corner + 1, corner + row, corner + row + 1]]);
        }
    }

    /// The mean of the faces at each vertex. A triangle that names a missing vertex does not count.
    pub fn smooth_normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let [Some(&a), Some(&b), Some(&c)] = triangle.map(|vertex| self.positions.get(vertex as usize)) else {
                continue;
            };
            triangle.iter().for_each(|&vertex| sums[vertex as usize] += (b - a).cross(c - a));
        }
        sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
    }
}
