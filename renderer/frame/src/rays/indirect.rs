//! The light that solids hide from each other and send to each other in `traced`, from one more ray for each pixel.

use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image};

use super::paths::{Paths, Setting};
use crate::stage::{Form, Quality};
use crate::view::View;

/// The images of `rays/receivers.glsl` and `rays/bounce.comp`.
pub(super) struct Indirect {
    responses: Image,
    receivers: Image,
    bounced: Image,
    albedos: Image,
}

impl Indirect {
    pub fn new(graph: &mut Graph, view: &View) -> Self {
        let mut image = |name, format| graph.image(name, ImageDesc::new(view.size(), format));
        let [responses, bounced, albedos] =
            ["rays.responses", "rays.bounced", "rays.albedos"].map(|name| image(name, Format::Rgba16Float));
        Self { responses, receivers: image("rays.receivers", Format::Rgba32Float), bounced, albedos }
    }

    /// For the pass that starts the paths.
    pub fn clearing(&mut self) -> Bindings {
        Bindings::new().write("responses", &mut self.responses)
    }

    /// For the passes that shade them.
    pub fn receiving(&mut self) -> Bindings {
        self.clearing().write("receivers", &mut self.receivers)
    }

    /// Sends a ray from each receiver that `paths` have found.
    pub fn bounce(&mut self, graph: &mut Graph, setting: &Setting, paths: &Paths, quality: &Quality) {
        let open_water = setting.sheets.iter().find(|(_, it)| matches!(it.form, Form::Sheet(..)) && !it.has_sides);
        let own = Bindings::new()
            .value("reach", quality.occlusion)
            .value("open_water", open_water.map_or(0, |(medium, _)| *medium))
            .read("responses", self.responses)
            .read("receivers", self.receivers)
            .write("bounced", &mut self.bounced)
            .write("albedos", &mut self.albedos);
        let shader = setting.stock.coloring(Shader::new("rays/bounce.comp")).flag("SHADOWS", quality.shadow_size > 0);
        paths.search(graph, "rays.bounce", &shader, own);
    }

    /// Returns `light` with what the bounces found.
    pub fn add_to(self, graph: &mut Graph, view: &View, light: Image) -> Image {
        let shared = Bindings::new().read("responses", self.responses).read("receivers", self.receivers);
        let [mut bounced, mut albedos, mut result] =
            ["rays.pooled", "rays.pooled_albedos", "rays.whole"].map(|name| graph.image(name, light.desc()));

        let own = shared.clone().read("bounced", self.bounced).read("albedos", self.albedos);
        let own = own.write("pooled_bounced", &mut bounced).write("pooled_albedos", &mut albedos);
        graph.compute("rays.pool", &Shader::new("rays/pool.comp"), &[view.bindings(), &own], view.size());

        let own = shared.read("bounced", bounced).read("albedos", albedos).read("summed", light);
        let own = own.write("result", &mut result);
        graph.compute("rays.indirect", &Shader::new("rays/indirect.comp"), &[view.bindings(), &own], view.size());
        result
    }
}
