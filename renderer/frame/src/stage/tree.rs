//! Trees of boxes for rays to search, as `rays/tree.glsl` reads them.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use obvhs::aabb::Aabb;
use obvhs::bvh2::builder::build_bvh2;
use obvhs::{BvhBuildParams, bvh2::node::Bvh2Node};

const LEAF: u32 = 1 << 31;
const COUNT_SHIFT: u32 = 27;
const FIRST_ITEM: u32 = (1 << COUNT_SHIFT) - 1;
/// A branch's boxes are rounded outwards to a grid, by at least this share of a step. That is far more than a ray's
/// rounding errors.
const MARGIN: f64 = 0.01;

/// The least and the greatest corner.
pub(crate) type Extent = [Vec3; 2];

/// A `Node` of `rays/tree.glsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    axes: [Axis; 3],
    /// Those that it has no use for repeat the first.
    links: [Link; 4],
}

/// Where a node's four boxes lie along an axis, in steps of a 256th of `length` from `start`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Axis {
    start: f32,
    length: f32,
    least: [u8; 4],
    most: [u8; 4],
}

/// The number of a node, or a run of items.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Link(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub root: Link,
    /// Each comes before those under it.
    pub nodes: Vec<Node>,
    /// The items in the order that the leaves count them in.
    pub order: Vec<u32>,
}

impl Link {
    /// The same link, in a tree that comes after so many nodes and items of others.
    pub fn after(self, nodes: usize, items: usize) -> Self {
        Self(self.0 + if self.0 < LEAF { nodes } else { items } as u32)
    }
}

impl Node {
    pub fn after(self, nodes: usize, items: usize) -> Self {
        Self { links: self.links.map(|link| link.after(nodes, items)), ..self }
    }

    fn branches(&self) -> usize {
        1 + self.links[1..].iter().filter(|link| **link != self.links[0]).count()
    }
}

impl Axis {
    /// Boxes past those given are inside out, so that no ray meets them.
    fn new(axis: usize, whole: Extent, boxes: &[Extent]) -> Self {
        let [least, most] = whole.map(|corner| corner[axis]);
        let start = (least - (most - least) / 500.0).next_down();
        let length = (1.01 * (most - start)).max(f32::MIN_POSITIVE);
        let mut made = Self { start, length, least: [u8::MAX; 4], most: [0; 4] };
        let steps = |place: Vec3| (f64::from(place[axis]) - f64::from(start)) * 256.0 / f64::from(length);
        for (branch, [least, most]) in boxes.iter().enumerate() {
            made.least[branch] = (steps(*least) - MARGIN) as u8;
            made.most[branch] = (steps(*most) + MARGIN + 1.0) as u8;
        }
        made
    }
}

impl Tree {
    /// With no items, its root is the link that ends a search.
    pub fn new(items: &[Extent], most_in_leaf: u32) -> Self {
        let mut tree = Self { root: Link(LEAF), nodes: Vec::new(), order: Vec::new() };
        if items.is_empty() {
            return tree;
        }
        let boxes = Vec::from_iter(items.iter().map(|[least, most]| Aabb::new((*least).into(), (*most).into())));
        let quality = BvhBuildParams { max_prims_per_leaf: most_in_leaf, ..BvhBuildParams::fast_build() };
        let built =
            build_bvh2(&boxes, BvhBuildParams { collapse_traversal_cost: 1.5, ..quality }, &mut Default::default());

        // Depth first, so that a ray's way down stays close in memory.
        let mut waiting: Vec<(&Bvh2Node, Option<(usize, usize)>)> = vec![(&built.nodes[0], None)];
        while let Some((node, parent)) = waiting.pop() {
            let link = if node.is_leaf() {
                let link = LEAF | node.prim_count << COUNT_SHIFT | tree.order.len() as u32;
                tree.order.extend(&built.primitive_indices[node.first_index as usize..][..node.prim_count as usize]);
                link
            } else {
                let branches = widened(node, &built.nodes).into_iter().enumerate().rev();
                waiting.extend(branches.map(|(branch, under)| (under, Some((tree.nodes.len(), branch)))));
                tree.nodes.push(Zeroable::zeroed());
                tree.nodes.len() as u32 - 1
            };
            match parent {
                None => tree.root = Link(link),
                Some((node, 0)) => tree.nodes[node].links = [Link(link); 4],
                Some((node, branch)) => tree.nodes[node].links[branch] = Link(link),
            }
        }
        tree.refit(items);
        tree
    }

    /// One with an item in each leaf, which has the item's own number.
    pub fn of_single_items(items: &[Extent]) -> Self {
        let mut tree = Self::new(items, 1);
        let order = std::mem::replace(&mut tree.order, (0..items.len() as u32).collect());
        let links = tree.nodes.iter_mut().flat_map(|node| &mut node.links).map(|link| &mut link.0);
        links
            .filter(|link| **link >= LEAF)
            .for_each(|link| *link = *link & !FIRST_ITEM | order[(*link & FIRST_ITEM) as usize]);
        tree
    }

    /// Fits the boxes to items that have moved.
    pub fn refit(&mut self, items: &[Extent]) {
        let mut wholes = vec![Extent::zeroed(); self.nodes.len()];
        for (number, node) in self.nodes.iter_mut().enumerate().rev() {
            let boxes = node.links.map(|Link(link)| {
                if link < LEAF {
                    return wholes[link as usize];
                }
                let run = &self.order[(link & FIRST_ITEM) as usize..][..((link & !LEAF) >> COUNT_SHIFT) as usize];
                around(run.iter().map(|&item| items[item as usize]))
            });
            wholes[number] = around(boxes);
            node.axes = [0, 1, 2].map(|axis| Axis::new(axis, wholes[number], &boxes[..node.branches()]));
        }
    }
}

/// Up to four nodes that make up one of a binary tree. The largest is opened first, as the most rays meet it.
fn widened<'a>(node: &'a Bvh2Node, all: &'a [Bvh2Node]) -> Vec<&'a Bvh2Node> {
    let mut branches = vec![node];
    while branches.len() < 4 {
        let inner = branches.iter().enumerate().filter(|(_, node)| !node.is_leaf());
        let largest = inner.max_by(|(_, a), (_, b)| a.aabb().half_area().total_cmp(&b.aabb().half_area()));
        let Some((place, _)) = largest else { break };
        let opened = branches.swap_remove(place);
        branches.extend(&all[opened.first_index as usize..][..2]);
    }
    branches
}

pub(crate) fn around(extents: impl IntoIterator<Item = Extent>) -> Extent {
    extents.into_iter().fold([Vec3::MAX, Vec3::MIN], |[least, most], [low, high]| [least.min(low), most.max(high)])
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use meniscus_geometry::noise::random;

    use super::*;

    #[test]
    fn every_item_is_in_one_leaf_and_in_all_the_boxes_over_it_at_any_scale() {
        for seed in 0..60 {
            let [place, size] = [0, 1].map(|part| 10_f32.powf(12.0 * random(seed, part) - 6.0));
            let flatness = if seed % 3 == 0 { Vec3::new(1.0, 0.0, 1.0) } else { Vec3::ONE };
            let point = |number: u32| flatness * Vec3::from([2, 3, 4].map(|axis| random(seed, 3 * number + axis)));
            let item =
                |number| [0.0, 0.1].map(|reach| place + size * (point(2 * number) + reach * point(2 * number + 1)));
            let items = Vec::from_iter((0..1 + 7 * seed).map(item));
            let tree = Tree::new(&items, 4);

            let (mut found, mut waiting) = (Vec::new(), vec![(tree.root.0, DVec3::MIN, DVec3::MAX)]);
            while let Some((link, least, most)) = waiting.pop() {
                let Some(node) = tree.nodes.get(link as usize) else {
                    let run = &tree.order[(link & FIRST_ITEM) as usize..][..(link >> COUNT_SHIFT & 15) as usize];
                    let mut corners = run.iter().flat_map(|item| items[*item as usize].map(|it| it.as_dvec3()));
                    assert!(corners.all(|corner| corner.cmpgt(least).all() && corner.cmplt(most).all()), "{seed}");
                    found.extend_from_slice(run);
                    continue;
                };
                for branch in 0..node.branches() {
                    let at = |axis: Axis, steps: [u8; 4]| {
                        f64::from(axis.start) + f64::from(axis.length) * f64::from(steps[branch]) / 256.0
                    };
                    let low = DVec3::from(node.axes.map(|axis| at(axis, axis.least)));
                    let high = DVec3::from(node.axes.map(|axis| at(axis, axis.most)));
                    waiting.push((node.links[branch].0, least.max(low), most.min(high)));
                }
            }
            found.sort_unstable();
            assert!(found.into_iter().eq(0..items.len() as u32));
        }
    }
}
