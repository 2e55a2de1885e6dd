//! Depth of field. Each sample looks through one point of the lens, and is blurred to stand for those round it.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph, Image};

use super::film::Take;
use crate::stage::Stage;
use crate::view::View;

/// A sample's part of the lens, over the radius that would give each an equal area. Parts overlap, as their points
/// are uneven.
const OVERLAP: f32 = 1.6;
/// Over the lens's radius.
const LARGEST_PART: f32 = 0.5;

pub(super) struct Aperture {
    radius: f32,
    /// The radius of this sample's part, over that.
    part: f32,
    focus: f64,
}

impl Aperture {
    pub fn new(stage: &Stage, take: Take) -> Self {
        // A blurred picture would no longer fit its matte.
        let is_blurred = take.company > 1 && !stage.quality.hides_sky;
        Self {
            radius: if take.is_still { stage.quality.aperture / 2.0 } else { 0.0 },
            part: if is_blurred { LARGEST_PART.min(OVERLAP / (take.company as f32).sqrt()) } else { 0.0 },
            focus: stage.camera.focus.max(stage.camera.near),
        }
    }

    /// Set 1 of `rays/camera.glsl`. The points keep nearer the middle, so that with their parts they blur as the lens does.
    pub fn bindings(&self) -> Bindings {
        self.of_radius((1.0 - self.part * self.part).sqrt())
    }

    /// Blurs a sample's light by its part of the lens.
    pub fn defocus(&self, graph: &mut Graph, view: &View, light: Image, depth: Image) -> Image {
        if self.radius * self.part == 0.0 {
            return light;
        }
        let mut result = graph.image("rays.defocused", light.desc());
        let own =
            self.of_radius(self.part).read("sharp", light).read("first_depth", depth).write("result", &mut result);
        graph.compute("rays.defocus", &Shader::new("rays/defocus.comp"), &[view.bindings(), &own], view.size());
        result
    }

    fn of_radius(&self, share: f32) -> Bindings {
        Bindings::new().value("lens_radius", share * self.radius).value("focus", self.focus)
    }
}
