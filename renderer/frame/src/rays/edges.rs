//! More paths for the pixels on the edges of lenses and glass, in a frame that has one sample.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};

use super::paths::{Band, Paths, Setting};
use super::stock::role;

/// The paths that a band's edges share. This bounds their time and memory, whatever the picture shows.
const SPARES: u32 = 1 << 18;

/// The band, with room for them.
pub(super) fn room_in(band: Band) -> Band {
    band.with_spares(SPARES.min(4 * band.paths()))
}

/// Finds the edges among the first leg's hits, and takes their paths as far. `lens` is set 1 of `rays/camera.glsl`.
/// Returns the buffers of `rays/edges.glsl`.
pub(super) fn refine(graph: &mut Graph, setting: &Setting, paths: &mut Paths, lens: &Bindings) -> Bindings {
    let mut edges = graph.buffer("rays.edges", 4 * u64::from(1 + SPARES / 2));
    let mut places = graph.buffer("rays.edge_places", 4 * u64::from(paths.band().paths()));
    graph.zero("rays.edges", &mut [&mut edges]);
    let shader = Shader::new("rays/edges.comp").flag("GLASS_MESHES", setting.stock.has_glass);
    let lists = Bindings::new().write("edges", &mut edges).write("edge_places", &mut places);
    paths.gather(graph, "rays.edges", &shader, lists);

    let lists = Bindings::new().read("edges", edges).read("edge_places", places);
    let start = setting.starting("rays/spares.comp");
    paths.launch_spares(graph, &start, [lens, &lists], |graph, late| {
        late.meet_all(graph, &setting.lenses, role::SEEN_FIRST, false)
    });
    lists
}
