//! The order of a frame.

mod canvas;
mod deferred;
mod drawing;
mod host;
mod inspect;
mod meshes;
mod post;
mod present;
mod shadow;
mod transmittance;

use meniscus_graph::{Bindings, Graph, Image};

use self::drawing::Drawing;
pub use self::inspect::inspect;
pub use self::present::{present, present_within};
use crate::rays::{Sample, Tracer};
use crate::stage::{Picture, Sighting, Stage};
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
        let mut drawing = Drawing { stage: self, traced, backdrop: None, draws, objects };

        if let Some(sample) = traced.filter(|_| drawing.is_empty()) {
            let picture = self.develop(graph, &view, sample.light, Some((tracer, sample)), |_| sample.depth);
            return Picture { depth: self.wants_depth.then(|| named_sights(graph, sample)), ..picture };
        }
        let view = shadow::cast(graph, self, view);
        let view = transmittance::cast(graph, self, view);
        let hosts = self.host.map(|target| host::read(graph, &view, target));
        drawing.backdrop = hosts.as_ref().map(|before| before.backdrop);
        let found = drawing.trace(graph, &view, |_| true);
        let (light, canvas) = drawing.phases(graph, &view, &found);
        let whole_depth = |graph: &mut Graph| canvas.copy_depth(graph, &view, "scene_depth");
        let light = match traced {
            Some(_) => light,
            None => Sighting::drawn(&Bindings::new()).lay(graph, self, &view, light, whole_depth),
        };
        let picture = self.develop(graph, &view, light, traced.map(|sample| (tracer, sample)), whole_depth);
        if let Some(before) = hosts {
            let depth = whole_depth(graph);
            before.write(graph, &view, picture.radiance, depth);
        }
        Picture { depth: self.wants_depth.then(|| drawing.geometry(graph, &view, &found)), ..picture }
    }

    /// Takes a frame's light through the film, if rays made it, and then the effects and tone mapping.
    fn develop(
        &self,
        graph: &mut Graph,
        view: &View,
        light: Image,
        mut traced: Option<(&mut Tracer, Sample)>,
        depth: impl FnOnce(&mut Graph) -> Image,
    ) -> Picture {
        let light = traced.as_mut().map_or(light, |(tracer, sample)| tracer.develop(graph, view, *sample, light));
        let layered = traced.filter(|_| self.wants_layers);
        let depth = (layered.is_some() || !self.effects.is_empty()).then(|| depth(graph));
        let mut picture = post::finish(graph, self, view, light, depth);
        if let Some(((tracer, sample), depth)) = layered.zip(depth) {
            (picture.matte, picture.normal) = (Some(tracer.matte(graph, view, sample, depth)), Some(sample.normal));
        }
        picture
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
