//! Trees of boxes for rays to search, as `rays/solids.glsl` reads them.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use obvhs::aabb::Aabb;
use obvhs::bvh2::builder::build_bvh2;
use obvhs::{BvhBuildParams, bvh2::node::Bvh2Node};

const LEAF: u32 = 1 << 31;
const COUNT_SHIFT: u32 = 27;
const FIRST_ITEM: u32 = (1 << COUNT_SHIFT) - 1;

/// The least and the greatest corner.
pub(crate) type Extent = [Vec3; 2];

/// A `Box` of `rays/solids.glsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    least: Vec3,
    link: Link,
    most: Vec3,
    unused: u32,
}

/// The number of a pair of nodes, or a run of items.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Link(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub root: Link,
    /// Each comes before those under it.
    pub pairs: Vec<[Node; 2]>,
    /// The items in the order that the leaves count them in.
    pub order: Vec<u32>,
}

impl Link {
    /// The same link, in a tree that comes after so many pairs and items of others.
    pub fn after(self, pairs: usize, items: usize) -> Self {
        Self(self.0 + if self.0 < LEAF { pairs } else { items } as u32)
    }
}

impl Node {
    pub fn after(self, pairs: usize, items: usize) -> Self {
        Self { link: self.link.after(pairs, items), ..self }
    }
}

impl Tree {
    /// With no items, its root is the link that ends a search.
    pub fn new(items: &[Extent], most_in_leaf: u32) -> Self {
        let mut tree = Self { root: Link(LEAF), pairs: Vec::new(), order: Vec::new() };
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
            let first = node.first_index as usize;
            let link = if node.is_leaf() {
                let link = LEAF | node.prim_count << COUNT_SHIFT | tree.order.len() as u32;
                tree.order.extend(&built.primitive_indices[first..][..node.prim_count as usize]);
                link
            } else {
                waiting.extend([1, 0].map(|side| (&built.nodes[first + side], Some((tree.pairs.len(), side)))));
                tree.pairs.push(Zeroable::zeroed());
                tree.pairs.len() as u32 - 1
            };
            *parent.map_or(&mut tree.root, |(pair, side)| &mut tree.pairs[pair][side].link) = Link(link);
        }
        tree.refit(items);
        tree
    }

    /// One with an item in each leaf, which has the item's own number.
    pub fn of_single_items(items: &[Extent]) -> Self {
        let mut tree = Self::new(items, 1);
        let order = std::mem::replace(&mut tree.order, (0..items.len() as u32).collect());
        let links = tree.pairs.as_flattened_mut().iter_mut().map(|node| &mut node.link.0);
        links
            .filter(|link| **link >= LEAF)
            .for_each(|link| *link = *link & !FIRST_ITEM | order[(*link & FIRST_ITEM) as usize]);
        tree
    }

    /// Fits the boxes to items that have moved.
    pub fn refit(&mut self, items: &[Extent]) {
        for (pair, side) in (0..self.pairs.len()).rev().flat_map(|pair| [(pair, 0), (pair, 1)]) {
            let Link(link) = self.pairs[pair][side].link;
            let [least, most] = if link < LEAF {
                around(self.pairs[link as usize].map(|node| [node.least, node.most]))
            } else {
                let run = &self.order[(link & FIRST_ITEM) as usize..][..((link & !LEAF) >> COUNT_SHIFT) as usize];
                around(run.iter().map(|&item| items[item as usize]))
            };
            self.pairs[pair][side] = Node { least, most, ..self.pairs[pair][side] };
        }
    }
}

pub(crate) fn around(extents: impl IntoIterator<Item = Extent>) -> Extent {
    extents.into_iter().fold([Vec3::MAX, Vec3::MIN], |[least, most], [low, high]| [least.min(low), most.max(high)])
}
