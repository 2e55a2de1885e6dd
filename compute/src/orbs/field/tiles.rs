//! The passes that fill the lists of `orbs/tiles.glsl`.

use meniscus_frame::View;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph, Threads};

use meniscus_numbers::orbs::Tiles;

/// Adds the passes of `shader`, the group's `orbs/tiles.comp`, and returns `own`, a set 2, with the lists in it.
pub(super) fn list(
    graph: &mut Graph,
    view: &View,
    tiling: Tiles,
    shader: &Shader,
    set: &Bindings,
    own: Bindings,
) -> Bindings {
    let own = own.values(tiling.uniforms);
    let (mut tiles, mut lists) =
        (graph.buffer("orbs.tiles", tiling.bytes), graph.buffer("orbs.lists", tiling.list_bytes));
    graph.zero("orbs.surface.clear", &mut [&mut tiles]);

    let threads = Threads::Items(tiling.threads);
    let fronts = own.clone().write("tiling", &mut tiles);
    graph.compute("orbs.surface.fronts", shader, &[view.bindings(), set, &fronts], threads);
    let listing = own.clone().write("tiling", &mut tiles).write("lists", &mut lists);
    graph.compute("orbs.surface.lists", &shader.clone().flag("LIST", true), &[view.bindings(), set, &listing], threads);
    own.read("tiling", tiles).read("lists", lists)
}
