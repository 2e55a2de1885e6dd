//! Copies between the world and the cells.

use std::collections::HashMap;

use glam::DAffine3;
use meniscus_compute::ripples::Ripples;
use meniscus_graph::Graph;

use crate::Result;
use crate::cells::{PlacementCell, Wake, Wakes};
use crate::clock::{Key, World};
use crate::content::Content;
use crate::loader::Loader;
use crate::solid::Solid;

/// Lets packs that use cells and packs that use the world see each other.
pub struct Bridge {
    /// The cells that someone may read or write, each with its instance.
    placements: Vec<(usize, PlacementCell)>,
    mirrored_wakes: Vec<(Key<Ripples>, Wake)>,
    wakes: Wakes,
}

impl Bridge {
    /// For the cells that some pack has kept or changed. Every pack must have loaded and joined.
    pub fn new(loader: &mut Loader) -> Self {
        // A pack may have given a solid a cell of its own, and it then moves alone.
        let is_own = |solid: &Solid, cells: &[PlacementCell]| {
            cells.get(solid.instance).is_none_or(|cell| cell.address() != solid.motion.address())
        };
        let mut solids_holding = HashMap::new();
        for solid in &mut loader.solids {
            if is_own(solid, &loader.placement_cells) {
                solid.instance = loader.placement_cells.len();
                loader.placement_cells.push(solid.motion.clone());
            }
            *solids_holding.entry(solid.motion.address()).or_insert(0) += 1;
        }
        let is_watched = |cell: &PlacementCell| {
            cell.holders() > 1 + solids_holding.get(&cell.address()).unwrap_or(&0) || cell.get() != DAffine3::IDENTITY
        };
        Self::for_cells(loader, is_watched)
    }

    pub(super) fn for_cells(loader: &mut Loader, is_watched: impl Fn(&PlacementCell) -> bool) -> Self {
        let watched = loader.placement_cells.iter().enumerate().filter(|(_, cell)| is_watched(cell));
        Self {
            placements: watched.map(|(instance, cell)| (instance, cell.clone())).collect(),
            mirrored_wakes: std::mem::take(&mut loader.mirrored_wakes),
            wakes: loader.wakes.clone(),
        }
    }

    /// Whether the solids of an instance may be moved through their cell.
    pub fn watches(&self, instance: usize) -> bool {
        self.placements.binary_search_by_key(&instance, |(instance, _)| *instance).is_ok()
    }

    /// Lets content that keeps its own time catch up, seeing `world`. If all arrive, returns the world with their doing.
    pub fn catch_up(
        &self,
        contents: &mut [Box<dyn Content>],
        graph: &mut Graph,
        world: World,
        time: f64,
    ) -> Result<Option<World>> {
        self.fill_cells(&world);
        let mut have_arrived = true;
        for content in contents {
            have_arrived &= content.catch_up(graph, time)?;
        }
        Ok(have_arrived.then(|| self.with_cells(world)))
    }

    pub(super) fn fill_cells(&self, world: &World) {
        for (instance, cell) in &self.placements {
            world.placement(*instance).into_iter().for_each(|placement| cell.set(placement));
        }
        for (key, cell) in &self.mirrored_wakes {
            *cell.ripples() = world.get(*key).clone();
        }
    }

    pub(super) fn with_cells(&self, mut world: World) -> World {
        for (instance, cell) in &self.placements {
            world.place(*instance, cell.get());
        }
        for wake in self.wakes.all().iter().filter(|wake| !self.mirrored_wakes.iter().any(|(_, cell)| cell.is(wake))) {
            world.add(wake.ripples().clone());
        }
        world
    }
}
