//! The passes that build a skin's field, in the order of `docs/skin.md`.

use glam::UVec3;
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Buffer, Graph, Image, Input, Threads};
use meniscus_numbers::orbs::skin::{Blur, FIRST_CLAIMS, Layout, NODES, TEXELS, TINT_TEXELS, bulk};

use crate::orbs::{Group, Skin, Survey};

/// The most workgroups in one row of a dispatch.
const ROW: u32 = 1 << 15;

/// A build under way. `set` is set 1 with all that has been made so far.
struct Builder<'a> {
    graph: &'a mut Graph,
    set: Bindings,
    particles: u32,
    bricks: u32,
    /// The places in the table of pages.
    slots: u32,
    atlas_size: UVec3,
}

/// Adds the build's passes. Returns `set`, the group's own set 1, with the built field in it.
pub(in crate::orbs) fn build(graph: &mut Graph, group: &Group, set: Bindings) -> Bindings {
    let (skin, survey) = (&group.skin, &group.survey);
    let Layout { bricks, slots, atlas_size, uniforms } = Layout::new(skin, survey);
    let mut builder = Builder { graph, set: set.values(uniforms), particles: group.drawn(), bricks, slots, atlas_size };

    let (entries, summary, masses) = builder.claim_bricks();
    let masses = builder.splat(masses);
    let field = builder.fit(masses, skin);
    let entries = builder.pack(field, entries);
    builder.summarise(entries, summary, survey, skin);
    if group.details.is_some() {
        builder.dye();
    }
    if let Some((foam, count)) = &group.foam {
        builder.froth(foam, *count);
    }
    builder.set
}

impl Builder<'_> {
    /// Returns the buffers that it has cleared for later steps: the pages' entries, the summary and the masses.
    fn claim_bricks(&mut self) -> (Buffer, Buffer, Buffer) {
        let (slots, room) = (u64::from(self.slots), u64::from(self.bricks));
        let mut keys = self.graph.buffer("skin.keys", 4 * slots);
        let mut entries = self.graph.buffer("skin.entries", 8 * NODES * slots);
        let mut summary = self.graph.buffer("skin.summary", 48 + 32 * slots);
        let mut bricks = self.graph.buffer("skin.bricks", 16 + 16 * room);
        let mut masses = self.nodes("skin.masses");
        self.graph.zero("orbs.build.clear", &mut [&mut keys, &mut entries, &mut summary, &mut bricks, &mut masses]);

        for stride in [self.particles.div_ceil(FIRST_CLAIMS).max(1), 1] {
            let own = Bindings::new().value("stride", stride).write("keys", &mut keys);
            let own = own.write("entries", &mut entries).write("bricks", &mut bricks);
            self.run("claim", Shader::new("skin/claim.comp"), own, Threads::Items(self.particles.div_ceil(stride)));
        }
        self.keep(Bindings::new().read("keys", keys).read("entries", entries).read("bricks", bricks));

        let mut neighbors = self.graph.buffer("skin.neighbors", 4 * 27 * room);
        let own = Bindings::new().write("neighbors", &mut neighbors);
        self.run("link", Shader::new("skin/link.comp"), own, Threads::Items(27 * self.bricks));
        self.keep(Bindings::new().read("neighbors", neighbors));
        (entries, summary, masses)
    }

    fn splat(&mut self, mut masses: Buffer) -> Buffer {
        let own = Bindings::new().write("masses", &mut masses);
        self.run("splat", Shader::new("skin/splat.comp"), own, Threads::Items(3 * self.particles));
        masses
    }

    /// Blurs the masses twice, and returns the field at each node.
    fn fit(&mut self, masses: Buffer, skin: &Skin) -> Buffer {
        let [mut fine, mut fullness, mut wide, mut field] =
            ["skin.fine", "skin.fullness", "skin.wide", "skin.field"].map(|name| self.nodes(name));
        let (shader, own) = blur(Blur::fine());
        let own = own.read("sharp", masses).write("blurred", &mut fine).write("fullness", &mut fullness);
        self.run("fine", shader.flag("FINE", true), own, workgroups(self.bricks, 128));

        let (shader, own) = blur(Blur::wide(skin));
        self.run("wide", shader, own.read("sharp", fullness).write("blurred", &mut wide), workgroups(self.bricks, 128));

        let own = Bindings::new().values(Blur::wide(skin).uniforms);
        let own = own.read("fine", fine).read("wide", wide).write("field", &mut field);
        self.run("fit", Shader::new("skin/fit.comp"), own, workgroups(self.bricks, 256));
        field
    }

    fn pack(&mut self, field: Buffer, mut entries: Buffer) -> Buffer {
        let mut atlas = self.volume("skin.atlas", self.atlas_size);
        let own = Bindings::new().read("field", field).write("atlas", &mut atlas).write("entries", &mut entries);
        self.run("pack", Shader::new("skin/pack.comp"), own, workgroups(self.bricks, 256));
        self.keep(Bindings::new().read("atlas", atlas));
        entries
    }

    fn summarise(&mut self, mut entries: Buffer, mut summary: Buffer, survey: &Survey, skin: &Skin) {
        let own =
            Bindings::new().values(bulk(skin, survey)).write("entries", &mut entries).write("summary", &mut summary);
        self.run("summarise", Shader::new("skin/summarise.comp"), own, workgroups(self.slots, 64));
        self.keep(Bindings::new().read("entries", entries).read("summary", summary));
    }

    fn dye(&mut self) {
        let mut dyes = self.graph.buffer("skin.dyes", 16 * 64 * u64::from(self.bricks));
        self.graph.zero("orbs.build.dye", &mut [&mut dyes]);
        let own = Bindings::new().write("dyes", &mut dyes);
        self.run("dye", Shader::new("skin/dye.comp").flag("DETAILS", true), own, Threads::Items(4 * self.particles));

        let mut tints = self.volume("skin.tints", self.atlas_size / TEXELS * TINT_TEXELS);
        let own = Bindings::new().read("dyes", dyes).write("tints", &mut tints);
        self.run("dye", Shader::new("skin/pack_tints.comp"), own, workgroups(self.bricks, TINT_TEXELS.pow(3)));
        self.keep(Bindings::new().read("tints", tints));
    }

    fn froth(&mut self, foam: &Input, count: u32) {
        let mut amounts = self.nodes("skin.amounts");
        self.graph.zero("orbs.build.froth", &mut [&mut amounts]);
        let own = Bindings::new()
            .value("foam_count", count)
            .read("foam", foam.clone())
            .needing("foam", 16 * u64::from(count));
        self.run("froth", Shader::new("skin/froth.comp"), own.write("amounts", &mut amounts), Threads::Items(count));

        let mut froth = self.volume("skin.froth", self.atlas_size);
        let own = Bindings::new().read("amounts", amounts).write("froth", &mut froth);
        self.run("froth", Shader::new("skin/pack_froth.comp"), own, workgroups(self.bricks, TEXELS.pow(2)));
        self.keep(Bindings::new().read("froth", froth));
    }

    /// A buffer with a word for each node.
    fn nodes(&mut self, name: &str) -> Buffer {
        self.graph.buffer(name, 4 * NODES * u64::from(self.bricks))
    }

    fn volume(&mut self, name: &str, size: UVec3) -> Image {
        self.graph.image(name, ImageDesc::volume(size, Format::Rgba16Float))
    }

    fn keep(&mut self, made: Bindings) {
        self.set = std::mem::take(&mut self.set).and(&made);
    }

    /// `own` fills set 2, and also takes the place of anything in set 1 that the pass writes.
    fn run(&mut self, step: &str, shader: Shader, own: Bindings, threads: Threads) {
        let sets = [&Bindings::new(), &self.set.clone().and(&own), &own];
        self.graph.compute(&format!("orbs.build.{step}"), &shader, &sets, threads);
    }
}

/// At least `count` workgroups of `size` invocations, which `workgroup_number` tells apart.
pub(in crate::orbs) fn workgroups(count: u32, size: u32) -> Threads {
    let rows = count.div_ceil(ROW).max(1);
    Threads::Grid(UVec3::new(size * count.div_ceil(rows), rows, 1))
}

fn blur(Blur { radius, uniforms }: Blur) -> (Shader, Bindings) {
    (Shader::new("skin/blur.comp").define("RADIUS", radius.to_string()), Bindings::new().values(uniforms))
}
