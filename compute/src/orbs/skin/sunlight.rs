//! A skin's shadow and caustic, from rays of sunlight that are followed through it.

use meniscus_frame::View;
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image};

/// Adds the passes of [`Traced::sunlight`](meniscus_frame::Traced::sunlight). `photons` is the variant of
/// `skin/photons.comp`, and `own` has its placement, look and ground.
pub fn gather(graph: &mut Graph, sun: &View, photons: &Shader, set: &Bindings, own: &Bindings) -> Image {
    let mut landed = graph.buffer("skin.landed", 12 * u64::from(sun.size().element_product()));
    let mut depth = graph.image(&sun.name("orbs.depth"), ImageDesc::new(sun.size(), Format::R32Float));
    let mut sunlight = graph.image("skin.sunlight", ImageDesc::new(sun.size(), Format::Rgba16Float));
    let name = &sun.name("orbs.shade");

    graph.zero(name, &mut [&mut landed]);
    let tracing = own.clone().write("landed", &mut landed).write("hit_depth", &mut depth);
    graph.compute(name, photons, &[sun.bindings(), set, &tracing], sun.size());
    let resolving = own.clone().read("landed", landed).read("hit_depth", depth).write("sunlight", &mut sunlight);
    graph.compute(name, &Shader::new("skin/sunlight.comp"), &[sun.bindings(), set, &resolving], sun.size());
    sunlight
}
