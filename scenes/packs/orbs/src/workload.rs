//! Refusing a group that is too slow for the device.

use glam::UVec2;
use meniscus_compute::orbs::{Group, TooSlow};
use meniscus_graph::Graph;
use meniscus_pack::{Problem, Result};

/// Checks work like a picture of this size.
pub fn check(group: &Group, size: UVec2, graph: &Graph, allow_slow: bool) -> Result<()> {
    match group.check_workload(size, graph.capabilities()) {
        Err(refusal @ TooSlow::Scattered) => Err(Problem::new(refusal)),
        Err(refusal) if !allow_slow => Err(Problem::new(format!("{refusal}. `allow_slow = true` runs it anyway"))),
        _ => Ok(()),
    }
}
