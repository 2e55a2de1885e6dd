//! Packs transient resources into as little memory as their lifetimes allow.

use std::cmp::Reverse;

use super::{Allocation, PlannedResource};

/// Largest first, each resource joins the first allocation that is free for its whole life.
pub(super) fn allocate(resources: &[PlannedResource], share: bool) -> Vec<Allocation> {
    let mut order: Vec<_> = (0..resources.len()).filter(|&index| resources[index].transient).collect();
    order.retain(|&index| resources[index].lifetime.is_some());
    order.sort_by_key(|&index| Reverse(resources[index].shape.bytes()));

    let mut allocations: Vec<Allocation> = Vec::new();
    for index in order {
        let resource = &resources[index];
        let has_room = |allocation: &&mut Allocation| {
            share && allocation.resources.iter().all(|&other| can_share(resource, &resources[other]))
        };
        match allocations.iter_mut().find(has_room) {
            Some(allocation) => allocation.resources.push(index),
            None => allocations.push(Allocation { bytes: resource.shape.bytes(), resources: vec![index] }),
        }
    }
    allocations
}

/// Images and buffers stay apart, because many devices keep them in different pages or types of memory.
fn can_share(a: &PlannedResource, b: &PlannedResource) -> bool {
    let take_turns = a.lifetime.zip(b.lifetime).is_some_and(|(a, b)| a[1] < b[0] || b[1] < a[0]);
    take_turns && a.shape.is_image() == b.shape.is_image()
}
