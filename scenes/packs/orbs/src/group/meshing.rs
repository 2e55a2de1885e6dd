//! A group's surface as a mesh.

use std::sync::Arc;

use glam::UVec2;
use meniscus_compute::orbs::Kernel;
use meniscus_compute::orbs::mesh::{self, Quantity};
use meniscus_compute::orbs::motion::State;
use meniscus_gpu::Shaders;
use meniscus_graph::{Executor, Graph};
use meniscus_pack::surface::{Attribute, Error, Request, Surface};
use meniscus_pack::{Problem, Result};

use super::{OrbGroup, Supply};
use crate::particles::Carrying;
use crate::playback::Stored;
use crate::snapshot::Snapshot;
use crate::workload;

/// Meshing asks about as much of a device as a picture of this size.
const LIKE_A_PICTURE: UVec2 = UVec2::splat(1024);

impl OrbGroup {
    pub(super) fn mesh(
        &self,
        executor: &mut Executor,
        shaders: &Arc<Shaders>,
        request: &Request,
    ) -> std::result::Result<Surface, Error> {
        let snapshot = self.snapshot_carrying(request)?;
        let declare = |graph: &mut Graph| {
            let mut group = self.group(graph, request.time, snapshot.as_deref());
            group.kernel = self.kernel.unwrap_or(Kernel::Trace);
            (group, self.quantities(graph, snapshot.as_deref()))
        };
        let mut trial = Graph::new(shaders, executor.capabilities());
        let (mut group, named) = declare(&mut trial);
        let mut names: Vec<_> = named.into_iter().map(|(name, width, _)| (name, width)).collect();
        if self.recipe.has_colors() && group.details.is_some() {
            names.push((Attribute::COLOR.into(), 3));
        }
        if group.kernel != Kernel::Skin {
            group.kernel = Kernel::Hybrid;
        }
        workload::check(&group, LIKE_A_PICTURE, &trial, self.allow_slow)?;

        let cut = mesh::extract(executor, shaders, request.cell, &mut |graph| {
            let (group, named) = declare(graph);
            let colors = group.details.clone().filter(|_| self.recipe.has_colors()).map(Quantity::colors);
            (group, named.into_iter().map(|(.., quantity)| quantity).chain(colors).collect())
        })?;
        Ok(Surface::cut(cut, self.origin, names))
    }

    /// A picture needs no velocities or attributes, so a file is read anew for them.
    fn snapshot_carrying(&self, request: &Request) -> Result<Option<Arc<Snapshot>>> {
        let carrying = Carrying::Named(request.attributes.clone());
        match (&self.supply, &self.file) {
            (Supply::Stored(Stored::Files(files)), _) => files.carry(carrying),
            (Supply::Stored(Stored::Still(_)), Some(file)) => {
                return self.recipe.read(file, self.survey, &carrying).map(Arc::new).map(Some);
            }
            _ => {
                let is_missing = |name: &&String| !name.eq_ignore_ascii_case(Attribute::VELOCITY);
                if let Some(name) = request.attributes.iter().find(is_missing) {
                    let cause = "orbs that move, or are from no file, have no attributes. Leave it out";
                    return Err(Problem::new(format!("`{name}` cannot be carried: {cause}")));
                }
            }
        }
        self.snapshot_at(request.time)
    }

    /// Each with its name and width.
    fn quantities(&self, graph: &mut Graph, snapshot: Option<&Snapshot>) -> Vec<(String, usize, Quantity)> {
        if let Supply::Moving { swarm, .. } = &self.supply {
            let velocities = Quantity::new(swarm.simulation.states(graph), 3, size_of::<State>() as u32 / 4);
            return vec![(Attribute::VELOCITY.into(), 3, velocities)];
        }
        let carried = snapshot.into_iter().flat_map(|snapshot| &snapshot.carried);
        carried
            .map(|it| (it.name.clone(), it.width, Quantity::new(&it.values, it.width as u32, it.width as u32)))
            .collect()
    }
}
