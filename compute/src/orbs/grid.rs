//! The hashed grid of `orbs/grid.glsl`: the passes that build it.
//!
//! The build is a counting sort of the orbs' cells by slot (as in Hoetzlein 2014): `count` tallies each slot's
//! entries, `place` gives each slot its run, and `scatter` copies each sphere into the runs of its cells. A large
//! group is sorted first, so that each slot can gather its run instead.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer, Graph, Threads};

use meniscus_numbers::orbs::{Grid as Sizes, Survey};

/// From this many orbs on, the entries outgrow a GPU's cache, and sorting the orbs first pays.
const GATHERED_FROM: u32 = 1 << 19;
/// The scattered writes of a sort stay in that cache for about this many orbs.
const ORBS_PER_SWEEP: u32 = 3 << 20;

/// The sizes of a sphere and a tag.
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
    sizes: Sizes,
}

impl Grid {
    pub fn new(survey: &Survey, listed_beyond: f32, is_numbered: bool) -> Self {
        Self { sizes: Sizes::new(survey, listed_beyond, is_numbered) }
    }

    /// A shader that builds or reads this grid.
    pub fn variant(&self, shader: Shader) -> Shader {
        shader.flag("ONE_LEVEL", self.sizes.is_one_level).flag("NUMBERED", self.sizes.is_numbered)
    }

    /// Whether its set also has the spheres as `sorted`.
    pub fn is_sorted(&self) -> bool {
        self.sizes.count >= GATHERED_FROM
    }

    /// Adds the build's passes, and returns `group`, a set 1, with the built grid in it.
    pub fn build(&self, graph: &mut Graph, name: &str, group: Bindings) -> Bindings {
        let mut set = group.values(self.sizes.uniforms());
        let [slots, blocks, summary, entries, numbers] =
            self.sizes.tables().map(|(name, bytes)| graph.buffer(&format!("orbs.{name}"), bytes));
        let mut tables = Tables { slots, blocks, summary, entries, numbers };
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
        pass(
            "count",
            set.clone().write("slots", slots).write("blocks", blocks).write("summary", summary),
            self.sizes.count,
        );
        pass("place", set.clone().write("slots", slots).write("summary", summary), self.sizes.slots);
        pass(
            "scatter",
            set.clone().write("slots", slots).write("entries", entries).write("numbers", numbers),
            self.sizes.count,
        );
    }

    /// The build of `orbs/homes.glsl`. Returns the sorted spheres.
    fn gather(&self, graph: &mut Graph, name: &str, set: &Bindings, tables: &mut Tables) -> Buffer {
        let Tables { slots, blocks, summary, entries, numbers } = tables;
        let mut buffer = |name, bytes, count| graph.buffer(name, bytes * u64::from(count));
        let (mut counts, mut ends) =
            (buffer("orbs.home_counts", 4, self.sizes.slots), buffer("orbs.home_ends", 4, self.sizes.slots));
        let (mut origins, mut tags) =
            (buffer("orbs.origins", 4, self.sizes.count), buffer("orbs.tags", TAG_BYTES, self.sizes.count));
        let (mut homes, mut sorted) =
            (buffer("orbs.homes", 4, self.sizes.count), buffer("orbs.sorted", SPHERE_BYTES, self.sizes.count));
        graph.zero(&format!("{name}.clear"), &mut [&mut counts, slots, blocks, summary]);
        let mut pass =
            |step: &str, shader, set: Bindings, items| self.pass(graph, &format!("{name}.{step}"), shader, &set, items);

        let homing = set.clone().write("home_counts", &mut counts).write("homes", &mut homes);
        pass("count", Shader::new("orbs/build_home.comp"), homing, self.sizes.count);
        let placing = set.clone().read("home_counts", counts).write("home_ends", &mut ends).write("summary", summary);
        pass("place", Shader::new("orbs/build_place.comp").flag("HOMES", true), placing, self.sizes.slots);
        let sorting = set.clone().read("homes", homes).write("home_ends", &mut ends).write("origins", &mut origins);
        let sweeps = self.sizes.count.div_ceil(ORBS_PER_SWEEP);
        pass(
            "sort",
            Shader::new("orbs/build_sort.comp").define("SWEEPS", format!("{sweeps}u")),
            sorting,
            sweeps * self.sizes.count,
        );

        let marking = set.clone().read("origins", origins).write("sorted", &mut sorted).write("tags", &mut tags);
        let marking = marking.write("blocks", blocks).write("summary", summary);
        pass("mark", Shader::new("orbs/build_count.comp").flag("HOMES", true), marking, self.sizes.count);
        let homed =
            set.clone().read("spheres", sorted).read("tags", tags).read("home_counts", counts).read("home_ends", ends);
        let gathering =
            homed.write("slots", slots).write("summary", summary).write("entries", entries).write("numbers", numbers);
        let threads = if self.sizes.is_crowded { 8 } else { 2 };
        pass(
            "gather",
            Shader::new("orbs/build_gather.comp").define("THREADS_PER_SLOT", format!("{threads}u")),
            gathering,
            threads * self.sizes.slots,
        );
        sorted
    }

    fn pass(&self, graph: &mut Graph, name: &str, shader: Shader, set: &Bindings, items: u32) {
        graph.compute(name, &self.variant(shader), &[&Bindings::new(), set], Threads::Items(items));
    }
}
