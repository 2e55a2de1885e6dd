//! The passes that find and shade a field in each pixel of a view.

use meniscus_frame::{Hits, Shaded, View};
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image, Threads, Workload};

use super::volume::Volume;
use super::{Field, tiles};
use crate::orbs::{Kernel, Style};

/// `EDGES_PER_WORKGROUP` in `orbs/layer.glsl`.
const EDGES_PER_WORKGROUP: u32 = 32;
/// `SAMPLES` there.
const RAYS_PER_EDGE: u32 = 4;
/// The most workgroups that one indirect dispatch can have.
const MAX_EDGE_WORKGROUPS: u32 = 65_535;

impl Field {
    pub(super) fn find_surface(&self, graph: &mut Graph, view: &View) -> Hits {
        let mut hits = Hits {
            depth: image(graph, view, "orbs.depth", Format::R32Float),
            normal: image(graph, view, "orbs.normal", Format::Rgba16Float),
        };
        let is_tiled = self.grid.is_some() && tiles::pay(view, &self.survey);
        let mut own = self.placement(view);
        if is_tiled {
            let shader = self.variant("orbs/tiles.comp").flag("TILED", true);
            own = tiles::list(graph, view, &self.survey, &shader, &self.set, own);
        }
        let own = own.write("hit_depth", &mut hits.depth).write("hit_normal", &mut hits.normal);
        let shader = self.shader("orbs/surface.comp", view).flag("TILED", is_tiled);
        self.run(graph, "orbs.surface", &shader, view, [&self.set, &own], 1);
        if view.is_main() {
            self.heat_map(graph, view);
        }
        hits
    }

    pub(super) fn shade_hits(&self, graph: &mut Graph, view: &View, hits: Hits) -> Shaded {
        let mut layer = Shaded {
            depth: image(graph, view, "orbs.layer_depth", Format::R32Float),
            color: image(graph, view, "orbs.color", Format::Rgba16Float),
        };
        let with_volume = self.with_volume(graph, view);
        let shading = |source| self.shading(source, view).flag("VOLUME", with_volume.is_some());
        let (set, look) =
            (with_volume.as_ref().unwrap_or(&self.set), self.placement(view).and(&self.look.bindings(self.time)));
        let mut writing_layer =
            || look.clone().write("layer_depth", &mut layer.depth).write("layer_color", &mut layer.color);

        let centres = writing_layer().read("hit_depth", hits.depth).read("hit_normal", hits.normal);
        let shader = shading("orbs/shade.comp");
        // A rippled mirror, or the liquid that sunken orbs are seen through, hides their edges.
        if !(self.look.antialias && view.is_main()) {
            self.run(graph, "orbs.shade", &shader, view, [set, &centres], self.rays_per_path());
            return layer;
        }

        let room = view.size().element_product().div_ceil(EDGES_PER_WORKGROUP).min(MAX_EDGE_WORKGROUPS);
        let mut edges = graph.buffer("orbs.edges", u64::from(4 * EDGES_PER_WORKGROUP * room));
        let mut queue = graph.buffer("orbs.edge_queue", 16);
        graph.upload("orbs.shade.clear", &mut queue, &[0_u32, 1, 1, 0]);
        let centres = centres.write("edge_queue", &mut queue).write("edges", &mut edges);
        self.run(graph, "orbs.shade", &shader.flag("ANTIALIAS", true), view, [set, &centres], self.rays_per_path());
        let samples = writing_layer().read("hit_depth", hits.depth).read("edge_queue", queue).read("edges", edges);
        let mut workload = Workload::new(self.tests_per_ray * f64::from(RAYS_PER_EDGE * EDGES_PER_WORKGROUP * room));
        workload.most_groups = room;
        let (name, sets) = (view.name("orbs.shade.edges"), [view.bindings(), set, &samples]);
        graph.compute_in_parts(&name, &shading("orbs/edges.comp"), &sets, Threads::Indirect(queue), workload);
        layer
    }

    /// How many rays' work it is to shade a point.
    fn rays_per_path(&self) -> u32 {
        if self.kernel == Kernel::Skin || self.look.style != Style::Clear { 1 } else { 1 + self.look.bounces }
    }

    /// Set 1 with a volume, if a view's paths are long enough to be worth one.
    fn with_volume(&self, graph: &mut Graph, view: &View) -> Option<Bindings> {
        let has_long_paths = self.grid.is_some() && self.rays_per_path() > 1;
        let volume = Volume::new(&self.survey, view.size()).filter(|_| has_long_paths)?;
        let mut image = graph.image(&view.name("orbs.volume"), ImageDesc::volume(volume.size, Format::Rgba8));
        let (set, shader) =
            (self.set.clone().and(&volume.bindings()), self.variant("orbs/volume.comp").flag("VOLUME", true));
        let filling = set.clone().write("volume", &mut image);
        graph.compute(&view.name("orbs.shade.volume"), &shader, &[&Bindings::new(), &filling], volume.size);
        Some(set.read("volume", image))
    }

    /// The image `orbs.steps`. Its pass is culled unless someone asks to see it.
    fn heat_map(&self, graph: &mut Graph, view: &View) {
        let mut heat_map = image(graph, view, "orbs.steps", Format::Rgba8);
        let own = self.placement(view).write("heat_map", &mut heat_map);
        self.run(graph, "orbs.steps", &self.shader("orbs/steps.comp", view), view, [&self.set, &own], 1);
    }

    /// Adds a pass with a number of rays for each pixel of a view.
    fn run(&self, graph: &mut Graph, name: &str, shader: &Shader, view: &View, [set, own]: [&Bindings; 2], rays: u32) {
        let workload = Workload::new(self.tests_per_ray * f64::from(rays) * view.size().as_dvec2().element_product());
        graph.compute_in_parts(&view.name(name), shader, &[view.bindings(), set, own], view.size(), workload);
    }
}

fn image(graph: &mut Graph, view: &View, name: &str, format: Format) -> Image {
    graph.image(&view.name(name), ImageDesc::new(view.size(), format))
}
