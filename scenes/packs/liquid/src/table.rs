//! Lists for shaders to read.

use bytemuck::Pod;
use meniscus_graph::Asset;

/// It has one spare item, since a buffer cannot be empty.
pub fn table<T: Pod>(name: &str, items: impl IntoIterator<Item = T>) -> Asset {
    Asset::buffer(name, &Vec::from_iter(items.into_iter().chain([T::zeroed()])))
}
