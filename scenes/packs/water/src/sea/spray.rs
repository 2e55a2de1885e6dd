//! Spray from crests, surf, rocks and bows.

use glam::{IVec2, UVec2, Vec3Swizzles};
use meniscus_frame::{Spray, Stage};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};

use super::Sea;

/// The cells across each lattice, and on a software device.
const SIDES: [u32; 2] = [512, 128];
/// The cells of the near lattice and of the far one, over the root of the significant height in metres.
const CELLS: [f64; 2] = [0.08, 0.32];
/// Between these distances, over the near lattice's width, the far one takes over.
const HANDOVER: [f64; 2] = [0.45, 0.65];
/// A puff's width, in cells.
const PUFF: f64 = 4.0;
/// `FLIGHT` in `sea/spray.comp`, and the flights after which its lots repeat.
const FLIGHT: f64 = 2.0;
const FLIGHTS: f64 = 128.0;

impl Sea {
    /// `waves` is the body's set 1, and `memory` that of its whitecaps.
    pub fn shed(
        &self,
        graph: &mut Graph,
        stage: &mut Stage,
        shader: &Shader,
        [waves, memory]: [&Bindings; 2],
        amount: f32,
    ) {
        let (camera, side) = (stage.camera, SIDES[usize::from(graph.capabilities().software)]);
        let samplers = Bindings::new();
        let cells = CELLS.map(|cell| cell * f64::from(SIDES[0] / side) * self.greatest().figures.height.max(0.5).sqrt());
        let [near, far] = HANDOVER.map(|share| share * cells[0] * f64::from(side));
        for (cell, handover) in std::iter::zip(cells, [[far, near], [near, far]]) {
            let middle = camera.position.xz() + 0.35 * cell * f64::from(side) * camera.forward().xz();
            let first = (middle / cell).round() - f64::from(side / 2);
            let mut specks = graph.buffer("sea.specks", 16 * u64::from(side * side));
            let lattice = memory
                .clone()
                .value("first_cell", (first.as_ivec2() & IVec2::splat(0xffff)).extend(side as i32))
                .value("cell_size", cell)
                .value("corner", first * cell - camera.position.xz())
                .value("flights", (stage.time / FLIGHT).rem_euclid(FLIGHTS))
                .value("amount", amount)
                .array("handover", handover)
                .write("specks", &mut specks);
            graph.compute("sea.spray", shader, &[&samplers, waves, &lattice], UVec2::splat(side));
            let mut spray = Spray::new(specks, side * side, (PUFF * cell) as f32);
            (spray.origin, spray.is_mist) = (camera.position, true);
            stage.sprays.push(spray);
        }
    }
}
