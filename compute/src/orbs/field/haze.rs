//! The passes that make `orbs/haze.glsl`.

use meniscus_frame::View;
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Threads};

use meniscus_numbers::orbs::{Haze, Survey};

/// Adds the passes, and returns `set`, a set 1, with the haze in it.
pub(super) fn fill(graph: &mut Graph, view: &View, survey: &Survey, set: Bindings) -> Bindings {
    let Haze { size, uniforms } = Haze::new(survey);
    let set = set.values(uniforms);

    let mut tallies = graph.buffer("orbs.haze_tallies", 4 * u64::from(size.element_product()));
    let mut haze = graph.image(&view.name("orbs.haze"), ImageDesc::volume(size, Format::Rgba16Float));
    let name = &view.name("orbs.shade.haze");
    let shader = |source| Shader::new(source).flag("HAZE", true);
    graph.zero(name, &mut [&mut tallies]);
    let tallying = set.clone().write("tallies", &mut tallies);
    graph.compute(name, &shader("orbs/haze_tally.comp"), &[&Bindings::new(), &tallying], Threads::Items(survey.count));
    let filling = set.clone().read("tallies", tallies).write("haze", &mut haze);
    graph.compute(name, &shader("orbs/haze_fill.comp"), &[&Bindings::new(), &filling], size);
    set.read("haze", haze)
}
