//! Spray from crests, surf, rocks and bows.

use glam::{DVec2, IVec2, UVec2, Vec3Swizzles};
use meniscus_frame::{Spray, Stage};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::Wash;

/// The limits on the cells across a lattice. A small picture would not show the difference.
const SIDES: [u32; 2] = [256, 1024];
/// The widths of the near lattice and of the far one, over the root of the significant height in metres.
const WIDTHS: [f64; 2] = [36.0, 160.0];
/// Between these distances from the near lattice's middle, over its width, the far one takes over.
const HANDOVER: [f64; 2] = [0.34, 0.44];
/// The width of a lattice round bows, in cells of the wash.
const BOW_WIDTH: f64 = 64.0;
/// It keeps to the splashes that are about this new, in seconds.
const FRESH: f32 = 0.35;
/// A puff's width, in cells.
const PUFF: f64 = 3.0;
/// `FLIGHT` in `sea/spray.comp`, and the flights after which its lots repeat.
const FLIGHT: f64 = 2.0;
const FLIGHTS: f64 = 128.0;

/// A square of cells on the water, each of which may throw one speck.
#[derive(Clone, Copy)]
pub struct Lattice {
    middle: DVec2,
    side: u32,
    cell: f64,
    /// A point about the camera, and the distances from that at which it has none of the spray, and all.
    handover: (DVec2, [f64; 2]),
}

fn finest_side(stage: &Stage) -> u32 {
    stage.size.y.next_power_of_two().clamp(SIDES[0], SIDES[1])
}

impl Lattice {
    /// A fine one and a coarse one, for a sea of a significant height.
    pub fn ahead_of_camera(stage: &Stage, height: f64) -> [Self; 2] {
        let (camera, side) = (stage.camera, finest_side(stage));
        let widths = WIDTHS.map(|width| width * height.max(0.5).sqrt());
        let [near, far] = HANDOVER.map(|share| share * widths[0]);
        let ahead = |width: f64| 0.35 * width * camera.forward().xz();
        [(widths[0], side, [far, near]), (widths[1], side / 2, [near, far])].map(|(width, side, handover)| {
            let middle = camera.position.xz() + ahead(width);
            Self { middle, side, cell: width / f64::from(side), handover: (ahead(widths[0]), handover) }
        })
    }

    /// About the middle of the splashes, if there are any.
    pub fn round_bows(stage: &Stage, wash: &Wash) -> Option<Self> {
        let place = |index: usize| DVec2::new((index % wash.side) as f64, (index / wash.side) as f64).extend(1.0);
        let splashes = wash.cells.iter().enumerate().filter(|(_, cell)| cell.z > 0.0);
        let weight = |index: usize, speed: f32| f64::from(speed * speed * (-wash.ages[index] / FRESH).exp());
        let sum: glam::DVec3 = splashes.map(|(index, cell)| weight(index, cell.z) * place(index)).sum();
        let middle = (sum.z > 0.0).then(|| (wash.corner + sum.truncate() / sum.z) * wash.cell_size)?;
        let side = finest_side(stage) / 2;
        Some(Self {
            middle,
            side,
            cell: BOW_WIDTH * wash.cell_size / f64::from(side),
            handover: (DVec2::ZERO, [-1.0, 0.0]),
        })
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
        let mut specks = graph.buffer("sea.specks", 32 * u64::from(side * side));
        let lattice = memory
            .clone()
            .value("first_cell", (first.as_ivec2() & IVec2::splat(0xffff)).extend(side as i32))
            .value("cell_size", cell)
            .value("corner", first * cell - origin.xz())
            .value("flights", (stage.time / FLIGHT).rem_euclid(FLIGHTS))
            .value("amount", amount)
            .value("handover", handover.0.extend(handover.1[0]).extend(handover.1[1]))
            .write("specks", &mut specks);
        graph.compute("sea.spray", shader, &[&Bindings::new(), waves, &lattice], UVec2::splat(side));
        let mut spray = Spray::new(specks, side * side, (PUFF * cell) as f32);
        (spray.origin, spray.is_mist) = (origin, true);
        stage.sprays.push(spray);
    }
}
