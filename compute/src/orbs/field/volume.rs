//! The pass that fills `orbs/volume.glsl`.

use meniscus_frame::View;
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph};
use meniscus_numbers::orbs::Volume;

/// Adds the pass of `shader`, the group's `orbs/volume.comp`, and returns `set`, a set 1, with the volume in it.
pub(super) fn fill(graph: &mut Graph, view: &View, volume: Volume, shader: Shader, set: Bindings) -> Bindings {
    let mut image = graph.image(&view.name("orbs.volume"), ImageDesc::volume(volume.size, Format::Rgba8));
    let set = set.values(volume.uniforms());
    let sets = [&Bindings::new(), &set.clone().write("volume", &mut image)];
    graph.compute(&view.name("orbs.shade.volume"), &shader.flag("VOLUME", true), &sets, volume.size);
    set.read("volume", image)
}
