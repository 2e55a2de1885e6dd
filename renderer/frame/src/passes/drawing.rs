//! The phases that draw a frame, or what rays have left of it.

use glam::{DAffine3, DVec2, DVec3};
use meniscus_geometry::Bounds;
use meniscus_gpu::DepthTest;
use meniscus_graph::{Bindings, Graph, Image};

use super::canvas::{Canvas, cover, fullscreen};
use super::meshes::Output;
use crate::rays::Sample;
use crate::stage::{Draw, Hits, Phase, Shaded, Stage, Traced};
use crate::view::{Captures, Role, View};

/// The share of the picture that a draw's box must cover to be deferred.
const LEAST_DEFERRED: f64 = 0.1;
/// Ripples do not hide the pixels of a smaller mirror.
const LEAST_MIRROR_ROWS: f32 = 270.0;

pub(super) type Found<'a> = (&'a dyn Traced, Hits);

/// A stage, as far as it is drawn.
pub(super) struct Drawing<'a> {
    pub stage: &'a Stage,
    /// What rays have made of the rest, if the stage is traced.
    pub traced: Option<Sample>,
    /// A host's picture, which takes the place of the sky.
    pub backdrop: Option<Shaded>,
    /// What the camera sees that rays do not.
    pub draws: Vec<&'a Draw>,
    pub objects: Vec<&'a dyn Traced>,
}

impl<'a> Drawing<'a> {
    pub fn is_empty(&self) -> bool {
        self.draws.is_empty()
            && self.objects.is_empty()
            && self.stage.medium.is_none()
            && self.stage.farther_media.is_empty()
    }

    /// A mirror shows every draw, since no rays have made its picture.
    fn in_phase(&self, view: &View, phase: Phase) -> Vec<&'a Draw> {
        match view.is_mirrored() {
            true => self.stage.in_phase(phase).collect(),
            false => self.draws.iter().copied().filter(|draw| draw.material.phase == phase).collect(),
        }
    }

    /// The phases up to the resolve. Returns its light, and the canvas that it came from.
    pub fn phases(&self, graph: &mut Graph, view: &View, found: &[Found]) -> (Image, Canvas) {
        let mut canvas = self.opaque(graph, view);
        for layer in self.refractive_layers(view) {
            self.refractive(graph, &mut canvas, view, &layer, found);
        }
        self.composite(graph, &mut canvas, view, found);
        // A medium acts on blended things at their own depth, so it needs them apart.
        let media: Vec<_> = self.stage.farther_media.iter().chain(&self.stage.medium).collect();
        let translucent = if media.is_empty() {
            self.transparent(graph, &mut canvas, view);
            None
        } else {
            self.translucent(graph, &mut canvas, view)
        };
        (canvas.resolve(graph, view, &media, translucent), canvas)
    }

    fn opaque(&self, graph: &mut Graph, view: &View) -> Canvas {
        let draws = self.in_phase(view, Phase::Opaque);
        // A kit's passes always say what they start from.
        let is_filled = graph.capabilities().instancing && !draws.iter().any(|draw| draw.material.feathered);
        let samples = if self.stage.quality.msaa { 4 } else { 1 };
        let mut canvas = Canvas::new(graph, view, samples, Output::Color).filled_first(is_filled);
        if let Some(sample) = self.traced.filter(|_| !view.is_mirrored()) {
            canvas.lay_backdrop(graph, view, Shaded { depth: sample.depth, color: sample.light });
            canvas.draw(graph, "opaque", view, draws, &[]);
        } else if let Some(backdrop) = self.backdrop.filter(|_| !view.is_mirrored()) {
            canvas.lay_backdrop(graph, view, backdrop);
            canvas.draw(graph, "opaque", view, draws, &self.stage.batches);
        } else {
            let sky = fullscreen("frame/sky.frag")
                .flag("NO_SKY_IMAGE", self.stage.panorama.is_none() && graph.capabilities().instancing);
            let mut pass = canvas.draw(graph, "opaque", view, draws, &self.stage.batches);
            cover(&mut pass, &sky, DepthTest::Test, &Bindings::new());
        }
        canvas
    }

    /// The refractive draws, grouped by plane, the farthest first.
    fn refractive_layers(&self, view: &View) -> Vec<Vec<&Draw>> {
        let gap = |draw: &Draw| draw.plane.layer - self.stage.camera.position.y;
        let mut draws = self.in_phase(view, Phase::Refractive);
        draws.sort_by(|a, b| gap(b).abs().total_cmp(&gap(a).abs()).then(gap(a).total_cmp(&gap(b))));
        draws.chunk_by(|a, b| a.plane.layer == b.plane.layer).map(<[_]>::to_vec).collect()
    }

    /// Draws one plane's surfaces over a copy of all that lies beyond them.
    fn refractive(&self, graph: &mut Graph, canvas: &mut Canvas, view: &View, layer: &[&Draw], found: &[Found]) {
        let height = layer[0].plane.layer;
        let swing = layer.iter().map(|draw| draw.plane.swing + (draw.plane.height - height).abs()).fold(0.0, f64::max);
        let from_above = self.stage.camera.position.y >= height;

        let limit = if from_above { height + swing } else { height - swing };
        let beyond: Vec<_> =
            found.iter().copied().filter(|(object, _)| reaches(object.bounds(), limit, !from_above)).collect();
        let far_side = view.clone().in_role(Role::Beyond).clipped(limit, !from_above);
        self.composite(graph, canvas, &far_side, &beyond);

        let (mut mirrors, quality) = (Vec::new(), &self.stage.quality);
        let mirroring = || layer.iter().map(|draw| draw.plane).filter(|plane| plane.reflects && quality.reflections);
        let scale = if mirroring().all(|plane| plane.is_rippled) { quality.reflection_scale } else { 1.0 };
        let scale = scale.max(LEAST_MIRROR_ROWS / view.size().y as f32).min(1.0);
        for plane in mirroring() {
            if mirrors.iter().all(|&(known, _)| known != plane.height) {
                mirrors.push((plane.height, self.mirror(graph, view, plane.height, scale)));
            }
        }
        let translucent = self.translucent(graph, canvas, &far_side);
        let behind = self.copy(graph, canvas, view).with_translucent(translucent);
        for parts in layer.chunk_by(|a, b| a.is_part_with(b)) {
            let draw = parts[0];
            let mirror = mirrors.iter().find(|(height, _)| draw.plane.reflects && *height == draw.plane.height);
            let view = behind.clone().with(|set| match mirror {
                Some(&(height, image)) => set
                    .read("reflection", image)
                    .value("has_reflection", true)
                    .value("mirror_height", height - view.origin().y),
                None => set,
            });
            match draw.material.deferred.as_ref().filter(|_| self.defers(graph, draw)) {
                Some([_, shader]) => canvas.draw_deferred(graph, &view, draw, shader),
                None => drop(canvas.draw(graph, &draw.name, &view, parts.iter().copied(), &[])),
            }
        }
    }

    /// Deferring takes passes over the whole picture, which a draw that fills little of it does not repay.
    fn defers(&self, graph: &Graph, draw: &Draw) -> bool {
        let Stage { camera, size, quality, .. } = self.stage;
        let place = |corner| camera.project(corner, f64::from(size.x) / f64::from(size.y)).map(|(uv, _)| uv);
        let places: Option<Vec<_>> = draw.bounds().corners().into_iter().map(place).collect();
        let share = places.map_or(1.0, |places| {
            let [least, most] = [DVec2::min, DVec2::max].map(|pick| places.iter().copied().fold(places[0], pick));
            (most.min(DVec2::ONE) - least.max(DVec2::ZERO)).max(DVec2::ZERO).element_product()
        });
        quality.defers && graph.capabilities().sample_mask && share > LEAST_DEFERRED
    }

    /// The camera's side of a plane, as seen in it. It lines up with the main picture.
    fn mirror(&self, graph: &mut Graph, view: &View, height: f64, scale: f32) -> Image {
        let from_above = self.stage.camera.position.y >= height;
        let flip =
            DAffine3::from_translation(DVec3::Y * 2.0 * height) * DAffine3::from_scale(DVec3::new(1.0, -1.0, 1.0));
        let view = view.through(Role::Mirror, &self.stage.camera, self.stage.size, flip).clipped(height, from_above);
        let view = view.shrunk(scale);
        let found = self.trace(graph, &view, |bounds| reaches(bounds, height, from_above));

        let mut canvas = self.opaque(graph, &view);
        self.composite(graph, &mut canvas, &view, &found);
        self.transparent(graph, &mut canvas, &view);
        // Water takes whatever has no depth for the sky.
        let blended = self.blended(&view);
        if !blended.is_empty() {
            canvas.draw_depth(graph, "transparent.depth", &view, &blended);
        }
        canvas.copy_color(graph, &view, "reflection")
    }

    /// Traces the objects whose bounds pass `visible`, and lists them back to front.
    pub fn trace(&self, graph: &mut Graph, view: &View, visible: impl Fn(Bounds) -> bool) -> Vec<Found<'_>> {
        let objects = self.objects.iter().copied().filter(|object| visible(object.bounds()));
        back_to_front(view, objects, |object| object.bounds())
            .into_iter()
            .map(|object| (object, object.trace(graph, view)))
            .collect()
    }

    fn composite(&self, graph: &mut Graph, canvas: &mut Canvas, view: &View, found: &[Found]) {
        for &(object, hits) in found {
            // A mirror's clip plane is taken.
            let past = view.clone().clipped_before(object.bounds(), self.stage.camera.forward());
            let translucent = if view.is_mirrored() { None } else { self.translucent(graph, canvas, &past) };
            let behind = self.copy(graph, canvas, view).with_translucent(translucent);
            let shaded = object.shade(graph, &behind, hits);
            canvas.composite(graph, object.name(), view, shaded);
        }
    }

    /// The transparent draws that a view's clip plane leaves, back to front.
    fn blended(&self, view: &View) -> Vec<&Draw> {
        let draws = self
            .in_phase(view, Phase::Transparent)
            .into_iter()
            .filter(|draw| !draw.can_be_culled() || view.keeps(draw.bounds()));
        back_to_front(view, draws, |draw| draw.bounds())
    }

    /// Those draws as a layer over the canvas, if there are any.
    fn translucent(&self, graph: &mut Graph, canvas: &mut Canvas, view: &View) -> Option<Captures> {
        let draws = self.blended(view);
        let behind = (!draws.is_empty()).then(|| self.copy(graph, canvas, view))?;
        Some(canvas.translucent(graph, &behind, &draws))
    }

    fn transparent(&self, graph: &mut Graph, canvas: &mut Canvas, view: &View) {
        let draws = self.blended(view);
        if !draws.is_empty() {
            let behind = self.copy(graph, canvas, view);
            canvas.draw(graph, "transparent", &behind, draws, &[]);
        }
    }

    /// `view` with the canvas as it now is in those captures that are switched on.
    fn copy(&self, graph: &mut Graph, canvas: &Canvas, view: &View) -> View {
        let captures = canvas.copy(graph, view);
        view.clone().with(|mut set| {
            if self.stage.quality.depth_capture {
                set = set.read("scene_depth", captures.depth);
            }
            if self.stage.quality.color_capture {
                set = set.read("scene_color", captures.color);
            }
            set
        })
    }

    /// Depth and normals with one sample, because multisampled depth has none at the pixel's centre.
    pub fn geometry(&self, graph: &mut Graph, view: &View, found: &[Found]) -> Image {
        let view = view.clone().in_role(Role::Geometry);
        let mut canvas = Canvas::new(graph, &view, 1, Output::Geometry);
        if let Some(sample) = self.traced {
            canvas.lay_backdrop(graph, &view, Shaded { depth: sample.depth, color: sample.normal });
        }
        let batches = if self.traced.is_some() { &[][..] } else { &self.stage.batches };
        canvas.draw(graph, "meshes", &view, self.draws.iter().copied(), batches);
        for (object, hits) in found {
            canvas.composite(graph, object.name(), &view, Shaded { depth: hits.depth, color: hits.normal });
        }
        canvas.copy_depth(graph, &view, "depth")
    }
}

/// Whether any of a box lies above `height`, or below it.
fn reaches(bounds: Bounds, height: f64, above: bool) -> bool {
    if above { bounds.max.y > height } else { bounds.min.y < height }
}

fn back_to_front<T>(view: &View, items: impl Iterator<Item = T>, bounds: impl Fn(&T) -> Bounds) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    let distance = |item: &T| bounds(item).center().distance_squared(view.eye());
    items.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    items
}
