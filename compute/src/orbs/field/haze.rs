//! The passes that make `orbs/haze.glsl`.

use meniscus_frame::View;
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Threads};

use crate::orbs::Survey;

/// With fewer, what a ray finds would be mere chance.
const ORBS_PER_VOXEL: f32 = 1.5;
/// So few stay in a GPU's nearest cache, whichever way rays go.
const MAX_VOXELS: f32 = (1 << 15) as f32;
const MAX_SIDE: f32 = 256.0;

/// Adds the passes, and returns `set`, a set 1, with the haze in it.
pub(super) fn fill(graph: &mut Graph, view: &View, survey: &Survey, set: Bindings) -> Bindings {
    let extent = survey.bulk.size().as_vec3();
    let voxels = (survey.count as f32 / ORBS_PER_VOXEL).min(MAX_VOXELS);
    let voxel =
        (extent.element_product() / voxels).cbrt().max(extent.max_element() / MAX_SIDE).max(survey.typical_radius);
    let size = (extent / voxel).as_uvec3() + 1;
    let corner = survey.bulk.center().as_vec3() - 0.5 * voxel * size.as_vec3();
    let set = set.value("haze_corner", corner).value("haze_voxel", voxel).value("haze_size", size);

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
