//! The order of a frame.

mod canvas;
mod drawing;
mod inspect;
mod meshes;
mod post;
mod present;
mod shadow;
mod transmittance;

use meniscus_graph::{Graph, Image};

use self::drawing::Drawing;
pub use self::inspect::inspect;
pub use self::present::present;
use crate::rays::{Sample, Tracer};
use crate::stage::{Picture, Stage};
use crate::view::View;

impl Stage {
    /// Adds the frame's passes to `graph`. If rays make it, their trees are built anew: see [`Self::render_with`].
    pub fn render(&self, graph: &mut Graph) -> Picture {
        self.render_with(graph, &mut Tracer::default())
    }

    /// The same, with what rays have kept from earlier frames.
    pub fn render_with(&self, graph: &mut Graph, tracer: &mut Tracer) -> Picture {
        let view = View::main(&self.camera, self.size, &self.lighting, self.time);
        let view = view.lit_by(self.panorama.as_ref().filter(|_| self.lighting.plain_sky.is_none()), &self.lamps);
        let (mut lenses, mut objects) = (Vec::new(), Vec::new());
        for object in &self.traced {
            match self.is_traced().then(|| object.refractor(view.origin())).flatten() {
                Some(lens) => lenses.push(lens),
                None => objects.push(object.as_ref()),
            }
        }
        let traced = self.is_traced().then(|| tracer.trace(graph, self, &view, &lenses));
        let draws = self.draws.iter().filter(|draw| traced.is_none() || draw.traceable().is_none()).collect();
        let drawing = Drawing { stage: self, traced, draws, objects };

        if let Some(sample) = traced.filter(|_| drawing.is_empty()) {
            let light = tracer.develop(graph, &view, sample, sample.light);
            let picture = post::finish(graph, self, &view, light, |_| sample.depth);
            let matte = self.wants_layers.then(|| tracer.matte(graph, &view, sample, sample.depth));
            let depth = self.wants_depth.then(|| named_sights(graph, sample));
            return Picture { depth, matte, normal: matte.and(Some(sample.normal)), ..picture };
        }
        let view = shadow::cast(graph, self, view);
        let view = transmittance::cast(graph, self, view);
        let found = drawing.trace(graph, &view, |_| true);
        let (light, canvas) = drawing.phases(graph, &view, &found);
        let light = traced.map_or(light, |sample| tracer.develop(graph, &view, sample, light));
        let whole_depth = |graph: &mut Graph| canvas.copy_depth(graph, &view, "scene_depth");
        let mut picture = post::finish(graph, self, &view, light, whole_depth);
        if let Some(sample) = traced.filter(|_| self.wants_layers) {
            let depth = whole_depth(graph);
            (picture.matte, picture.normal) = (Some(tracer.matte(graph, &view, sample, depth)), Some(sample.normal));
        }
        Picture { depth: self.wants_depth.then(|| drawing.geometry(graph, &view, &found)), ..picture }
    }
}

/// Gives what rays first met the names that a drawn frame has for it, and returns the depth.
fn named_sights(graph: &mut Graph, sample: Sample) -> Image {
    let [_, depth] = [("normals", sample.normal), ("depth", sample.depth)].map(|(name, image)| {
        let mut copy = graph.image(name, image.desc());
        graph.copy("rays.geometry", image, &mut copy);
        copy
    });
    depth
}
