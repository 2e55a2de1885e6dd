//! Spray from crests, surf, rocks and bows.

use glam::{DVec2, IVec2, UVec2, Vec3Swizzles};
use meniscus_frame::{Spray, Stage};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::Wash;

/// The cells across a lattice round the camera, and across one round bows.
const SIDES: [u32; 2] = [512, 256];
/// The cells of the near lattice and of the far one, over the root of the significant height in metres.
const CELLS: [f64; 2] = [0.08, 0.32];
/// Between these distances, over the near lattice's width, the far one takes over.
const HANDOVER: [f64; 2] = [0.45, 0.65];
/// A lattice round bows has this many cells along one of the wash.
const BOW_DIVISIONS: f64 = 6.0;
/// A puff's width, in cells.
const PUFF: f64 = 4.0;
/// `FLIGHT` in `sea/spray.comp`, and the flights after which its lots repeat.
const FLIGHT: f64 = 2.0;
const FLIGHTS: f64 = 128.0;

/// A square of cells on the water, each of which may throw one speck.
#[derive(Clone, Copy)]
pub struct Lattice {
    middle: DVec2,
    side: u32,
    cell: f64,
    /// The distances from the camera at which it has none of the spray, and all.
    handover: [f64; 2],
}

impl Lattice {
    /// A fine one and a coarse one, for a sea of a significant height.
    pub fn ahead_of_camera(stage: &Stage, height: f64) -> [Self; 2] {
        let (camera, side) = (stage.camera, SIDES[0]);
        let cells = CELLS.map(|cell| cell * height.max(0.5).sqrt());
        let [near, far] = HANDOVER.map(|share| share * cells[0] * f64::from(side));
        [(cells[0], [far, near]), (cells[1], [near, far])].map(|(cell, handover)| {
            let middle = camera.position.xz() + 0.35 * cell * f64::from(side) * camera.forward().xz();
            Self { middle, side, cell, handover }
        })
    }

    /// About the middle of the splashes, if there are any.
    pub fn round_bows(wash: &Wash) -> Option<Self> {
        let place = |index: usize| DVec2::new((index % wash.side) as f64, (index / wash.side) as f64).extend(1.0);
        let splashes = wash.cells.iter().enumerate().filter(|(_, cell)| cell.z > 0.0);
        let sum: glam::DVec3 = splashes.map(|(index, cell)| f64::from(cell.z).powi(2) * place(index)).sum();
        let middle = (sum.z > 0.0).then(|| (wash.corner + sum.truncate() / sum.z) * wash.cell_size)?;
        Some(Self { middle, side: SIDES[1], cell: wash.cell_size / BOW_DIVISIONS, handover: [-1.0, 0.0] })
    }

    /// `waves` is the body's set 1, and `memory` that of its whitecaps.
    pub fn shed(
        &self,
        graph: &mut Graph,
        stage: &mut Stage,
        shader: &Shader,
        [waves, memory]: [&Bindings; 2],
        amount: f32,
    ) {
        let (Self { middle, side, cell, handover }, origin) = (*self, stage.camera.position);
        let first = (middle / cell).round() - f64::from(side / 2);
        let mut specks = graph.buffer("sea.specks", 16 * u64::from(side * side));
        let lattice = memory
            .clone()
            .value("first_cell", (first.as_ivec2() & IVec2::splat(0xffff)).extend(side as i32))
            .value("cell_size", cell)
            .value("corner", first * cell - origin.xz())
            .value("flights", (stage.time / FLIGHT).rem_euclid(FLIGHTS))
            .value("amount", amount)
            .array("handover", handover)
            .write("specks", &mut specks);
        graph.compute("sea.spray", shader, &[&Bindings::new(), waves, &lattice], UVec2::splat(side));
        let mut spray = Spray::new(specks, side * side, (PUFF * cell) as f32);
        (spray.origin, spray.is_mist) = (origin, true);
        stage.sprays.push(spray);
    }
}
