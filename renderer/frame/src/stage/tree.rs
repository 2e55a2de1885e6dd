//! Trees of boxes for rays to search, as `rays/tree.glsl` reads them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use half::f16;
use obvhs::aabb::Aabb;
use obvhs::bvh2::builder::build_bvh2;
use obvhs::ploc::PlocSearchDistance;
use obvhs::{BvhBuildParams, bvh2::node::Bvh2Node};

const LEAF: u32 = 1 << 31;
const COUNT_SHIFT: u32 = 27;
const FIRST_ITEM: u32 = (1 << COUNT_SHIFT) - 1;
/// Boxes are widened by this share of their node's width. That is far more than a ray's rounding errors.
const MARGIN: f64 = 1e-5;
/// A node's longest side, in its own unit. Half floats reach a little farther.
const UNITS: f32 = 32_768.0;
/// In items.
const WORTH_A_THREAD: usize = 2048;

/// The least and the greatest corner.
pub(crate) type Extent = [Vec3; 2];

/// A `Node` of `rays/tree.glsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    centre: Vec3,
    unit: f32,
    axes: [Axis; 3],
    /// Those that it has no use for repeat the first.
    links: [Link; 4],
}

/// Where a node's four boxes lie along an axis, in its unit and from its centre.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Axis {
    middles: [f16; 4],
    half_widths: [f16; 4],
}

/// The number of a node, or a run of items.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Link(pub u32);

/// How good a tree must be. Rays meet the same triangles in either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Care {
    #[default]
    Full,
    /// It will serve for a frame or two.
    Hasty,
}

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

    /// The first extent is round all the `boxes`. Those that it has no use for are inside out, so that no ray meets them.
    fn fit(&mut self, [least, most]: Extent, boxes: [Extent; 4]) {
        self.centre = 0.5 * least + 0.5 * most;
        // Even round a single point, the boxes must leave a gap.
        let longest = (most - least).max(f32::EPSILON * self.centre.abs()).max_element();
        self.unit = (longest / UNITS).max(f32::MIN_POSITIVE);
        self.axes = [Axis { middles: [f16::ZERO; 4], half_widths: [f16::MIN; 4] }; 3];
        let units = |place: Vec3| (place.as_dvec3() - self.centre.as_dvec3()) / f64::from(self.unit);
        let margin = MARGIN * (units(most) - units(least));
        for (branch, [least, most]) in boxes.map(|it| it.map(units)).into_iter().enumerate().take(self.branches()) {
            for (number, axis) in self.axes.iter_mut().enumerate() {
                let middle = f16::from_f64(0.5 * (least[number] + most[number]));
                let reach = (most[number] - middle.to_f64()).max(middle.to_f64() - least[number]) + margin[number];
                // A GPU may take a half float under the least normal one for 0.
                let rounded_up = f16::from_bits(f16::from_f64(reach + 2.0 * f16::MIN_POSITIVE.to_f64()).to_bits() + 1);
                (axis.middles[branch], axis.half_widths[branch]) = (middle, rounded_up);
            }
        }
    }
}

impl Tree {
    /// One over triangles, which are many and of like sizes.
    pub fn of_triangles(items: &[Extent], care: Care) -> Self {
        match care {
            Care::Full => Self::new(items, 2, 0.2),
            Care::Hasty => Self::halved(items, 4),
        }
    }

    /// A `revised` share of its nodes are tried in other places. With no items, its root is the link that ends a search.
    fn new(items: &[Extent], most_in_leaf: u32, revised: f32) -> Self {
        let mut tree = Self { root: Link(LEAF), nodes: Vec::new(), order: Vec::new() };
        if items.is_empty() {
            return tree;
        }
        let boxes = Vec::from_iter(items.iter().map(|[least, most]| Aabb::new((*least).into(), (*most).into())));
        let quality = BvhBuildParams {
            max_prims_per_leaf: most_in_leaf,
            collapse_traversal_cost: 1.5,
            reinsertion_batch_ratio: revised,
            post_collapse_reinsertion_batch_ratio_multiplier: 1.0,
            ploc_search_distance: PlocSearchDistance::Medium,
            ..BvhBuildParams::fast_build()
        };
        let built = build_bvh2(&boxes, quality, &mut Default::default());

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

    /// Each node parts its items evenly, by where their middles are. That is several times quicker.
    fn halved(items: &[Extent], most_in_leaf: usize) -> Self {
        let mut middles = Vec::from_iter(items.iter().map(|[least, most]| least + most).zip(0..));
        sort_into_halves(&mut middles, most_in_leaf);
        let mut tree = Self { root: Link(LEAF), nodes: Vec::new(), order: middles.iter().map(|it| it.1).collect() };
        tree.root = tree.add_run(0..items.len(), most_in_leaf);
        tree.refit(items);
        tree
    }

    fn add_run(&mut self, run: Range<usize>, most_in_leaf: usize) -> Link {
        if run.len() <= most_in_leaf {
            return Link(LEAF | (run.len() as u32) << COUNT_SHIFT | run.start as u32);
        }
        let halves = |run: Range<usize>| {
            let middle = run.start + first_half(run.len(), most_in_leaf);
            [run.start..middle, middle..run.end].into_iter().filter(|half| !half.is_empty())
        };
        let number = self.nodes.len();
        self.nodes.push(Zeroable::zeroed());
        for (branch, quarter) in halves(run).flat_map(halves).enumerate() {
            let link = self.add_run(quarter, most_in_leaf);
            self.nodes[number].links[branch..=if branch == 0 { 3 } else { branch }].fill(link);
        }
        Link(number as u32)
    }

    /// One with an item in each leaf, which has the item's own number.
    pub fn of_single_items(items: &[Extent], care: Care) -> Self {
        let mut tree = match care {
            Care::Full => Self::new(items, 1, 1.0),
            Care::Hasty => Self::halved(items, 1),
        };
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
            node.fit(wholes[number], boxes);
        }
    }
}

/// It is whole leaves, unless it is all.
fn first_half(count: usize, most_in_leaf: usize) -> usize {
    count.min(most_in_leaf * count.div_ceil(most_in_leaf).div_ceil(2))
}

/// Halves numbered points along their longest axis, again and again.
fn sort_into_halves(points: &mut [(Vec3, u32)], most_in_leaf: usize) {
    if points.len() <= most_in_leaf {
        return;
    }
    let [least, most] = around(points.iter().map(|(point, _)| [*point; 2]));
    let (axis, middle) = ((most - least).max_position(), first_half(points.len(), most_in_leaf));
    points.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (before, after) = points.split_at_mut(middle);
    if middle < WORTH_A_THREAD {
        [before, after].into_iter().for_each(|half| sort_into_halves(half, most_in_leaf));
    } else {
        rayon::join(|| sort_into_halves(before, most_in_leaf), || sort_into_halves(after, most_in_leaf));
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
            let tree = Tree::of_triangles(&items, if seed % 2 == 0 { Care::Full } else { Care::Hasty });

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
                    let [low, high] = [-1.0, 1.0].map(|side| {
                        let at = |axis: Axis| axis.middles[branch].to_f64() + side * axis.half_widths[branch].to_f64();
                        node.centre.as_dvec3() + f64::from(node.unit) * DVec3::from(node.axes.map(at))
                    });
                    waiting.push((node.links[branch].0, least.max(low), most.min(high)));
                }
            }
            found.sort_unstable();
            assert!(found.into_iter().eq(0..items.len() as u32));
        }
    }
}
