//! Lists for shaders to read.

use bytemuck::Pod;
use meniscus_graph::{Asset, Buffer, Graph};

/// It has one spare item, since a buffer cannot be empty.
pub fn table<T: Pod>(name: &str, items: impl IntoIterator<Item = T>) -> Asset {
    Asset::buffer(name, &Vec::from_iter(items.into_iter().chain([T::zeroed()])))
}

/// The same, for one step.
pub fn uploaded<T: Pod>(graph: &mut Graph, name: &str, items: impl IntoIterator<Item = T>) -> Buffer {
    let items = Vec::from_iter(items.into_iter().chain([T::zeroed()]));
    let mut buffer = graph.buffer(name, size_of_val(&items[..]) as u64);
    graph.upload("liquid.plan", &mut buffer, &items);
    buffer
}
