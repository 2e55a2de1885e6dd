//! Compute passes.

use glam::{UVec2, UVec3};
use meniscus_gpu::{Access, Shader};

use super::Draft;
use crate::bindings::{Bindings, Referent};
use crate::error::{Misuse, Result};
use crate::graph::Graph;
use crate::handle::Buffer;
use crate::pass::{Groups, Work};

/// The workgroup count that every device allows along an axis.
const MAX_GROUPS: u32 = 65_535;

/// How much of a compute shader to run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Threads {
    /// At least this many invocations along each axis.
    Grid(UVec3),
    /// At least this many invocations. Past 65,535 workgroups they continue along y, so the shader finds its number
    /// with `item_index` from `graph/items.glsl`.
    Items(u32),
    /// As many workgroups as the first three words of this buffer say.
    Indirect(Buffer),
}

/// What a dispatch may cost at the worst.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Workload {
    /// In all, where a test of a ray against a sphere is one.
    pub operations: f64,
    /// The most workgroups that an indirect dispatch asks for, all along x. Those that it does not must do nothing.
    pub most_groups: u32,
}

impl Workload {
    /// That of a direct dispatch.
    pub fn new(operations: f64) -> Self {
        Self { operations, most_groups: 0 }
    }
}

impl From<UVec3> for Threads {
    fn from(grid: UVec3) -> Self {
        Self::Grid(grid)
    }
}

impl From<UVec2> for Threads {
    fn from(pixels: UVec2) -> Self {
        Self::Grid(pixels.extend(1))
    }
}

impl Graph {
    /// Adds a compute pass. `sets[n]` fills descriptor set `n`.
    pub fn compute(&mut self, name: &str, shader: &Shader, sets: &[&Bindings], threads: impl Into<Threads>) {
        let mut draft = Draft::new(self, name);
        let work = draft.dispatch(shader, sets, threads.into());
        draft.finish(work);
    }

    /// Like [`Self::compute`], for a pass that may take seconds. If the graph's workloads together could wake the
    /// driver's watchdog, it runs in bands of workgroups, each a submission. So it must not read `gl_NumWorkGroups`.
    pub fn compute_in_parts(
        &mut self,
        name: &str,
        shader: &Shader,
        sets: &[&Bindings],
        threads: impl Into<Threads>,
        workload: Workload,
    ) {
        let pass = self.passes.len();
        self.compute(name, shader, sets, threads);
        self.workloads.extend((self.passes.len() > pass).then_some((pass, workload)));
    }

    /// Ends a run of passes that are each short, but together take this many of a [`Workload`]'s operations. If the graph
    /// is split, a submission ends here.
    #[doc(hidden)]
    pub fn may_pause(&mut self, operations: f64) {
        self.pauses.push((self.passes.len(), operations));
    }
}

impl Draft<'_> {
    fn dispatch(&mut self, shader: &Shader, sets: &[&Bindings], threads: Threads) -> Result<Work> {
        let program = self.program(shader)?;
        let Some(local) = program.workgroup_size() else { return self.fail(Misuse::Needs("a compute shader")) };
        let sets = (0..program.sets().len())
            .map(|set| self.set(&program, set, sets.get(set).copied()))
            .collect::<Result<_>>()?;
        let groups = match threads {
            Threads::Grid(grid) => Groups::Direct((grid + local - 1) / local),
            Threads::Items(items) => {
                let groups = items.div_ceil(local.element_product());
                let rows = groups.div_ceil(MAX_GROUPS).max(1);
                Groups::Direct(UVec3::new(groups.div_ceil(rows), rows, 1))
            }
            Threads::Indirect(arguments) => Groups::Indirect(self.words(
                "arguments",
                &Referent::Read(arguments.version).into(),
                Access::INDIRECT,
                3,
            )?),
        };
        if matches!(groups, Groups::Direct(groups) if groups.max_element() > MAX_GROUPS) {
            return self.fail(Misuse::Needs("at most 65,535 workgroups along an axis"));
        }
        Ok(Work::Dispatch { program, sets, groups })
    }
}
