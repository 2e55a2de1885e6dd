//! Compilation: a pure function from declared passes to the order, barriers and memory of a frame.

mod alias;
mod barriers;
mod cull;
mod dot;

use std::sync::Arc;

use meniscus_gpu::{Access, Shape, Transition};
use serde::Serialize;

use crate::pass::Pass;
use crate::resource::{Origin, Resource};

/// The optimisations of a plan. Switching one off never changes a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlanOptions {
    /// Drop the passes that no result depends on.
    pub cull: bool,
    /// Let transient resources whose lives do not overlap share memory.
    pub alias: bool,
}

impl Default for PlanOptions {
    fn default() -> Self {
        Self { cull: true, alias: true }
    }
}

impl PlanOptions {
    /// Options with each optimisation on or off.
    pub fn new(cull: bool, alias: bool) -> Self {
        Self { cull, alias }
    }
}

/// Everything about a frame that can be decided without a GPU. Passes and resources refer to each other by index.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The version of this layout, for programs that read it as JSON.
    pub version: u32,
    /// Every declared pass, in order.
    pub passes: Vec<PlannedPass>,
    /// Every declared resource.
    pub resources: Vec<PlannedResource>,
    /// Barriers after the last pass, which leave lasting resources as the next frame expects them.
    pub final_barriers: Vec<Barrier>,
    /// The memory of the transient resources.
    pub allocations: Vec<Allocation>,
}

/// A pass of a [`Plan`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PlannedPass {
    /// Its name.
    pub name: Arc<str>,
    /// `graphics`, `compute` or `copy`.
    pub kind: &'static str,
    /// Whether it is dropped.
    pub culled: bool,
    /// What it touches.
    pub uses: Vec<PlannedUse>,
    /// The barriers before it.
    pub barriers: Vec<Barrier>,
}

/// What a pass does to one resource.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct PlannedUse {
    /// The resource.
    pub resource: usize,
    /// How it is touched.
    pub access: Access,
}

/// A resource of a [`Plan`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PlannedResource {
    /// Its name.
    pub name: Arc<str>,
    /// Its kind and size.
    pub shape: Shape,
    /// Whether it lasts for this frame only.
    pub transient: bool,
    /// Every use by a pass that runs.
    pub usage: Access,
    /// The first and last pass that it must survive, unless no pass that runs uses it.
    pub lifetime: Option<[usize; 2]>,
}

/// A barrier on one resource.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Barrier {
    /// The resource.
    pub resource: usize,
    /// What it orders.
    #[serde(flatten)]
    pub transition: Transition,
}

/// A block of memory, and the resources that take turns in it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Allocation {
    /// The size of its largest resource.
    pub bytes: u64,
    /// Its resources.
    pub resources: Vec<usize>,
}

impl Plan {
    pub(crate) fn new(resources: &[Resource], passes: &[Pass], options: PlanOptions) -> Self {
        let runs = if options.cull { cull::needed_passes(resources, passes) } else { vec![true; passes.len()] };
        let planned = plan_resources(resources, passes, &runs);
        let allocations = alias::allocate(&planned, options.alias);

        let mut tracker = barriers::Tracker::new(resources);
        let passes = std::iter::zip(passes, runs).map(|(pass, runs)| PlannedPass {
            name: pass.name.clone(),
            kind: pass.work.kind(),
            culled: !runs,
            uses: pass.uses.iter().map(|used| PlannedUse { resource: used.resource, access: used.access }).collect(),
            barriers: pass.uses.iter().filter(|_| runs).filter_map(|used| tracker.before(used)).collect(),
        });
        Self { version: 1, passes: passes.collect(), resources: planned, final_barriers: tracker.finish(), allocations }
    }

    /// The memory of the transient resources, before any padding by the driver.
    pub fn transient_bytes(&self) -> u64 {
        self.allocations.iter().map(|allocation| allocation.bytes).sum()
    }

    /// How much more memory the transient resources would take if they shared none.
    pub fn bytes_saved_by_aliasing(&self) -> u64 {
        let placed = self.allocations.iter().flat_map(|allocation| &allocation.resources);
        placed.map(|&resource| self.resources[resource].shape.bytes()).sum::<u64>() - self.transient_bytes()
    }
}

fn plan_resources(resources: &[Resource], passes: &[Pass], runs: &[bool]) -> Vec<PlannedResource> {
    let unused = |resource: &Resource| PlannedResource {
        name: resource.name.clone(),
        shape: resource.shape,
        transient: matches!(resource.origin, Origin::Transient),
        usage: Access::empty(),
        lifetime: None,
    };
    let mut planned: Vec<_> = resources.iter().map(unused).collect();
    for (index, pass) in passes.iter().enumerate().filter(|&(index, _)| runs[index]) {
        for used in &pass.uses {
            let resource = &mut planned[used.resource];
            let last = if resources[used.resource].kept { passes.len() - 1 } else { index };
            resource.usage |= used.access;
            resource.lifetime = Some([resource.lifetime.map_or(index, |[first, _]| first), last]);
        }
    }
    planned
}
