//! The hashed grid of `orbs/grid.glsl`: its sizes, and the passes that build it.

use glam::UVec3;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph, Threads};

use super::survey::Survey;

/// The share of a cell that an orb's ball may fill, less a little for `LISTING_MARGIN` and rounding.
const CELL_FILL: f32 = 0.99;
/// Orbs up to about this many times the typical radius share the lowest level.
const LOWEST_LEVEL_RANGE: f32 = 1.35;
/// More cells than this from the origin could not be told apart in f32.
const MAX_CELLS: f32 = (1 << 20) as f32;
const MIN_SLOTS: u32 = 1 << 10;
const MAX_CELLS_PER_ORB: u64 = 8;
/// From this many orbs on, the entries outgrow a GPU's cache, and sorting the orbs first pays.
const SORTED_FROM: u32 = 1 << 19;
const BINS: u32 = 1 << 15;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    count: u32,
    cell_size: f32,
    listed_beyond: f32,
    slots: u32,
    strides: UVec3,
    block_tiers: u32,
    block_bits: u32,
    /// Whether every orb is known to fit the lowest level, so that shaders can leave the others out.
    is_one_level: bool,
    is_numbered: bool,
}

impl Grid {
    /// A grid that lists each orb as far as `listed_beyond` past its radius, and perhaps says which orb an entry is.
    pub fn new(survey: &Survey, listed_beyond: f32, is_numbered: bool) -> Self {
        let largest = survey.largest_radius.map_or(f32::INFINITY, |radius| radius + listed_beyond);
        let reach = largest.min(LOWEST_LEVEL_RANGE * survey.typical_radius + listed_beyond);
        let cell_size =
            (2.0 * reach / CELL_FILL).max(survey.sparse_cell).max(survey.enclosing_radius() / MAX_CELLS).max(1e-12);

        // Slots follow the cells of the bulk in rows and layers, so cells share one only if they are far apart.
        let cells = (survey.bulk.size().as_vec3() / cell_size).ceil() + 1.0;
        let slots = (cells.element_product() as u32).min(4 * survey.count).max(MIN_SLOTS).next_power_of_two();
        let row = (cells.x as u32).clamp(3, slots / 16) | 1;
        let layer = (row * (cells.y as u32).clamp(3, slots / 2 / row)) | 1;

        let cells_across = survey.bounds.size().max_element() as f32 / cell_size;
        Self {
            count: survey.count,
            cell_size,
            listed_beyond,
            slots,
            strides: UVec3::new(1, row, layer),
            block_tiers: (cells_across.log(4.0) - 1.0).clamp(1.0, 9.0) as u32,
            block_bits: (32 * survey.count.clamp(1 << 10, 1 << 23)).next_power_of_two(),
            is_one_level: 2.0 * largest / CELL_FILL <= cell_size,
            is_numbered,
        }
    }

    /// A shader that builds or reads this grid.
    pub fn variant(&self, shader: Shader) -> Shader {
        shader.flag("ONE_LEVEL", self.is_one_level).flag("NUMBERED", self.is_numbered)
    }

    /// Adds the build's passes, and returns `group`, a set 1, with the built grid in it.
    pub fn build(&self, graph: &mut Graph, name: &str, group: Bindings) -> Bindings {
        let set = group
            .value("slot_strides", self.strides)
            .value("slot_mask", self.slots - 1)
            .value("cell_size", self.cell_size)
            .value("inverse_cell_size", self.cell_size.recip())
            .value("listed_beyond", self.listed_beyond)
            .value("block_tiers", self.block_tiers)
            .value("block_shift", 32 - self.block_bits.ilog2());
        let is_sorted = self.count >= SORTED_FROM && self.slots >= BINS;
        let orbs = if is_sorted { self.sort(graph, name, &set) } else { set.clone() };
        let mut slots = graph.buffer("orbs.slots", 8 * u64::from(self.slots));
        let mut blocks = graph.buffer("orbs.blocks", u64::from(self.block_bits / 8));
        let mut summary = graph.buffer("orbs.summary", 32);
        let room = MAX_CELLS_PER_ORB * u64::from(self.count.max(1));
        let mut entries = graph.buffer("orbs.entries", 16 * room);
        let mut numbers = graph.buffer("orbs.numbers", 4 * room);
        graph.zero(&format!("{name}.clear"), &mut [&mut slots, &mut blocks, &mut summary]);

        let mut pass = |step: &str, set: Bindings, items| {
            let shader = Shader::new(format!("orbs/build_{step}.comp")).flag("SORTED", is_sorted && step == "scatter");
            self.pass(graph, &format!("{name}.{step}"), shader, &set, items);
        };
        let counting = orbs.clone().write("slots", &mut slots).write("blocks", &mut blocks);
        pass("count", counting.write("summary", &mut summary), self.count);
        pass("place", set.clone().write("slots", &mut slots).write("summary", &mut summary), self.slots);
        let scattering = orbs.write("slots", &mut slots).write("entries", &mut entries);
        pass("scatter", scattering.write("numbers", &mut numbers), self.count);
        let set = set.read("numbers", numbers);
        set.read("slots", slots).read("blocks", blocks).read("summary", summary).read("entries", entries)
    }

    /// Returns `set` with the spheres in the order of their slots, roughly, and with where each came from.
    fn sort(&self, graph: &mut Graph, name: &str, set: &Bindings) -> Bindings {
        let mut bins = graph.buffer("orbs.bins", 8 * u64::from(BINS));
        let mut summary = graph.buffer("orbs.bin_summary", 32);
        let mut sorted = graph.buffer("orbs.sorted", 16 * u64::from(self.count));
        let mut origins = graph.buffer("orbs.origins", 4 * u64::from(self.count));
        let (name, shader) = (&format!("{name}.sort"), Shader::new("orbs/build_sort.comp"));
        let sorting = set.clone().value("bin_shift", (self.slots / BINS).ilog2());

        graph.zero(name, &mut [&mut bins, &mut summary]);
        self.pass(graph, name, shader.clone(), &sorting.clone().write("slots", &mut bins), self.count);
        let placing = set.clone().value("slot_mask", BINS - 1).write("slots", &mut bins).write("summary", &mut summary);
        self.pass(graph, name, Shader::new("orbs/build_place.comp"), &placing, BINS);
        let copying = sorting.write("slots", &mut bins).write("sorted", &mut sorted).write("origins", &mut origins);
        self.pass(graph, name, shader.flag("SCATTER", true), &copying, self.count);
        set.clone().read("spheres", sorted).read("origins", origins)
    }

    fn pass(&self, graph: &mut Graph, name: &str, shader: Shader, set: &Bindings, items: u32) {
        graph.compute(name, &self.variant(shader), &[&Bindings::new(), set], Threads::Items(items));
    }
}
