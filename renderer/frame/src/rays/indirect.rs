//! The light that solids hide from each other and send to each other in `traced`, from one more ray for each cell of pixels.

use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image, Workload};

use super::paths::{SEARCH, Setting};
use crate::stage::{Form, Quality};
use crate::view::View;

/// As in `rays/receivers.glsl`.
const WEAVE: u32 = 8;
/// A frame of one sample with more pixels than this sends a ray from every fourth.
const MOST_RAYS: u32 = 1 << 19;

/// The images of `rays/receivers.glsl` and `rays/bounce.comp`.
pub(super) struct Indirect {
    responses: Image,
    receivers: Image,
    bounced: Image,
    albedos: Image,
    /// The side of the cells that each send one ray, in pixels.
    stride: u32,
}

impl Indirect {
    /// A sample that `is_alone` must be quick.
    pub fn new(graph: &mut Graph, view: &View, is_alone: bool) -> Self {
        let stride = if is_alone && view.size().element_product() > MOST_RAYS { 2 } else { 1 };
        let mut image = |name, format| graph.image(name, ImageDesc::new(view.size(), format));
        let [responses, bounced, albedos] =
            ["rays.responses", "rays.bounced", "rays.albedos"].map(|name| image(name, Format::Rgba16Float));
        Self { responses, receivers: image("rays.receivers", Format::Rgba32Float), bounced, albedos, stride }
    }

    /// For the pass that starts the paths.
    pub fn clearing(&mut self) -> Bindings {
        Bindings::new().write("responses", &mut self.responses)
    }

    /// For the passes that shade them.
    pub fn receiving(&mut self) -> Bindings {
        self.clearing().write("receivers", &mut self.receivers)
    }

    /// Sends a ray from the receiver of each cell.
    fn bounce(&mut self, graph: &mut Graph, setting: &Setting, quality: &Quality) {
        let open_water = setting.sheets.iter().find(|(_, it)| matches!(it.form, Form::Sheet(..)) && !it.has_sides);
        let own = setting
            .shared
            .clone()
            .value("reach", quality.occlusion)
            .value("open_water", open_water.map_or(0, |(medium, _)| *medium))
            .read("responses", self.responses)
            .read("receivers", self.receivers)
            .write("bounced", &mut self.bounced)
            .write("albedos", &mut self.albedos);
        let shader = setting.stock.coloring(self.shader("rays/bounce.comp")).flag("SHADOWS", quality.shadow_size > 0);
        let rays = setting.view.size().map(|side| side.div_ceil(WEAVE * self.stride)).extend(WEAVE * WEAVE);
        let sets = [setting.view.bindings(), &Bindings::new(), &own, &setting.solids];
        let workload = Workload::new(2.0 * SEARCH * f64::from(rays.element_product()));
        graph.compute_in_parts("rays.bounce", &shader, &sets, rays, workload);
    }

    fn shader(&self, source: &'static str) -> Shader {
        Shader::new(source).define("STRIDE", self.stride.to_string())
    }

    /// Returns `light` with what the bounces found.
    pub fn add_to(mut self, graph: &mut Graph, setting: &Setting, quality: &Quality, light: Image) -> Image {
        self.bounce(graph, setting, quality);
        let view = setting.view;
        let shared = Bindings::new().read("responses", self.responses).read("receivers", self.receivers);
        let [mut bounced, mut albedos, mut result] =
            ["rays.pooled", "rays.pooled_albedos", "rays.whole"].map(|name| graph.image(name, light.desc()));

        let own = shared.clone().read("bounced", self.bounced).read("albedos", self.albedos);
        let own = own.write("pooled_bounced", &mut bounced).write("pooled_albedos", &mut albedos);
        let rows = view.size().with_y(view.size().y.div_ceil(self.stride));
        graph.compute("rays.pool", &self.shader("rays/pool.comp"), &[view.bindings(), &own], rows);

        let own = shared.read("bounced", bounced).read("albedos", albedos).read("summed", light);
        let own = own.write("result", &mut result);
        graph.compute("rays.indirect", &self.shader("rays/indirect.comp"), &[view.bindings(), &own], view.size());
        result
    }
}
