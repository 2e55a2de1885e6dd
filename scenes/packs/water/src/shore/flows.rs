//! What flows into each point of a seabed from its neighbours, along the waves' way.

use glam::DVec2;
use rayon::prelude::*;

use super::fronts::{Fronts, is_inlet};
use super::grid::Grid;

pub struct Flows {
    count: usize,
    /// Each point but the open sea's, after all that flow into it.
    steps: Vec<Step>,
}

struct Step {
    index: u32,
    /// Its neighbours, and the width by which each flows into it.
    sources: [(u32, f64); 4],
    inflow: f64,
    outflow: f64,
}

impl Flows {
    pub fn new(grid: &Grid, Fronts { phases, order }: &Fronts, heading: DVec2) -> Self {
        let steepness = grid.map(|index| grid.gradient(phases, index).length().max(1e-9));
        let step = |&index: &usize| {
            let rise = |other: usize| (phases[other] - phases[index]) / (steepness[other] + steepness[index]);
            let [[west, east], [north, south]] = grid.beside(index);
            // Past the grid's edge, waves go on as they came.
            let flows = [(west, east), (east, west), (north, south), (south, north)].map(|(side, opposite)| {
                (side.unwrap_or(index), side.map_or_else(|| opposite.map_or(0.0, |it| -rise(it)).max(0.0), rise))
            });
            let sources = flows.map(|(side, flow)| (side as u32, (-flow).max(0.0)));
            let (inflow, outflow) = (sources.iter().map(|it| it.1).sum(), flows.iter().map(|it| it.1.max(0.0)).sum());
            Step { index: index as u32, sources, inflow, outflow }
        };
        let inner = Vec::from_iter(order.iter().copied().filter(|&index| !is_inlet(grid, index, heading)));
        Self { count: grid.count(), steps: inner.par_iter().map(step).collect() }
    }

    /// Carries a value along the waves from the `open` sea's. `next` takes a point, the mean of what flows into it, and
    /// the width that it flows in by over the width that it flows out by.
    pub fn carry(&self, open: f64, next: impl Fn(usize, f64, f64) -> f64) -> Vec<f64> {
        let mut values = vec![open; self.count];
        for &Step { index, sources, inflow, outflow } in &self.steps {
            let sum: f64 = sources.iter().map(|&(side, width)| width * values[side as usize]).sum();
            let mean = if inflow > 0.0 { sum / inflow } else { open };
            values[index as usize] = next(index as usize, mean, inflow / outflow.max(1e-12));
        }
        values
    }
}
