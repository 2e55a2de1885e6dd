//! What rocks and ice are carved from.

use std::collections::HashMap;

use glam::Vec3;
use meniscus_geometry::MeshData;
use meniscus_geometry::shapes::divided_cuboid;

/// A box, `cells` across, whose faces share the vertices along their edges, so that normals run smoothly across.
pub fn block(cells: u32) -> MeshData {
    let (mut known, mut positions) = (HashMap::new(), Vec::new());
    let mut index_of = |position: Vec3| {
        *known.entry((position * 2.0 * cells as f32).round().as_ivec3()).or_insert_with(|| {
            positions.push(position);
            positions.len() as u32 - 1
        })
    };
    let triangles = divided_cuboid(cells).corners().map(|corners| corners.map(&mut index_of)).collect();
    MeshData::new(positions, triangles)
}
