//! Trees of boxes over triangles, as `liquid/solids.glsl` walks them with no stack.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3A, Vec4};
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::builder::build_bvh2;

use crate::figure::Triangle;

/// A `Node` of `liquid/solids.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    least: Vec3,
    after: u32,
    most: Vec3,
    triangles: u32,
}

/// The trees of all solids, one after another.
#[derive(Default)]
pub struct Forest {
    pub nodes: Vec<Node>,
    pub corners: Vec<[Vec4; 3]>,
}

enum Visit {
    Enter(u32),
    /// Holds the node's number in the forest.
    Leave(usize),
}

impl Forest {
    /// Adds a tree, and returns its first node and the one after its last.
    pub fn plant(&mut self, triangles: &[Triangle]) -> [u32; 2] {
        let with_normal = |&[a, b, c]: &Triangle| {
            let normal = (b - a).cross(c - a).try_normalize()?;
            Some([a.extend(normal.x), b.extend(normal.y), c.extend(normal.z)].map(|corner| corner.as_vec4()))
        };
        let (first, corners) = (self.nodes.len() as u32, Vec::from_iter(triangles.iter().filter_map(with_normal)));
        if corners.is_empty() {
            return [first; 2];
        }
        let extent = |corners: &[Vec4; 3]| Aabb::from_points(&corners.map(Vec3A::from_vec4));
        let quality = BvhBuildParams { max_prims_per_leaf: 4, ..BvhBuildParams::fast_build() };
        let built = build_bvh2(&Vec::from_iter(corners.iter().map(extent)), quality, &mut Default::default());

        let mut waiting = vec![Visit::Enter(0)];
        while let Some(visit) = waiting.pop() {
            let node = match visit {
                Visit::Enter(number) => &built.nodes[number as usize],
                Visit::Leave(number) => {
                    self.nodes[number].after = self.nodes.len() as u32;
                    continue;
                }
            };
            waiting.push(Visit::Leave(self.nodes.len()));
            let (least, most) = (node.aabb().min.into(), node.aabb().max.into());
            self.nodes.push(Node { least, after: 0, most, triangles: 8 * self.corners.len() as u32 + node.prim_count });
            if node.is_leaf() {
                let run = &built.primitive_indices[node.first_index as usize..][..node.prim_count as usize];
                self.corners.extend(run.iter().map(|&triangle| corners[triangle as usize]));
            } else {
                waiting.extend([node.first_index + 1, node.first_index].map(Visit::Enter));
            }
        }
        [first, self.nodes.len() as u32]
    }
}
