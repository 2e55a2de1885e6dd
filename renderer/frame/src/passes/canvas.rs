//! The colour and depth that one view draws into, and the operations on them that the phases are made of.

use meniscus_gpu::{Blend, Cull, DepthTest, Format, ImageDesc, Load, Raster, Shader};
use meniscus_graph::{Bindings, Geometry, Graph, Image, RenderPass, Targets};

use super::deferred::Overlay;
use super::meshes::{Output, Painter};
use crate::stage::{Batch, Draw, Effect, Shaded};
use crate::view::{Captures, View};

/// With reversed z, zero is the farthest depth.
pub(super) const CLEAR: Load = Load::Clear([0.0; 4]);

pub(super) struct Canvas {
    color: Image,
    depth: Image,
    output: Output,
    load: Load,
    /// Whether its first pass draws every sample, so that its colour needs no clearing.
    is_filled_first: bool,
    /// The last deferred draw's light. Copies take it from here, so it goes into the samples only if more is drawn.
    overlay: Option<Overlay>,
}

impl Canvas {
    pub fn new(graph: &mut Graph, view: &View, samples: u32, output: Output) -> Self {
        let desc = |format| ImageDesc::new(view.size(), format).with_samples(samples);
        let color_name = if output == Output::Geometry { "normals".into() } else { view.name("target.color") };
        let color = graph.image(&color_name, desc(Format::Rgba16Float));
        let depth = graph.image(&view.name("target.depth"), desc(Format::Depth32Float));
        Self { color, depth, output, load: CLEAR, is_filled_first: false, overlay: None }
    }

    /// Says whether its first pass replaces every sample, as one with the sky or a backdrop does.
    pub fn filled_first(self, is_filled_first: bool) -> Self {
        Self { is_filled_first, ..self }
    }

    /// Draws meshes in the given order, and then batches. More can be drawn in the pass that it returns.
    pub fn draw<'a, 'd>(
        &mut self,
        graph: &'a mut Graph,
        name: &str,
        view: &'a View,
        draws: impl IntoIterator<Item = &'d Draw>,
        batches: &[Batch],
    ) -> RenderPass<'a> {
        let painter = Painter::new(view, self.output, graph.capabilities());
        let mut pass = self.begin(graph, name, view);
        draws.into_iter().for_each(|draw| painter.draw(&mut pass, draw));
        batches.iter().for_each(|batch| painter.batch(&mut pass, batch));
        pass
    }

    /// Draws a mesh's depth and records, and then shades each of its pixels once with `shader`.
    pub fn draw_deferred(&mut self, graph: &mut Graph, view: &View, draw: &Draw, shader: &Shader) {
        self.lay_overlay(graph, view);
        self.overlay = Some(Overlay::of(graph, view, draw, shader, &mut self.depth));
    }

    fn lay_overlay(&mut self, graph: &mut Graph, view: &View) {
        if let Some(overlay) = self.overlay.take() {
            overlay.lay(&mut self.begin(graph, &overlay.name, view));
        }
    }

    /// Lays a traced object into the picture, with its depth.
    pub fn composite(&mut self, graph: &mut Graph, name: &str, view: &View, shaded: Shaded) {
        let shader = fullscreen("frame/composite.frag").flag("GEOMETRY", self.output == Output::Geometry);
        let shader = shader.flag("SAMPLE_SHADED", !graph.capabilities().sample_mask);
        let layer = Bindings::new().read("layer_depth", shaded.depth).read("layer_color", shaded.color);
        cover(&mut self.begin(graph, &format!("{name}.composite"), view), &shader, DepthTest::Write, &layer);
    }

    /// Fills it with a picture that rays have made.
    pub fn lay_backdrop(&mut self, graph: &mut Graph, view: &View, picture: Shaded) {
        let layer = Bindings::new().read("layer_depth", picture.depth).read("layer_color", picture.color);
        cover(
            &mut self.begin(graph, "rays.backdrop", view),
            &fullscreen("rays/backdrop.frag"),
            DepthTest::Write,
            &layer,
        );
    }

    /// The copy phase. Each capture has a pass of its own, so that either can be culled and timed alone.
    pub fn copy(&self, graph: &mut Graph, view: &View) -> Captures {
        Captures {
            depth: self.copy_depth(graph, view, &view.name("scene_depth")),
            color: self.copy_color(graph, view, &view.name("scene_color")),
        }
    }

    pub fn copy_depth(&self, graph: &mut Graph, view: &View, name: &str) -> Image {
        let copy = Effect::new("copy.depth", Shader::new("frame/copy_depth.comp"), Bindings::new());
        self.read_samples(graph, view, &copy, name, Format::R32Float)
    }

    pub fn copy_color(&self, graph: &mut Graph, view: &View, name: &str) -> Image {
        let copy = Effect::new("copy.color", Shader::new("frame/copy_color.comp"), Bindings::new());
        self.read_samples(graph, view, &copy, name, Format::Rgba16Float)
    }

    /// Adds the depth of some meshes, and no colour.
    pub fn draw_depth(&mut self, graph: &mut Graph, name: &str, view: &View, draws: &[&Draw]) {
        let painter = Painter::new(view, Output::DepthOnly, graph.capabilities());
        let load = std::mem::replace(&mut self.load, Load::Keep);
        let mut pass = graph.render(&view.name(name), Targets::new().depth(&mut self.depth, load), view.bindings());
        draws.iter().for_each(|draw| painter.draw(&mut pass, draw));
    }

    /// Captures what blended meshes would lay over it, and leaves it as it is.
    pub fn translucent(&mut self, graph: &mut Graph, view: &View, draws: &[&Draw]) -> Captures {
        let mut image = |name, like: Image| graph.image(&view.name(name), like.desc());
        let (color, depth) = (image("translucent.color", self.color), image("translucent.depth", self.depth));
        let mut layer =
            Self { color, depth, output: Output::Translucent, load: CLEAR, is_filled_first: false, overlay: None };
        layer.draw_depth(graph, "translucent.depth", view, draws);

        let painter = Painter::new(view, layer.output, graph.capabilities());
        let targets = Targets::new().color(&mut layer.color, CLEAR).depth(&mut self.depth, Load::Keep);
        let mut pass = graph.render(&view.name("translucent"), targets, view.bindings());
        draws.iter().for_each(|draw| painter.draw(&mut pass, draw));
        drop(pass);

        let mut copy = |name, format| {
            let shader = Shader::new("frame/copy_translucent.comp").flag("DEPTH", format == Format::R32Float);
            let copy = Effect::new("copy.translucent", shader, Bindings::new());
            layer.read_samples(graph, view, &copy, &view.name(name), format)
        };
        Captures {
            depth: copy("translucent_depth", Format::R32Float),
            color: copy("translucent_color", Format::Rgba16Float),
        }
    }

    /// Brings the samples down to one, through each medium in turn. The last also adds the `translucent` layer.
    pub fn resolve(&self, graph: &mut Graph, view: &View, media: &[&Effect], translucent: Option<Captures>) -> Image {
        let clear = Effect::new("resolve", Shader::new("frame/resolve.comp"), Bindings::new());
        let (nearest, farther) = media.split_last().map_or((&clear, media), |(last, rest)| (*last, rest));
        let mut samples = self.samples();
        for (number, medium) in farther.iter().enumerate() {
            (samples.color, samples.overlay) =
                (filter(graph, view, samples, medium, "resolved", Format::Rgba16Float), None);
            if number == 0 {
                samples.depth = self.copy_depth(graph, view, "scene_depth");
            }
        }
        filter(graph, &view.clone().with_translucent(translucent), samples, nearest, "resolved", Format::Rgba16Float)
    }

    fn read_samples(&self, graph: &mut Graph, view: &View, effect: &Effect, name: &str, format: Format) -> Image {
        filter(graph, view, self.samples(), effect, name, format)
    }

    fn samples(&self) -> Samples {
        Samples { color: self.color, depth: self.depth, overlay: self.overlay.as_ref().map(|it| it.image) }
    }

    fn begin<'a>(&mut self, graph: &'a mut Graph, name: &str, view: &'a View) -> RenderPass<'a> {
        self.lay_overlay(graph, view);
        let load = std::mem::replace(&mut self.load, Load::Keep);
        let targets = match std::mem::take(&mut self.is_filled_first) {
            true => Targets::new().color_uncleared(&mut self.color),
            false => Targets::new().color(&mut self.color, load),
        };
        let targets = targets.depth(&mut self.depth, load);
        graph.render(&view.name(name), targets, view.bindings())
    }
}

/// Set 2 of `frame/samples.glsl`.
#[derive(Clone, Copy)]
struct Samples {
    color: Image,
    depth: Image,
    overlay: Option<Image>,
}

/// Runs a shader on `frame/samples.glsl` into a new image.
fn filter(graph: &mut Graph, view: &View, samples: Samples, effect: &Effect, name: &str, format: Format) -> Image {
    let mut result = graph.image(name, ImageDesc::new(view.size(), format));
    let shader = effect.shader.clone().flag("MSAA", samples.color.desc().samples > 1);
    let shader = shader.flag("RESOLVED", samples.depth.desc().format == Format::R32Float);
    let shader = shader.flag("TRANSLUCENT", view.has_translucent());
    let overlay = samples.overlay.filter(|_| format != Format::R32Float);
    let shader = shader.flag("OVERLAY", overlay.is_some());
    let own = Bindings::new().read("color_samples", samples.color).read("depth_samples", samples.depth);
    let own = overlay.into_iter().fold(own, |own, overlay| own.read("overlay", overlay));
    let sets = [view.bindings(), &effect.bindings, &own.write("result", &mut result)];
    graph.compute(&view.name(&effect.name), &shader, &sets, view.size());
    result
}

pub(super) fn fullscreen(fragment: &'static str) -> Shader {
    Shader::new("frame/fullscreen.vert").then(fragment)
}

/// Draws one triangle over the whole target.
pub(super) fn cover(pass: &mut RenderPass, shader: &Shader, depth: DepthTest, bindings: &Bindings) {
    pass.draw(shader, Raster::new(Blend::Replace, Cull::None, depth), &[bindings], &Geometry::new(3));
}
