//! Which blocks of a lattice a surface may cross.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};

/// The most blocks of 512 nodes in one mesh.
const MAX_BLOCKS: usize = 1 << 20;
/// Their rows fill 128 MiB, which is the largest buffer that every device allows.
const PORTABLE_BLOCKS: usize = 1 << 18;
/// Farther from the origin, in cells, f32 could not tell one vertex from the next.
const MAX_NODE: f32 = (1 << 23) as f32;

/// `Block` in `mesh/lattice.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    place: [i32; 4],
    onward: [u32; 8],
}

/// A cell that keeps the blocks few enough for any device, or else the largest, and its [`blocks`].
pub fn fitting(boxes: &[[Vec3; 2]], cells: RangeInclusive<f32>) -> (f32, Option<Vec<Block>>) {
    let (mut cell, largest) = cells.into_inner();
    loop {
        let found = blocks(boxes, cell);
        if !(f32::MIN_POSITIVE..largest).contains(&cell) || found.as_ref().is_some_and(|it| it.len() <= PORTABLE_BLOCKS)
        {
            return (cell, found);
        }
        cell = largest.min(1.25 * cell);
    }
}

/// The blocks that hold every cell that touches one of the boxes, in a fixed order. `None` if they are too many.
fn blocks(boxes: &[[Vec3; 2]], cell: f32) -> Option<Vec<Block>> {
    let mut places = HashSet::new();
    for [least, most] in boxes.iter().map(|corners| corners.map(|corner| corner / cell)) {
        if least.cmpgt(most).any() || least.abs().max(most.abs()).max_element() >= MAX_NODE {
            continue;
        }
        let (first, last): (IVec3, IVec3) =
            ((least - 1.5).ceil().as_ivec3() >> 3, (most + 1.5).floor().as_ivec3() >> 3);
        if (last - first + 1).as_vec3().element_product() > MAX_BLOCKS as f32 || places.len() > MAX_BLOCKS {
            return None;
        }
        for (y, z) in (first.y..=last.y).flat_map(|y| (first.z..=last.z).map(move |z| (y, z))) {
            places.extend((first.x..=last.x).map(|x| IVec3::new(x, y, z)));
        }
    }
    let mut places = Vec::from_iter(places);
    places.sort_unstable_by_key(|place| (place.z, place.y, place.x));
    let numbers: HashMap<_, _> = places.iter().copied().zip(0..).collect();
    let block = |place: &IVec3| {
        let onward = |bits: usize| *place + (IVec3::splat(bits as i32) >> IVec3::new(0, 1, 2) & 1);
        let onward = std::array::from_fn(|bits| numbers.get(&onward(bits)).copied().unwrap_or(u32::MAX));
        Block { place: place.extend(0).into(), onward }
    };
    (places.len() <= MAX_BLOCKS).then(|| places.iter().map(block).collect())
}
