//! Paths that go on together, leg by leg: the buffers of `rays/leg.glsl`, and the passes over them.

use glam::UVec2;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer, Graph, Threads, Workload};

use super::stock::Stock;
use crate::stage::Refractor;
use crate::view::View;

/// As in `rays/leg.glsl`.
const WORKGROUP: u32 = 256;
const SETTLING_WORKGROUP: u32 = 128;
const TILE: u32 = 8;
/// What a search of the meshes costs, as a [`Workload`] counts.
pub(super) const SEARCH: f64 = 300.0;

/// What all the passes of a frame's rays share.
pub(super) struct Setting<'a> {
    pub view: &'a View,
    pub stock: &'a Stock,
    /// Each with its medium.
    pub lenses: Vec<(u32, &'a Refractor)>,
    pub sheets: Vec<(u32, &'a Refractor)>,
    /// Their part of set 2, and set 3.
    pub shared: Bindings,
    pub solids: Bindings,
    pub is_reference: bool,
    pub may_start_in_glass: bool,
    /// Whether the late legs may go in one pass, and a lens be searched in that of the meshes.
    pub fuses_legs: bool,
}

/// The rows of a grid that go at once.
#[derive(Clone, Copy)]
pub(super) struct Band {
    grid: UVec2,
    first_row: u32,
    paths: u32,
    /// How many more may join them in their first leg.
    spares: u32,
}

pub(super) struct Paths<'a> {
    setting: &'a Setting<'a>,
    /// Ends each pass's name.
    suffix: &'static str,
    own: Bindings,
    band: Band,
    room: u32,
    flights: Buffer,
    hits: Buffer,
    paths: Buffer,
    /// For each leg, and for what follows the last.
    heads: Vec<Buffer>,
    queue: Buffer,
    leg: usize,
}

impl Setting<'_> {
    /// How many branches a path may have. `reference` draws the rest by lot.
    pub fn branches(&self) -> u32 {
        if self.has_clear_bodies() && !self.is_reference { 2 } else { 1 }
    }

    /// Whether it has any lens or glass.
    pub fn has_clear_bodies(&self) -> bool {
        !self.lenses.is_empty() || self.stock.has_glass
    }

    /// A shader on `rays/camera.glsl`.
    pub fn starting(&self, source: &'static str) -> Shader {
        Shader::new(source).flag("IN_GLASS", self.may_start_in_glass)
    }

    /// A shader on `rays/branches.glsl`.
    pub fn branching(&self, shader: Shader) -> Shader {
        let shader = shader.flag("REFERENCE", self.is_reference);
        self.stock.describing(shader.define("BRANCHES", self.branches().to_string()))
    }
}

impl Band {
    /// One holds 1920x1080 paths, or on a software device what fits its small buffers.
    pub fn all(graph: &Graph, grid: UVec2) -> impl Iterator<Item = Self> + use<> {
        let most: u32 = if graph.capabilities().software { 1 << 19 } else { 1 << 21 };
        let width = grid.x.next_multiple_of(TILE);
        let rows = (most / width / TILE).max(1) * TILE;
        let paths = move |first_row: u32| width * rows.min((grid.y - first_row).next_multiple_of(TILE));
        let band = move |first_row| Self { grid, first_row, paths: paths(first_row), spares: 0 };
        (0..grid.y).step_by(rows as usize).map(band)
    }

    pub fn paths(self) -> u32 {
        self.paths
    }

    pub fn with_spares(self, spares: u32) -> Self {
        Self { spares, ..self }
    }
}

impl<'a> Paths<'a> {
    /// Room for paths of at most `legs`, with their branches. `own` is their part of set 2.
    pub fn new(
        graph: &mut Graph,
        setting: &'a Setting<'a>,
        suffix: &'static str,
        band: Band,
        [legs, branches]: [u32; 2],
        own: &Bindings,
    ) -> Self {
        let trunks = band.paths + band.spares;
        let room = trunks * (1 + branches);
        let mut buffer = |name, bytes: u64| graph.buffer(name, bytes * u64::from(room));
        // `reference` keeps a claim beside each ray.
        let each = 1 + u64::from(setting.is_reference);
        let [flights, hits, paths, queue] =
            [("rays.flights", 32 * each), ("rays.hits", 16 * each), ("rays.paths", 32), ("rays.queue", 4)]
                .map(|(name, bytes)| buffer(name, bytes));
        let mut heads = Vec::from_iter((0..=legs).map(|_| graph.buffer("rays.queue_head", 16)));
        graph.zero(&format!("rays.start{suffix}"), &mut Vec::from_iter(&mut heads));
        let own = setting.shared.clone().and(own).value("grid_size", band.grid);
        let own = own.value("first_row", band.first_row).value("path_count", band.paths).value("trunk_count", trunks);
        let own = own.value("own_medium", 0).value("wanted", 0);
        Self { setting, suffix, own, band, room, flights, hits, paths, heads, queue, leg: 0 }
    }

    pub fn band(&self) -> Band {
        self.band
    }

    /// How many slots there are.
    pub fn room(&self) -> u32 {
        self.room
    }

    pub fn leg(&self) -> usize {
        self.leg
    }

    pub fn is_first_leg(&self) -> bool {
        self.leg == 0
    }

    pub fn has_leg(&self) -> bool {
        self.leg + 1 < self.heads.len()
    }

    /// Runs a shader on `rays/launch.glsl`, with `set` as its set 1.
    pub fn launch(&mut self, graph: &mut Graph, shader: &Shader, set: &Bindings, more: Bindings) {
        let own = self.launching().and(&more);
        self.for_each(graph, "rays.start", shader, [set, &own], self.band.paths);
    }

    /// Starts the spare paths with a shader like `rays/spares.comp`. In `catch_up`, they alone are queued.
    pub fn launch_spares(
        &mut self,
        graph: &mut Graph,
        shader: &Shader,
        [set, more]: [&Bindings; 2],
        catch_up: impl FnOnce(&mut Graph, &mut Self),
    ) {
        let mut head = graph.buffer("rays.queue_head", 16);
        let mut queue = graph.buffer("rays.queue", 4 * u64::from(self.band.spares));
        let own = self.launching().and(more).write("late_head", &mut head).write("late_queue", &mut queue);
        self.for_each(graph, "rays.edges", shader, [set, &own], self.band.spares);
        let whole = (self.heads[0], self.queue);
        (self.heads[0], self.queue) = (head, queue);
        catch_up(graph, self);
        (self.heads[0], self.queue) = whole;
    }

    /// Has a liquid shorten the rays. `part` ends the pass's name.
    fn meet(&mut self, graph: &mut Graph, (medium, liquid): (u32, &Refractor), part: &str, shader: &Shader) {
        let own = self.writing(self.queued()).value("own_medium", medium).and(&liquid.placement);
        self.for_each_ray(graph, &[&liquid.name, part].concat(), shader, [&liquid.bindings, &own], liquid.operations);
    }

    /// Has the meshes with a `wanted` role shorten them.
    pub fn meet_meshes(&mut self, graph: &mut Graph, wanted: u32) {
        let own = self.queued().read("flights", self.flights).write("hits", &mut self.hits).value("wanted", wanted);
        let shader = self.setting.stock.searching(Shader::new("rays/meshes.comp"));
        self.for_each_ray(graph, "rays.meshes", &shader, [&Bindings::new(), &own], SEARCH);
    }

    fn meet_with_meshes(&mut self, graph: &mut Graph, (medium, lens): (u32, &Refractor), wanted: u32) {
        let own = self.writing(self.queued()).value("own_medium", medium).value("wanted", wanted).and(&lens.placement);
        let shader = self.setting.stock.searching(lens.shader.clone().flag("THEN_MESHES", true));
        self.for_each_ray(graph, "rays.search", &shader, [&lens.bindings, &own], lens.operations + SEARCH);
    }

    /// Has everything shorten them. Sheets come last, since they are dear to describe where a mesh hides them.
    pub fn meet_all(&mut self, graph: &mut Graph, lenses: &[(u32, &Refractor)], wanted: u32, is_sunlight: bool) {
        // A pass waits for its slowest ray, which is seldom the same one for a lens and for the meshes.
        let joined = lenses.last().filter(|(_, lens)| wanted != 0 && self.setting.fuses_legs && lens.can_fuse);
        let apart = &lenses[..lenses.len() - usize::from(joined.is_some())];
        apart.iter().for_each(|&lens| self.meet(graph, lens, "", &lens.1.shader));
        if let Some(&lens) = joined {
            self.meet_with_meshes(graph, lens, wanted);
        } else if wanted != 0 {
            self.meet_meshes(graph, wanted);
        }
        for &sheet in &self.setting.sheets {
            let describer = sheet.1.describer.as_ref().map(|shader| (".describe", shader));
            for (part, shader) in std::iter::once(("", &sheet.1.shader)).chain(describer) {
                let shader = self.setting.stock.searching(shader.clone().flag("SUNLIGHT", is_sunlight));
                self.meet(graph, sheet, part, &shader);
            }
        }
    }

    /// Runs a shader that ends this leg and queues the next.
    pub fn advance(&mut self, graph: &mut Graph, shader: &Shader, more: Bindings) {
        let mut next = graph.buffer("rays.queue", 4 * u64::from(self.room));
        let own = self.writing(self.queued()).write("paths", &mut self.paths).and(&more);
        let own = own.write("next_head", &mut self.heads[self.leg + 1]).write("next_queue", &mut next);
        self.for_each_ray(graph, "rays.shade", shader, [&Bindings::new(), &own], 3.0 * SEARCH);
        (self.queue, self.leg) = (next, self.leg + 1);
    }

    /// Whether [`Self::fuse`] can take the paths on from here, among these lenses.
    pub fn can_fuse(&self, lenses: &[(u32, &Refractor)]) -> bool {
        let has_one_shader = self.setting.sheets.is_empty() && lenses.len() <= 1;
        self.setting.fuses_legs && has_one_shader && lenses.iter().all(|(_, lens)| lens.can_fuse)
    }

    /// Takes all the legs that are left in one pass on `rays/fused.glsl`. `variant` makes the shader that would
    /// advance them out of `source`, or out of the lens's.
    pub fn fuse(
        &mut self,
        graph: &mut Graph,
        lens: Option<&(u32, &Refractor)>,
        wanted: u32,
        (source, variant): (&'static str, &dyn Fn(Shader) -> Shader),
        more: Bindings,
    ) {
        let own = self.writing(self.queued()).write("paths", &mut self.paths).and(&more).value("wanted", wanted);
        let own = own.write("next_head", &mut self.heads[self.leg + 1]);
        let (shader, set, own, operations) = match lens {
            Some((medium, it)) => {
                (it.shader.clone(), &it.bindings, own.value("own_medium", *medium).and(&it.placement), it.operations)
            }
            None => (Shader::new(source), &Bindings::new(), own, 0.0),
        };
        let shader = variant(shader).flag("FUSED", true);
        self.for_each_ray(graph, "rays.fused", &shader, [set, &own], 4.0 * (operations + 4.0 * SEARCH));
        self.leg = self.heads.len() - 1;
    }

    /// Runs `rays/settle.comp` on the paths in another queue, which `head` counts.
    pub fn settle(&mut self, graph: &mut Graph, shader: &Shader, [head, queue]: [Buffer; 2]) {
        let own = self.leg_bindings().read("queue_head", head).read("queue", queue);
        let own = own.read("flights", self.flights).read("hits", self.hits).write("paths", &mut self.paths);
        let mut workload = Workload::new(SEARCH * f64::from(self.band.paths));
        workload.most_groups = self.room.div_ceil(SETTLING_WORKGROUP);
        let sets = [self.setting.view.bindings(), &Bindings::new(), &own, &self.setting.solids];
        graph.compute_in_parts("rays.sunlight", shader, &sets, Threads::Indirect(head), workload);
    }

    /// Runs a shader that only reads this leg's rays and hits.
    pub fn inspect(&self, graph: &mut Graph, name: &str, shader: &Shader, more: Bindings) {
        let own = self.queued().read("flights", self.flights).read("hits", self.hits).and(&more);
        self.for_each_ray(graph, name, shader, [&Bindings::new(), &own], SEARCH);
    }

    /// Runs a shader that reads the paths, at each place of the grid.
    pub fn gather(&self, graph: &mut Graph, name: &str, shader: &Shader, more: Bindings) {
        let own = self.leg_bindings().read("flights", self.flights).read("hits", self.hits).read("paths", self.paths);
        self.for_each(graph, name, shader, [&Bindings::new(), &own.and(&more)], self.band.paths);
    }

    fn leg_bindings(&self) -> Bindings {
        self.own.clone().value("number", self.leg as u32).value("last_number", self.heads.len() as u32 - 2)
    }

    fn queued(&self) -> Bindings {
        self.leg_bindings().read("queue_head", self.heads[self.leg]).read("queue", self.queue)
    }

    fn writing(&mut self, own: Bindings) -> Bindings {
        own.write("flights", &mut self.flights).write("hits", &mut self.hits)
    }

    fn launching(&mut self) -> Bindings {
        let own = self.writing(self.leg_bindings()).write("paths", &mut self.paths);
        own.write("next_head", &mut self.heads[0]).write("next_queue", &mut self.queue)
    }

    fn for_each(&self, graph: &mut Graph, name: &str, shader: &Shader, [set, own]: [&Bindings; 2], count: u32) {
        let sets = [self.setting.view.bindings(), set, own, &self.setting.solids];
        graph.compute(&[name, self.suffix].concat(), shader, &sets, Threads::Items(count));
    }

    fn for_each_ray(
        &self,
        graph: &mut Graph,
        name: &str,
        shader: &Shader,
        [set, own]: [&Bindings; 2],
        operations: f64,
    ) {
        // Few paths are long.
        let mut workload = Workload::new(operations * f64::from(self.band.paths) / (1 + self.leg) as f64);
        workload.most_groups = self.room.div_ceil(WORKGROUP);
        let (name, sets) =
            ([name, self.suffix].concat(), [self.setting.view.bindings(), set, own, &self.setting.solids]);
        graph.compute_in_parts(&name, shader, &sets, Threads::Indirect(self.heads[self.leg]), workload);
    }
}
