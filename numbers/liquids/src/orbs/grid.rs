//! The sizes of the hashed grid of `orbs/grid.glsl`.

use glam::UVec3;

use super::survey::Survey;
use crate::Uniforms;

/// The share of a cell that an orb's ball may fill, less a little for `LISTING_MARGIN` and rounding.
const CELL_FILL: f32 = 0.99;
/// Orbs up to about this many times the typical radius share the lowest level.
const LOWEST_LEVEL_RANGE: f32 = 1.35;
/// More cells than this from the origin could not be told apart in f32.
const MAX_CELLS: f32 = (1 << 20) as f32;
const MIN_SLOTS: u32 = 1 << 10;
/// With more slots than this for each orb, clearing and scanning them costs more than sharing them does.
const MAX_SLOTS_PER_ORB: u32 = 4;
/// A ball no wider than a cell touches two along each axis.
const MAX_CELLS_PER_ORB: u64 = 8;
/// The blocks share a table of bits. With this many for each orb, few empty blocks are taken for occupied ones.
const BLOCK_BITS_PER_ORB: u32 = 32;
/// Blocks of the last tier are 4⁹ cells wide.
const MAX_BLOCK_TIERS: f32 = 9.0;
/// With more orbs than this to a cell, each of a slot's eight homes is worth a thread.
const CROWDED_CELL: f32 = 5.0;

/// The sizes of `Slot`, `Summary` and a sphere.
const SLOT_BYTES: u64 = 8;
const SUMMARY_BYTES: u64 = 36;
const SPHERE_BYTES: u64 = 16;

#[derive(Clone, Copy)]
pub struct Grid {
    pub count: u32,
    /// Of the lowest level, in metres.
    cell_size: f32,
    /// How far past its radius an orb is listed.
    listed_beyond: f32,
    /// A power of two.
    pub slots: u32,
    /// A cell's slot is the dot product of its coordinates with these, modulo `slots`.
    strides: UVec3,
    block_tiers: u32,
    /// A power of two.
    block_bits: u32,
    /// Whether every orb is known to fit the lowest level, so that shaders can leave the others out.
    pub is_one_level: bool,
    /// Whether each entry says which orb it is a copy of.
    pub is_numbered: bool,
    pub is_crowded: bool,
}

impl Grid {
    /// A grid that lists each orb as far as `listed_beyond` past its radius, and perhaps says which orb an entry is.
    pub fn new(survey: &Survey, listed_beyond: f32, is_numbered: bool) -> Self {
        let largest_ball = survey.largest_radius.map_or(f32::INFINITY, |radius| radius + listed_beyond);
        let usual_ball = largest_ball.min(LOWEST_LEVEL_RANGE * survey.typical_radius + listed_beyond);
        let cell_for = |ball: f32| 2.0 * ball / CELL_FILL;
        let finest_cell = (survey.enclosing_radius() / MAX_CELLS).max(1e-12);
        let cell_size = cell_for(usual_ball).max(survey.sparse_cell).max(finest_cell);

        let bulk_cells = (survey.bulk.size().as_vec3() / cell_size).ceil() + 1.0;
        let slots = (bulk_cells.element_product() as u32).min(MAX_SLOTS_PER_ORB * survey.count);
        let slots = slots.max(MIN_SLOTS).next_power_of_two();

        // A block of the last tier is about a quarter of the group's width.
        let cells_across = survey.bounds.size().max_element() as f32 / cell_size;
        Self {
            count: survey.count,
            cell_size,
            listed_beyond,
            slots,
            strides: strides(bulk_cells.as_uvec3(), slots),
            block_tiers: (cells_across.log(4.0) - 1.0).clamp(1.0, MAX_BLOCK_TIERS) as u32,
            block_bits: (BLOCK_BITS_PER_ORB * survey.count.clamp(1 << 10, 1 << 23)).next_power_of_two(),
            is_one_level: cell_for(largest_ball) <= cell_size,
            is_numbered,
            is_crowded: survey.crowding * cell_size.powi(3) > CROWDED_CELL,
        }
    }

    pub fn uniforms(&self) -> Uniforms {
        Uniforms::new()
            .value("slot_strides", self.strides)
            .value("slot_mask", self.slots - 1)
            .value("cell_size", self.cell_size)
            .value("inverse_cell_size", self.cell_size.recip())
            .value("listed_beyond", self.listed_beyond)
            .value("block_tiers", self.block_tiers)
            .value("block_shift", 32 - self.block_bits.ilog2())
    }

    /// The name and the bytes of each buffer that a build fills.
    pub fn tables(&self) -> [(&'static str, u64); 5] {
        let room = MAX_CELLS_PER_ORB * u64::from(self.count.max(1));
        [
            ("slots", SLOT_BYTES * u64::from(self.slots)),
            ("blocks", u64::from(self.block_bits / 8)),
            ("summary", SUMMARY_BYTES),
            ("entries", SPHERE_BYTES * room),
            ("numbers", 4 * room),
        ]
    }
}

/// Slots follow the cells of the bulk in rows and layers, so cells share one only if they are far apart. A row of at
/// least 3, and a layer of at least 3 rows but about half the table at most, keep the eight cells of an orb apart. Odd
/// strides reach every slot.
fn strides(cells: UVec3, slots: u32) -> UVec3 {
    let row = cells.x.clamp(3, slots / 16) | 1;
    let layer = (row * cells.y.clamp(3, slots / 2 / row)) | 1;
    UVec3::new(1, row, layer)
}
