//! The passes that find and shade a field in each pixel of a view.

use meniscus_frame::{Hits, Shaded, View};
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image, Threads, Workload};

use super::{Field, haze, tiles, volume};
use crate::orbs::{Kernel, Style};
use meniscus_numbers::orbs::{Tiles, Volume};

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
        // Only the camera's view is large enough for lists to pay.
        let tiling = Tiles::new(&self.survey, view.size()).filter(|_| self.grid.is_some() && view.is_main());
        let is_tiled = tiling.is_some();
        let is_sorted = is_tiled && self.grid.is_some_and(|grid| grid.is_sorted());
        let tiled = |shader: Shader| shader.flag("TILED", is_tiled).flag("SORTED", is_sorted);
        let mut own = self.placement(view);
        if let Some(tiling) = tiling {
            own = tiles::list(graph, view, tiling, &tiled(self.variant("orbs/tiles.comp")), &self.set, own);
        }
        let own = own.write("hit_depth", &mut hits.depth).write("hit_normal", &mut hits.normal);
        let shader = tiled(self.shader("orbs/surface.comp", view));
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
        let (set, [has_volume, has_haze]) = &self.for_paths(graph, view);
        let shading = |source| self.shading(source, view).flag("VOLUME", *has_volume).flag("HAZE", *has_haze);
        let look = self.placement(view).values(self.look.uniforms(self.time));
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

    /// Set 1, with a volume and a haze if a view's paths are long enough to be worth them, and whether it has each.
    fn for_paths(&self, graph: &mut Graph, view: &View) -> (Bindings, [bool; 2]) {
        let has_long_paths = self.grid.is_some() && self.rays_per_path() > 1;
        let volume = Volume::new(&self.survey, view.size()).filter(|_| has_long_paths);
        let (mut set, has_haze) = (self.set.clone(), has_long_paths && self.survey.is_mist());
        if let Some(volume) = volume {
            set = volume::fill(graph, view, volume, self.variant("orbs/volume.comp"), set);
        }
        if has_haze {
            set = haze::fill(graph, view, &self.survey, set);
        }
        (set, [volume.is_some(), has_haze])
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
