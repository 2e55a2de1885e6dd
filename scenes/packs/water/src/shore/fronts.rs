//! When a wave reaches each point of a seabed: the eikonal equation, by fast marching (Sethian 1996).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::grid::Grid;

pub struct Fronts {
    /// In radians. It grows along the waves' way.
    pub phases: Vec<f64>,
    /// Every point, by rising phase.
    pub order: Vec<usize>,
}

/// The phase whose gradient is as long as each point's wavenumber. `wave` is that of the open sea, which comes in over
/// the grid's edges.
pub fn march(grid: &Grid, wavenumbers: &[f64], wave: DVec2) -> Fronts {
    let (mut phases, mut is_known) = (vec![f64::MAX; grid.count()], vec![false; grid.count()]);
    // No phase is negative, so their bits are in their order.
    let (mut front, mut order) = (BinaryHeap::new(), Vec::with_capacity(grid.count()));
    let least = (wave * grid.spacing * grid.size.as_dvec2()).min(DVec2::ZERO).element_sum();
    for index in (0..grid.count()).filter(|&index| is_inlet(grid, index, wave)) {
        phases[index] = wave.dot(grid.place(index) - grid.corner) - least;
        front.push(Reverse((phases[index].abs().to_bits(), index)));
    }
    while let Some(Reverse((_, index))) = front.pop() {
        if std::mem::replace(&mut is_known[index], true) {
            continue;
        }
        order.push(index);
        for next in grid.beside(index).into_iter().flatten().flatten().filter(|&next| !is_known[next]) {
            let known = |sides: [Option<usize>; 2]| {
                sides.into_iter().flatten().filter(|&it| is_known[it]).map(|it| phases[it]).fold(f64::MAX, f64::min)
            };
            let ([a, b], step) = (grid.beside(next).map(known), wavenumbers[next] * grid.spacing);
            let phase = if (a - b).abs() < step {
                0.5 * (a + b + (2.0 * step * step - (a - b).powi(2)).sqrt())
            } else {
                a.min(b) + step
            };
            if phase < phases[next] {
                phases[next] = phase;
                front.push(Reverse((phase.to_bits(), next)));
            }
        }
    }
    Fronts { phases, order }
}

/// Whether the open sea's waves come in at a point.
pub fn is_inlet(grid: &Grid, index: usize, wave: DVec2) -> bool {
    let beside = grid.beside(index);
    let is_open = |axis: usize| wave[axis] != 0.0 && beside[axis][usize::from(wave[axis] < 0.0)].is_none();
    is_open(0) || is_open(1)
}
