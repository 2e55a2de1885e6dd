//! The hashed grid of `orbs/grid.glsl`: its sizes, and the passes that build it.
//!
//! The build is a counting sort of the orbs' cells by slot (as in Hoetzlein 2014): `count` tallies each slot's
//! entries, `place` gives each slot its run, and `scatter` copies each sphere into the runs of its cells. A large
//! group is sorted first, so that each slot can gather its run instead.

use glam::UVec3;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer, Graph, Threads};

use super::survey::Survey;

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
/// From this many orbs on, the entries outgrow a GPU's cache, and sorting the orbs first pays.
const GATHERED_FROM: u32 = 1 << 19;
/// The scattered writes of a sort stay in that cache for about this many orbs.
const ORBS_PER_SWEEP: u32 = 3 << 20;
/// With more orbs than this to a cell, each of a slot's eight homes is worth a thread.
const CROWDED_CELL: f32 = 5.0;

/// The sizes of `Slot`, `Summary`, a sphere and a tag.
const SLOT_BYTES: u64 = 8;
const SUMMARY_BYTES: u64 = 36;
const SPHERE_BYTES: u64 = 16;
const TAG_BYTES: u64 = 8;

/// What a build fills.
struct Tables {
    slots: Buffer,
    blocks: Buffer,
    summary: Buffer,
    entries: Buffer,
    numbers: Buffer,
}

#[derive(Clone, Copy)]
pub(super) struct Grid {
    count: u32,
    /// Of the lowest level, in metres.
    cell_size: f32,
    /// How far past its radius an orb is listed.
    listed_beyond: f32,
    /// A power of two.
    slots: u32,
    /// A cell's slot is the dot product of its coordinates with these, modulo `slots`.
    strides: UVec3,
    block_tiers: u32,
    /// A power of two.
    block_bits: u32,
    /// Whether every orb is known to fit the lowest level, so that shaders can leave the others out.
    is_one_level: bool,
    /// Whether each entry says which orb it is a copy of.
    is_numbered: bool,
    is_crowded: bool,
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

    /// A shader that builds or reads this grid.
    pub fn variant(&self, shader: Shader) -> Shader {
        shader.flag("ONE_LEVEL", self.is_one_level).flag("NUMBERED", self.is_numbered)
    }

    /// Whether its set also has the spheres as `sorted`.
    pub fn is_sorted(&self) -> bool {
        self.count >= GATHERED_FROM
    }

    /// Adds the build's passes, and returns `group`, a set 1, with the built grid in it.
    pub fn build(&self, graph: &mut Graph, name: &str, group: Bindings) -> Bindings {
        let mut set = group
            .value("slot_strides", self.strides)
            .value("slot_mask", self.slots - 1)
            .value("cell_size", self.cell_size)
            .value("inverse_cell_size", self.cell_size.recip())
            .value("listed_beyond", self.listed_beyond)
            .value("block_tiers", self.block_tiers)
            .value("block_shift", 32 - self.block_bits.ilog2());
        let room = MAX_CELLS_PER_ORB * u64::from(self.count.max(1));
        let mut tables = Tables {
            slots: graph.buffer("orbs.slots", SLOT_BYTES * u64::from(self.slots)),
            blocks: graph.buffer("orbs.blocks", u64::from(self.block_bits / 8)),
            summary: graph.buffer("orbs.summary", SUMMARY_BYTES),
            entries: graph.buffer("orbs.entries", SPHERE_BYTES * room),
            numbers: graph.buffer("orbs.numbers", 4 * room),
        };
        if self.is_sorted() {
            let sorted = self.gather(graph, name, &set, &mut tables);
            set = set.read("sorted", sorted);
        } else {
            self.scatter(graph, name, &set, &mut tables);
        }
        let Tables { slots, blocks, summary, entries, numbers } = tables;
        let set = set.read("numbers", numbers);
        set.read("slots", slots).read("blocks", blocks).read("summary", summary).read("entries", entries)
    }

    fn scatter(&self, graph: &mut Graph, name: &str, set: &Bindings, tables: &mut Tables) {
        let Tables { slots, blocks, summary, entries, numbers } = tables;
        graph.zero(&format!("{name}.clear"), &mut [slots, blocks, summary]);
        let mut pass = |step: &str, set: Bindings, items| {
            self.pass(graph, &format!("{name}.{step}"), Shader::new(format!("orbs/build_{step}.comp")), &set, items);
        };
        pass("count", set.clone().write("slots", slots).write("blocks", blocks).write("summary", summary), self.count);
        pass("place", set.clone().write("slots", slots).write("summary", summary), self.slots);
        pass(
            "scatter",
            set.clone().write("slots", slots).write("entries", entries).write("numbers", numbers),
            self.count,
        );
    }

    /// The build of `orbs/homes.glsl`. Returns the sorted spheres.
    fn gather(&self, graph: &mut Graph, name: &str, set: &Bindings, tables: &mut Tables) -> Buffer {
        let Tables { slots, blocks, summary, entries, numbers } = tables;
        let mut buffer = |name, bytes, count| graph.buffer(name, bytes * u64::from(count));
        let (mut counts, mut ends) =
            (buffer("orbs.home_counts", 4, self.slots), buffer("orbs.home_ends", 4, self.slots));
        let (mut origins, mut tags) =
            (buffer("orbs.origins", 4, self.count), buffer("orbs.tags", TAG_BYTES, self.count));
        let (mut homes, mut sorted) =
            (buffer("orbs.homes", 4, self.count), buffer("orbs.sorted", SPHERE_BYTES, self.count));
        graph.zero(&format!("{name}.clear"), &mut [&mut counts, slots, blocks, summary]);
        let mut pass =
            |step: &str, shader, set: Bindings, items| self.pass(graph, &format!("{name}.{step}"), shader, &set, items);

        let homing = set.clone().write("home_counts", &mut counts).write("homes", &mut homes);
        pass("count", Shader::new("orbs/build_home.comp"), homing, self.count);
        let placing = set.clone().read("home_counts", counts).write("home_ends", &mut ends).write("summary", summary);
        pass("place", Shader::new("orbs/build_place.comp").flag("HOMES", true), placing, self.slots);
        let sorting = set.clone().read("homes", homes).write("home_ends", &mut ends).write("origins", &mut origins);
        let sweeps = self.count.div_ceil(ORBS_PER_SWEEP);
        pass(
            "sort",
            Shader::new("orbs/build_sort.comp").define("SWEEPS", format!("{sweeps}u")),
            sorting,
            sweeps * self.count,
        );

        let marking = set.clone().read("origins", origins).write("sorted", &mut sorted).write("tags", &mut tags);
        let marking = marking.write("blocks", blocks).write("summary", summary);
        pass("mark", Shader::new("orbs/build_count.comp").flag("HOMES", true), marking, self.count);
        let homed =
            set.clone().read("spheres", sorted).read("tags", tags).read("home_counts", counts).read("home_ends", ends);
        let gathering =
            homed.write("slots", slots).write("summary", summary).write("entries", entries).write("numbers", numbers);
        let threads = if self.is_crowded { 8 } else { 2 };
        pass(
            "gather",
            Shader::new("orbs/build_gather.comp").define("THREADS_PER_SLOT", format!("{threads}u")),
            gathering,
            threads * self.slots,
        );
        sorted
    }

    fn pass(&self, graph: &mut Graph, name: &str, shader: Shader, set: &Bindings, items: u32) {
        graph.compute(name, &self.variant(shader), &[&Bindings::new(), set], Threads::Items(items));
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
