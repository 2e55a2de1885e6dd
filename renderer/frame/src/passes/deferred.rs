//! Shades a draw once in each pixel: a thin pass writes records, and a compute shader turns those into light.

use glam::UVec2;
use meniscus_gpu::{Blend, Cull, DepthTest, Format, ImageDesc, Load, Raster, Shader};
use meniscus_graph::{Bindings, Geometry, Graph, Image, RenderPass, Targets, Threads};

use super::meshes::{Output, Painter};
use crate::stage::Draw;
use crate::view::View;

/// As in `frame/records.glsl`.
const TILE: UVec2 = UVec2::new(16, 8);

/// A draw's light, as `frame/overlay.glsl` has it.
pub(super) struct Overlay {
    /// Of the pass that lays it.
    pub name: String,
    pub image: Image,
    blend: Blend,
}

impl Overlay {
    /// The draw is tested against `depth`, and goes into it.
    pub fn of(graph: &mut Graph, view: &View, draw: &Draw, shader: &Shader, depth: &mut Image) -> Self {
        let (desc, material) = (ImageDesc::new(view.size(), Format::Rgba32Float), &draw.material);
        let (name, samples) = (format!("{}.shade", draw.name), depth.desc().samples);
        let sampled = |shader: Shader| shader.flag("MSAA", samples > 1);
        let mut before = graph.image("depths_before", desc);
        let noting = Bindings::new().read("depth_samples", *depth).write("depths_before", &mut before);
        let sets = [view.bindings(), &Bindings::new(), &noting];
        graph.compute(&name, &sampled(Shader::new("frame/depths_before.comp")), &sets, view.size());

        let mut records = graph.image("records", desc.with_samples(samples));
        let painter = Painter::new(view, Output::Thin, graph.capabilities());
        let targets = Targets::new().color_uncleared(&mut records).depth(depth, Load::Keep);
        painter.draw(&mut graph.render(&draw.name, targets, view.bindings()), draw);

        let (mut image, mut head) = (graph.image("overlay", desc), graph.buffer("tiles.head", 16));
        let mut tiles = graph.buffer("tiles", 4 * u64::from((view.size() / TILE + 1).element_product()));
        graph.zero(&name, &mut [&mut head]);
        let own = Bindings::new().read("depth_samples", *depth).read("depths_before", before);
        let listing = own.clone().write("overlay", &mut image).write("head", &mut head).write("tiles", &mut tiles);
        let sets = [view.bindings(), &Bindings::new(), &listing];
        graph.compute(&name, &sampled(Shader::new("frame/tiles.comp")), &sets, view.size());

        let own = own.read("records", records).value("lit_share", !material.authored);
        let own = own.read("head", head).read("tiles", tiles).write("overlay", &mut image);
        let shader = sampled(view.trimmed(shader.clone())).flag("TRANSLUCENT", view.has_translucent());
        graph.compute(&name, &shader, &[view.bindings(), &material.bindings, &own], Threads::Indirect(head));
        let blend = Painter::new(view, Output::Color, graph.capabilities()).raster(draw).blend;
        Self { name: format!("{}.composite", draw.name), image, blend }
    }

    /// Puts it into the samples that it covers.
    pub fn lay(&self, pass: &mut RenderPass) {
        let shader = Shader::new("frame/fullscreen.vert").then("frame/overlay.frag");
        let (raster, own) =
            (Raster::new(self.blend, Cull::None, DepthTest::Off), Bindings::new().read("overlay", self.image));
        pass.draw(&shader.flag("BLENDED", self.blend != Blend::Replace), raster, &[&own], &Geometry::new(3));
    }
}
