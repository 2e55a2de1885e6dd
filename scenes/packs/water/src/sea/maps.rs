//! The passes that sum a sea's waves into maps.

use glam::{UVec2, UVec3};
use meniscus_gpu::{Format, ImageDesc, Part, Shader};
use meniscus_graph::{Bindings, Graph, Image};

use super::Sea;
use meniscus_numbers::water::sea::cascades::{CASCADES, MOVING};

impl Sea {
    /// The layers that `sea/cascades.glsl` describes.
    pub fn maps(&self, graph: &mut Graph, time: f64) -> Image {
        let desc = self.map_desc().with_layers((CASCADES + MOVING) as u32).with_mips();
        let maps = self.transform(graph, "sea.waves", desc, time, false);
        shrink(graph, "sea.waves.mips", maps)
    }

    /// How far the first two cascades squeeze the surface, in red and green.
    pub(super) fn folds(&self, graph: &mut Graph, time: f64) -> Image {
        self.transform(graph, "sea.folds", self.map_desc().with_layers(1), time, true)
    }

    fn map_desc(&self) -> ImageDesc {
        ImageDesc::new(UVec2::splat(self.waves.cascades.resolution), Format::Rgba16Float)
    }

    /// Columns go first, as most of them are empty.
    fn transform(&self, graph: &mut Graph, name: &str, desc: ImageDesc, time: f64, folds: bool) -> Image {
        let (side, layers) = (self.waves.cascades.resolution, desc.layers.unwrap_or(1));
        let (uniforms, [earlier, later]) = self.waves.modes(time);
        let shader = |source| Shader::new(source).define("SIDE", side.to_string()).flag("FOLDS", folds);
        let columns = 2 * self.waves.cascades.reach(if folds { 0 } else { MOVING }) as u32 + 1;
        let mut halfway = graph.buffer(&format!("{name}.halfway"), 16 * u64::from(layers * side * columns));
        let modes = Bindings::new()
            .values(uniforms)
            .read("rhythms", &self.rhythms)
            .read("earlier", &self.amplitudes[earlier])
            .read("later", &self.amplitudes[later])
            .write("halfway", &mut halfway);
        graph.compute(
            &format!("{name}.columns"),
            &shader("sea/columns.comp"),
            &[&modes],
            UVec3::new(side / 4, columns, layers),
        );

        let mut maps = graph.image(name, desc);
        let rows = Bindings::new().read("halfway", halfway).write_part("maps", &mut maps, Part::level(0));
        graph.compute(&format!("{name}.rows"), &shader("sea/rows.comp"), &[&rows], UVec3::new(side / 4, side, layers));
        maps
    }
}

/// Fills the levels of an array under its first.
pub fn shrink(graph: &mut Graph, name: &str, mut maps: Image) -> Image {
    let desc = maps.desc();
    for level in 1..desc.levels {
        let set = Bindings::new().read_part("finer", maps, Part::level(level - 1));
        let set = set.write_part("coarser", &mut maps, Part::level(level));
        graph.compute(
            name,
            &Shader::new("sea/shrink.comp"),
            &[&set],
            desc.level_size(level).extend(desc.layers.unwrap_or(1)),
        );
    }
    maps
}
