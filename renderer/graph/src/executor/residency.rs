//! Gives a graph's resources their GPU memory, and decides how long they keep it.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use meniscus_gpu::{Device, Resource, ResourceDesc, Result};

use crate::graph::{Graph, Origin};
use crate::plan::{Allocation, Plan};
use crate::stored::Stored;

/// Transient memory survives a few graphs that do not use it, as when simulation steps alternate with frames.
const GRAPHS_BEFORE_EVICTION: u64 = 4;

#[derive(Default)]
pub(super) struct Residency {
    stored: HashMap<u64, Resident>,
    transient: Vec<Block>,
    /// For each allocation of the current plan, its place in `transient`.
    placement: Vec<usize>,
    graphs_admitted: u64,
}

struct Resident {
    owner: Weak<Stored>,
    resource: Resource,
    /// False until the commands that fill it have been submitted.
    filled: bool,
}

struct Block {
    descs: Vec<ResourceDesc>,
    resources: Vec<Resource>,
    last_used: u64,
}

impl Residency {
    /// Creates what `plan` needs and is not there yet. Returns a graph that fills the new stored resources.
    pub fn admit(&mut self, device: &Arc<Device>, graph: &Graph, plan: &Plan) -> Result<Graph> {
        self.graphs_admitted += 1;
        self.stored.retain(|_, resident| resident.filled && resident.owner.strong_count() > 0);
        self.transient.retain(|block| block.last_used + GRAPHS_BEFORE_EVICTION >= self.graphs_admitted);
        self.placement =
            plan.allocations.iter().map(|allocation| self.place(device, plan, allocation)).collect::<Result<_>>()?;

        let mut setup = Graph::new(&graph.shaders, graph.capabilities());
        for (resource, planned) in std::iter::zip(&graph.resources, &plan.resources) {
            if let Origin::Stored(stored) = &resource.origin
                && planned.lifetime.is_some()
                && !self.stored.contains_key(&stored.id)
            {
                let desc = ResourceDesc { name: stored.name.clone(), shape: stored.shape, usage: stored.usage };
                let resource = Resource::create_aliased(device, &[desc])?.remove(0);
                self.stored.insert(stored.id, Resident { owner: Arc::downgrade(stored), resource, filled: false });
                setup.initialise(stored);
            }
        }
        Ok(setup)
    }

    /// Notes that the graph that `admit` returned has been submitted.
    pub fn submitted(&mut self) {
        self.stored.values_mut().for_each(|resident| resident.filled = true);
    }

    /// The GPU resource behind each resource of the admitted graph or its set-up graph. Unused ones have none.
    pub fn resources(&self, graph: &Graph, plan: &Plan) -> Vec<Option<Resource>> {
        let lasting = graph.resources.iter().map(|resource| match &resource.origin {
            Origin::Stored(stored) | Origin::Unfilled(stored) => {
                self.stored.get(&stored.id).map(|it| it.resource.clone())
            }
            Origin::External(image) => Some(Resource::Image(image.clone())),
            Origin::Transient => None,
        });
        let mut resources: Vec<_> = lasting.collect();
        for (allocation, &block) in std::iter::zip(&plan.allocations, &self.placement) {
            for (&index, resource) in std::iter::zip(&allocation.resources, &self.transient[block].resources) {
                resources[index] = Some(resource.clone());
            }
        }
        resources
    }

    fn place(&mut self, device: &Arc<Device>, plan: &Plan, allocation: &Allocation) -> Result<usize> {
        let members = allocation.resources.iter().map(|&index| &plan.resources[index]);
        let descs: Vec<_> =
            members.map(|it| ResourceDesc { name: it.name.clone(), shape: it.shape, usage: it.usage }).collect();
        let now = self.graphs_admitted;
        if let Some(block) = self.transient.iter().position(|block| block.last_used != now && block.descs == descs) {
            self.transient[block].last_used = now;
            return Ok(block);
        }
        self.transient.push(Block { resources: Resource::create_aliased(device, &descs)?, descs, last_used: now });
        Ok(self.transient.len() - 1)
    }
}
