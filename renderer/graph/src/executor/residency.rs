//! Gives a graph's resources their GPU memory, and decides how long they keep it.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use meniscus_gpu::{Access, Device, Image, Resource, ResourceDesc, Result, Shape};

use crate::graph::Graph;
use crate::plan::{Allocation, Plan};
use crate::resource::Origin;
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

/// The memory that one graph's commands use.
pub(super) struct Holdings {
    blocks: Vec<(u64, usize)>,
    stored: Vec<u64>,
}

struct Block {
    /// The graph that it was made for, and its place at the time.
    id: (u64, usize),
    descs: Vec<ResourceDesc>,
    resources: Vec<Resource>,
    last_used: u64,
}

impl Residency {
    /// Frees what has no owner, or has gone unused, and counts one more graph.
    pub fn turn_over(&mut self) {
        self.graphs_admitted += 1;
        self.stored.retain(|_, resident| resident.filled && resident.owner.strong_count() > 0);
        self.transient.retain(|block| block.last_used + GRAPHS_BEFORE_EVICTION >= self.graphs_admitted);
    }

    /// Frees all but what stored resources hold.
    pub fn trim(&mut self) {
        self.stored.retain(|_, resident| resident.filled);
        (self.transient, self.placement) = Default::default();
    }

    /// Frees blocks that `plan` needs in another shape, as when a window is resized. Those of the graph before stay,
    /// since two sizes may be taking turns.
    pub fn evict_superseded(&mut self, plan: &Plan) {
        let needed: Vec<_> = plan.allocations.iter().map(|allocation| descs_of(plan, allocation)).collect();
        let is_lacking = |descs: &&Vec<ResourceDesc>| self.transient.iter().all(|block| block.descs != **descs);
        let new: Vec<_> = needed.iter().filter(is_lacking).flatten().collect();
        let is_reshaped = |old: &ResourceDesc| new.iter().any(|new| new.name == old.name && new.shape != old.shape);
        self.transient.retain(|block| {
            block.last_used + 1 >= self.graphs_admitted
                || needed.contains(&block.descs)
                || !block.descs.iter().any(is_reshaped)
        });
    }

    /// What the graph that was admitted last uses.
    pub fn holdings(&self, graph: &Graph) -> Holdings {
        let stored = graph.resources.iter().filter_map(|resource| match &resource.origin {
            Origin::Stored(stored) => Some(stored.id).filter(|id| self.stored.contains_key(id)),
            _ => None,
        });
        Holdings {
            blocks: self.placement.iter().map(|&block| self.transient[block].id).collect(),
            stored: stored.collect(),
        }
    }

    pub fn has(&self, holdings: &Holdings) -> bool {
        holdings.blocks.iter().all(|id| self.transient.iter().any(|block| block.id == *id))
            && holdings.stored.iter().all(|id| self.stored.contains_key(id))
    }

    /// Notes that an earlier graph's memory is used again.
    pub fn revisit(&mut self, holdings: &Holdings) {
        let used = self.transient.iter_mut().filter(|block| holdings.blocks.contains(&block.id));
        used.for_each(|block| block.last_used = self.graphs_admitted + 1);
    }

    /// Tells apart the images that a stored one may be in.
    pub fn address_of(&self, origin: &Origin) -> Option<usize> {
        let Origin::Stored(stored) = origin else { return None };
        let Resource::Image(image) = &self.stored.get(&stored.id)?.resource else { return None };
        Some(Arc::as_ptr(image).addr())
    }

    /// Creates what `plan` needs and is not there yet. Returns a graph that fills the new stored resources.
    pub fn admit(&mut self, device: &Arc<Device>, graph: &Graph, plan: &Plan) -> Result<Graph> {
        self.placement =
            plan.allocations.iter().map(|allocation| self.place(device, plan, allocation)).collect::<Result<_>>()?;

        let mut setup = Graph::new(&graph.shaders, graph.capabilities());
        for (resource, planned) in std::iter::zip(&graph.resources, &plan.resources) {
            if let Origin::Stored(stored) = &resource.origin
                && planned.lifetime.is_some()
                && !self.stored.contains_key(&stored.id)
            {
                let desc =
                    ResourceDesc { name: stored.name.clone(), shape: stored.shape, usage: usage_on(device, stored) };
                let resource = Resource::create_aliased(device, &[desc])?.remove(0);
                self.stored.insert(stored.id, Resident { owner: Arc::downgrade(stored), resource, filled: false });
                setup.initialise(stored);
            }
        }
        Ok(setup)
    }

    /// Notes that the admitted graph and its set-up graph have been submitted.
    pub fn submitted(&mut self, graph: &Graph) {
        self.stored.values_mut().for_each(|resident| resident.filled = true);
        for pair in graph.histories.iter().filter(|[_, now]| !graph.resources[*now].writers.is_empty()) {
            let [Origin::Stored(before), Origin::Stored(now)] = pair.map(|it| &graph.resources[it].origin) else {
                unreachable!("a history is two stored images")
            };
            let [older, newer] = [before, now].map(|stored| self.stored.remove(&stored.id));
            for (stored, resident) in [(before, newer), (now, older)] {
                self.stored.extend(resident.map(|it| (stored.id, Resident { owner: Arc::downgrade(stored), ..it })));
            }
        }
    }

    /// The GPU resource behind each resource of the admitted graph or its set-up graph. Unused ones have none.
    pub fn resources(&self, graph: &Graph, plan: &Plan) -> Result<Vec<Option<Resource>>> {
        let lasting = graph.resources.iter().map(|resource| match &resource.origin {
            Origin::Stored(stored) | Origin::Unfilled(stored) => {
                self.stored.get(&stored.id).map(|it| it.resource.clone())
            }
            Origin::External(image) => Some(Resource::Image(image.clone())),
            Origin::Lent(resource, _) => Some(resource.clone()),
            Origin::Transient | Origin::Part { .. } => None,
        });
        let mut resources: Vec<_> = lasting.collect();
        for (allocation, &block) in std::iter::zip(&plan.allocations, &self.placement) {
            for (&index, resource) in std::iter::zip(&allocation.resources, &self.transient[block].resources) {
                resources[index] = Some(resource.clone());
            }
        }
        for (index, resource) in graph.resources.iter().enumerate() {
            if let Origin::Part { whole, part } = resource.origin
                && let Some(Resource::Image(image)) = &resources[whole]
            {
                resources[index] = Some(Resource::Image(image.part(part)?));
            }
        }
        Ok(resources)
    }

    fn place(&mut self, device: &Arc<Device>, plan: &Plan, allocation: &Allocation) -> Result<usize> {
        let (descs, now) = (descs_of(plan, allocation), self.graphs_admitted);
        if let Some(block) = self.transient.iter().position(|block| block.last_used != now && block.descs == descs) {
            self.transient[block].last_used = now;
            return Ok(block);
        }
        let id = (now, self.transient.len());
        self.transient.push(Block { id, resources: Resource::create_aliased(device, &descs)?, descs, last_used: now });
        Ok(self.transient.len() - 1)
    }
}

fn descs_of(plan: &Plan, allocation: &Allocation) -> Vec<ResourceDesc> {
    let members = allocation.resources.iter().map(|&index| &plan.resources[index]);
    members.map(|it| ResourceDesc { name: it.name.clone(), shape: it.shape, usage: it.usage }).collect()
}

/// A stored image is made for every use that it might have, but not every device stores to every format.
fn usage_on(device: &Device, stored: &Stored) -> Access {
    match stored.shape {
        Shape::Image(desc) if Image::flaw(device, desc, stored.usage).is_some() => stored.usage - Access::COMPUTE_WRITE,
        _ => stored.usage,
    }
}
