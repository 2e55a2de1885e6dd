//! Splits triangles until their edges are short enough.

use std::collections::HashMap;

use glam::Vec3;

use crate::mesh::MeshData;

/// Halves every edge that is longer than `limit` gives for its middle.
///
/// Whether an edge is split depends on that edge alone, so the triangles on its two sides agree, and there are no cracks.
pub fn subdivide(triangles: impl IntoIterator<Item = [Vec3; 3]>, limit: impl Fn(Vec3) -> f32) -> MeshData {
    let (mut mesh, mut known) = (MeshData::default(), HashMap::new());
    let mut waiting = Vec::from_iter(triangles);
    while let Some([a, b, c]) = waiting.pop() {
        let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
        let too_long = turns.filter(|[a, b, _]| a.distance(*b) > limit(a.midpoint(*b)));
        match too_long.max_by(|[a, b, _], [c, d, _]| a.distance(*b).total_cmp(&c.distance(*d))) {
            Some([a, b, c]) => waiting.extend([[a, a.midpoint(b), c], [a.midpoint(b), b, c]]),
            None => mesh.triangles.push([a, b, c].map(|corner| {
                *known.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    mesh.positions.push(corner);
                    mesh.positions.len() as u32 - 1
                })
            })),
        }
    }
    mesh
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_inner_edge_has_a_twin_and_the_area_is_kept() {
        let [a, b, c, d] = [[-8.0, -8.0], [-8.0, 8.0], [8.0, 8.0], [8.0, -8.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
        let mesh = subdivide([[a, b, c], [a, c, d]], |middle| 0.1 + 0.3 * middle.distance(Vec3::X));
        let edges: HashSet<_> = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        for &(from, to) in edges.iter().filter(|(from, to)| !edges.contains(&(*to, *from))) {
            assert_eq!(mesh.positions[from as usize].midpoint(mesh.positions[to as usize]).abs().max_element(), 8.0);
        }
        let area: f32 = mesh.corners().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
        assert!(mesh.triangles.len() > 500 && (area - 256.0).abs() < 0.01);
    }
}
