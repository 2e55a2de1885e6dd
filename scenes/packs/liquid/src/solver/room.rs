//! How much memory the grid is given. It follows the particles, however far they spread.

use glam::{DVec3, DVec4};
use meniscus_graph::Bindings;

/// Bulk liquid has 512 particles in a brick, and a violent splash about 150.
const PARTICLES_IN_BRICK: u32 = 100;
/// Small bodies are all surface.
const SPARE_BRICKS: u32 = 2048;
/// The buffers of one fine brick, after aliasing.
const BRICK_BYTES: u64 = 12_000;

#[derive(Clone, Copy)]
pub struct Level {
    first_slot: u32,
    slots: u32,
    first_brick: u32,
    pub bricks: u32,
}

pub struct Room {
    /// From the finest.
    pub levels: Vec<Level>,
}

impl Room {
    /// `MAX_LEVELS` in `liquid/table.glsl`.
    pub const MAX_LEVELS: usize = 8;

    /// For so many particles, which stay within a box of `extent` cells.
    pub fn new(particles: u32, extent: DVec3) -> Self {
        let in_box = |level: usize| (extent / f64::from(4 << level) + 3.0).ceil().element_product() as u32;
        // The coarsest cells are at least half as wide as a cube of all the liquid.
        let side = (f64::from(particles) / 8.0).cbrt();
        let count = (side.log2().ceil() as usize).clamp(3, Self::MAX_LEVELS);
        let bricks = (particles / PARTICLES_IN_BRICK + SPARE_BRICKS).min(in_box(0));
        // Spray takes slots too, before it is known to be too thin for bricks.
        let slots = (particles / 2 + 4 * SPARE_BRICKS).min(in_box(0).saturating_mul(4)).next_power_of_two();
        let mut levels = vec![Level { first_slot: 0, slots, first_brick: 0, bricks }];
        for level in 1..count {
            let finer = levels[level - 1];
            let bricks = (finer.bricks / 2 + 16).min(in_box(level));
            let (first_slot, first_brick) = (finer.first_slot + finer.slots, finer.first_brick + finer.bricks);
            levels.push(Level { first_slot, slots: (4 * bricks).next_power_of_two(), first_brick, bricks });
        }
        Self { levels }
    }

    pub fn fine_slots(&self) -> u32 {
        self.levels[0].slots
    }

    pub fn slots(&self) -> u64 {
        self.levels.iter().map(|level| u64::from(level.slots)).sum()
    }

    pub fn bricks(&self) -> u64 {
        self.levels.iter().map(|level| u64::from(level.bricks)).sum()
    }

    pub fn bytes(&self) -> u64 {
        BRICK_BYTES * u64::from(self.levels[0].bricks) + 16 * self.slots()
    }

    /// The uniforms of `liquid/table.glsl`.
    pub fn bindings(&self) -> Bindings {
        let packed =
            |it: &Level| DVec4::from([it.first_slot, it.slots.ilog2(), it.first_brick, it.bricks].map(f64::from));
        let levels = (0..Self::MAX_LEVELS).map(|level| self.levels.get(level).map(packed).unwrap_or_default());
        Bindings::new().array("levels", levels).value("level_count", self.levels.len() as u32)
    }
}
