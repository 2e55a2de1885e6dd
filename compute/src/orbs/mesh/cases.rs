//! The triangles of marching cubes for each of a cell's 256 cases, worked out from two rules.
//!
//! A face whose liquid corners are opposite keeps them joined, in both of its cells, so the mesh is closed. No
//! triangle has a side across a face but the surface's own outline there, so every side has exactly two triangles.
//!
//! A corner has a bit for each axis. An edge is four times its axis, plus a bit for its side along each of the next two.

/// As `Cases` in `mesh/lattice.glsl`.
pub fn table() -> Vec<u64> {
    let packed = |wet: u8| {
        let edges: Vec<_> = triangles(wet).concat();
        edges.iter().rfold(0, |fields, edge| fields << 4 | *edge as u64) << 4 | (edges.len() / 3) as u64
    };
    (0..=u8::MAX).map(packed).collect()
}

/// Anticlockwise from the air.
fn triangles(wet: u8) -> Vec<[usize; 3]> {
    let (mut next, mut triangles) = (outlines(wet), Vec::new());
    for start in 0..next.len() {
        let mut edge = start;
        let outline: Vec<_> = std::iter::from_fn(|| next[edge].take().inspect(|next| edge = *next)).collect();
        triangles.extend(fill(&outline).expect("each outline can be filled within the cell"));
    }
    triangles
}

/// For each edge that the surface cuts, the next round its outline.
fn outlines(wet: u8) -> [Option<usize>; 12] {
    let mut next = [None; 12];
    for face in faces() {
        let is_wet = |step: usize| wet >> face[step % 4] & 1 == 1;
        let edge_after = |step: usize| edge_between(face[step % 4], face[(step + 1) % 4]);
        // Each run of dry corners is cut off by itself.
        for last_wet in (0..4).filter(|step| is_wet(*step) && !is_wet(step + 1)) {
            let last_dry = (last_wet + 1..last_wet + 4).find(|step| is_wet(step + 1)).expect("one corner is wet");
            next[edge_after(last_dry)] = Some(edge_after(last_wet));
        }
    }
    next
}

/// Each face's corners, anticlockwise from outside the cell.
fn faces() -> impl Iterator<Item = [usize; 4]> {
    (0..3).flat_map(|axis| {
        let [out, u, v] = [0, 1, 2].map(|turn| 1 << ((axis + turn) % 3));
        [[0, v, u | v, u], [out, out | u, out | u | v, out | v]]
    })
}

fn edge_between(from: usize, to: usize) -> usize {
    let axis = (from ^ to).trailing_zeros() as usize;
    4 * axis + (from >> ((axis + 1) % 3) & 1) + 2 * (from >> ((axis + 2) % 3) & 1)
}

fn share_a_face(one: usize, other: usize) -> bool {
    let has = |face: [usize; 4], edge| (0..4).any(|step| edge_between(face[step], face[(step + 1) % 4]) == edge);
    faces().any(|face| has(face, one) && has(face, other))
}

/// Splits a polygon at the triangle that stands on its closing side.
fn fill(polygon: &[usize]) -> Option<Vec<[usize; 3]>> {
    let &[first, _, .., last] = polygon else { return Some(Vec::new()) };
    let is_allowed = |part: &[usize]| part.len() == 2 || !share_a_face(part[0], part[part.len() - 1]);
    (1..polygon.len() - 1).find_map(|apex| {
        let [before, after] = [&polygon[..=apex], &polygon[apex..]].map(|part| is_allowed(part).then(|| fill(part))?);
        Some([before?, vec![[first, polygon[apex], last]], after?].concat())
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use glam::{IVec3, Vec3};
    use meniscus_frame::noise::random;

    use super::*;

    #[test]
    fn random_noise_gives_a_closed_manifold_that_faces_the_air() {
        const SIDE: i32 = 20;
        let is_wet = |node: IVec3| {
            let is_within = node.min_element() > 0 && node.max_element() < SIDE;
            is_within && random(7, node.dot(IVec3::new(1, 32, 1024)) as u32) < 0.5
        };
        let (mut sides, mut volume, mut seen) = (HashMap::new(), 0.0, [false; 256]);
        for cell in (0..SIDE.pow(3)).map(|index| IVec3::new(index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE)) {
            let corner = |bits: i32| cell + (IVec3::new(bits, bits >> 1, bits >> 2) & 1);
            let wet = (0..8).fold(0, |wet, bits| wet | u8::from(is_wet(corner(bits))) << bits);
            seen[usize::from(wet)] = true;
            assert!(triangles(wet).len() <= 5);
            for triangle in triangles(wet) {
                // Twice the middle of each edge.
                let [a, b, c] = triangle.map(|edge| {
                    let axis = |turn: usize| IVec3::AXES[(edge / 4 + turn) % 3];
                    2 * (cell + (edge as i32 & 1) * axis(1) + (edge as i32 >> 1 & 1) * axis(2)) + axis(0)
                });
                [(a, b), (b, c), (c, a)].into_iter().for_each(|side| *sides.entry(side).or_insert(0) += 1);
                volume += Vec3::dot(a.as_vec3(), b.as_vec3().cross(c.as_vec3())) / 48.0;
            }
        }
        assert!(seen.iter().all(|seen| *seen));
        assert!(sides.iter().all(|(&(from, to), &count)| count == 1 && sides.get(&(to, from)) == Some(&1)));
        assert!((0.4..0.7).contains(&(volume / (SIDE - 1).pow(3) as f32)), "{volume}");
    }
}
