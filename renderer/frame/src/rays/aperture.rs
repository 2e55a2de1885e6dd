//! Depth of field. Each sample looks through one point of the lens, and is blurred to stand for those round it.

use glam::DVec2;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph, Image};

use super::film::Take;
use crate::stage::Stage;
use crate::view::View;

/// A sample's part of the lens, over the radius that would give each an equal area. Parts overlap, as their points
/// are uneven.
const OVERLAP: f32 = 1.5;
/// Over the lens's radius.
const LARGEST_PART: f32 = 0.5;
/// Multiples of this, from the plastic number, keep far apart in a square (Roberts 2018).
const STEP: DVec2 = DVec2::new(0.754_877_666_246_693, 0.569_840_290_998_053);

pub(super) struct Aperture {
    radius: f32,
    /// In the unit disc. All pixels share it, which leaves no grain and keeps their rays together.
    point: DVec2,
    /// The radius of this sample's part, over that.
    part: f32,
    focus: f64,
}

impl Aperture {
    pub fn new(stage: &Stage, take: Take) -> Self {
        // A blurred picture would no longer fit its matte.
        let is_blurred = take.company > 1 && !stage.quality.hides_sky;
        let radius = if take.is_still { stage.quality.aperture / 2.0 } else { 0.0 };
        let in_square = (0_u32..).map(|step| 2.0 * (0.5 + f64::from(step) * STEP).fract() - 1.0);
        let mut in_disc = in_square.filter(|point| point.length_squared() < 1.0);
        Self {
            radius,
            point: in_disc.nth(if radius > 0.0 { take.number as usize } else { 0 }).expect("it has no end"),
            part: if is_blurred { LARGEST_PART.min(OVERLAP / (take.company as f32).sqrt()) } else { 0.0 },
            focus: stage.camera.focus.max(stage.camera.near),
        }
    }

    /// Set 1 of `rays/camera.glsl`. The points keep nearer the middle, so that with their parts they blur as the lens does.
    pub fn bindings(&self) -> Bindings {
        let reach = self.radius * (1.0 - self.part * self.part).sqrt();
        Bindings::new().value("lens_point", f64::from(reach) * self.point).value("focus", self.focus)
    }

    /// Blurs a sample's light by its part of the lens.
    pub fn defocus(&self, graph: &mut Graph, view: &View, light: Image, depth: Image) -> Image {
        if self.radius * self.part == 0.0 {
            return light;
        }
        let mut result = graph.image("rays.defocused", light.desc());
        let own = Bindings::new().value("lens_radius", self.part * self.radius).value("focus", self.focus);
        let own = own.read("sharp", light).read("first_depth", depth).write("result", &mut result);
        graph.compute("rays.defocus", &Shader::new("rays/defocus.comp"), &[view.bindings(), &own], view.size());
        result
    }
}
