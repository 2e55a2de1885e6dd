//! Pipelines, made on first use and kept while their program exists.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use foldhash::HashMap;
use meniscus_gpu::{Device, Pipeline, Program, Raster, Result, Shape, TargetFormats};

use crate::graph::Graph;
use crate::pass::Work;

type GraphicsState = Option<(Raster, TargetFormats)>;

impl Graph {
    /// The program of each dispatch and draw, and the state of each draw.
    #[doc(hidden)]
    pub fn pipelines(&self) -> Vec<(Arc<Program>, GraphicsState)> {
        self.passes.iter().flat_map(|pass| self.pipelines_of(&pass.work)).collect()
    }

    pub(super) fn pipelines_of(&self, work: &Work) -> Vec<(Arc<Program>, GraphicsState)> {
        match work {
            Work::Dispatch { program, .. } => vec![(program.clone(), None)],
            Work::Render { color, depth, draws } => {
                let [color, depth] = [color, depth].map(|target| match self.resources[target.as_ref()?.0].shape {
                    Shape::Image(desc) => Some(desc),
                    _ => None,
                });
                let targets = TargetFormats::of(color, depth);
                draws.iter().map(|draw| (draw.program.clone(), Some((draw.raster, targets)))).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Keyed by the program's address, which the `Weak` keeps from being reused.
#[derive(Default)]
pub(super) struct Pipelines(HashMap<(usize, GraphicsState), (Weak<Program>, Arc<Pipeline>)>);

impl Pipelines {
    pub fn get(&mut self, device: &Arc<Device>, program: &Arc<Program>, state: GraphicsState) -> Result<Arc<Pipeline>> {
        match self.0.entry((Arc::as_ptr(program).addr(), state)) {
            Entry::Occupied(known) => Ok(known.get().1.clone()),
            Entry::Vacant(vacant) => {
                let pipeline = match state {
                    Some((raster, targets)) => Pipeline::graphics(device, program, raster, targets)?,
                    None => Pipeline::compute(device, program)?,
                };
                vacant.insert((Arc::downgrade(program), pipeline.clone()));
                Ok(pipeline)
            }
        }
    }

    pub fn evict_unreachable(&mut self) {
        self.0.retain(|_, (program, _)| program.strong_count() > 0);
    }
}
