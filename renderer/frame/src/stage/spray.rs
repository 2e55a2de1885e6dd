//! Droplets that are too small for a surface of their own.

use glam::{DVec3, Vec2};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph, Image, Input, Threads};

use super::Stage;
use crate::view::View;

/// As in `spray/veil.glsl`.
const MIST_CELL: u32 = 4;
/// A workgroup draws its specks of mist in turn, so a few specks are still spread over up to this many.
const MIST_GROUPS: u32 = 2048;

/// Specks that are laid over the picture, wherever nothing is in front of them. Mirrors and refraction do not show them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spray {
    /// A `vec4` for each: its place about [`Self::origin`], and how much it is. A whole speck is 1.
    pub specks: Input,
    /// How many there are.
    pub count: u32,
    /// Where in the world their own space begins.
    pub origin: DVec3,
    /// How far a speck's droplets lie from it, in metres. Together they hide a fifth of a square this wide.
    pub width: f32,
    /// Whether they are far apart, so that a soft mist has to stand for their smaller droplets. Then as many
    /// `vec4`s again follow the specks, each with the line that its droplets are drawn out along, and from 0 to
    /// 1 how fine they are.
    pub is_mist: bool,
}

/// How spray is seen and shaded.
pub(crate) struct Sighting<'a> {
    /// A variant of [`Sighting::SOURCE`].
    pub shader: Shader,
    /// The point of the lens, and the focus.
    pub lens: Bindings,
    /// Set 3, for shadow rays.
    pub solids: &'a Bindings,
}

impl Spray {
    /// Specks about the world's origin.
    pub fn new(specks: impl Into<Input>, count: u32, width: f32) -> Self {
        Self { specks: specks.into(), count, origin: DVec3::ZERO, width, is_mist: false }
    }
}

impl<'a> Sighting<'a> {
    pub const SOURCE: &'static str = "spray/specks.comp";

    /// Through a pinhole, under the shadow map.
    pub fn drawn(no_solids: &'a Bindings) -> Self {
        let lens = Bindings::new().value("lens_point", Vec2::ZERO).value("focus", 1.0);
        Self { shader: Shader::new(Self::SOURCE), lens, solids: no_solids }
    }

    /// Returns `light` with the stage's spray over it.
    pub fn lay(
        &self,
        graph: &mut Graph,
        stage: &Stage,
        view: &View,
        light: Image,
        depth: impl FnOnce(&mut Graph) -> Image,
    ) -> Image {
        let sprays = stage.traced.iter().filter_map(|it| it.spray()).chain(stage.sprays.iter().cloned());
        let sprays = Vec::from_iter(sprays.filter(|it| it.count > 0));
        // A matte would not cover it.
        if sprays.is_empty() || stage.quality.hides_sky {
            return light;
        }
        let depth = depth(graph);
        let has_mist = sprays.iter().any(|it| it.is_mist);
        let cells = if has_mist { (view.size() / MIST_CELL + 1).element_product() } else { 0 };
        let mut veil = graph.buffer("spray.veil", 8 * u64::from(view.size().element_product() + cells));
        graph.zero("spray", &mut [&mut veil]);
        for Spray { specks, count, origin, width, is_mist } in sprays {
            let own = self.lens.clone().value("spray_origin", origin - view.origin()).value("puff_width", width);
            let bytes = (16 << u32::from(is_mist)) * u64::from(count);
            let own = own.value("speck_count", count).read("specks", specks).needing("specks", bytes);
            let groups = count.div_ceil(64).max(if is_mist { count.div_ceil(8).min(MIST_GROUPS) } else { 0 });
            let own = own.value("group_count", groups).read("first_depth", depth).write("veil", &mut veil);
            let sets = [view.bindings(), &own, &Bindings::new(), self.solids];
            graph.compute("spray", &self.shader.clone().flag("MIST", is_mist), &sets, Threads::Items(64 * groups));
        }
        let mut result = graph.image("spray.over", light.desc());
        let own = Bindings::new().read("veil", veil).read("behind", light).read("first_depth", depth);
        let own = own.write("result", &mut result);
        graph.compute(
            "spray",
            &Shader::new("spray/lay.comp").flag("MIST", has_mist),
            &[view.bindings(), &own],
            view.size(),
        );
        result
    }
}
