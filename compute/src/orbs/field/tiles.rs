//! The passes that fill the lists of `orbs/tiles.glsl`.

use glam::UVec2;
use meniscus_frame::View;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph, Threads};

use crate::orbs::Survey;

/// `TILE_SIDE` and `TILE_ROOM` there, and the sizes of a `Tile` and of what comes before them.
const TILE_SIDE: u32 = 8;
const TILE_ROOM: u64 = 64;
const TILE_BYTES: u64 = 8;
const HEADER_BYTES: u64 = 8;
/// Few orbs are usually large ones, so each has many threads: about one in all for this many pixels.
const PIXELS_PER_THREAD: u32 = 4;
const MAX_THREADS_PER_ORB: u32 = 512;
/// Splatting more than this for each pixel takes longer than the lists save.
const MAX_ORBS_PER_PIXEL: u32 = 2;

/// Only the camera's view is large enough for lists to pay.
pub(super) fn pay(view: &View, survey: &Survey) -> bool {
    view.is_main() && survey.count / MAX_ORBS_PER_PIXEL <= view.size().element_product()
}

/// Adds the passes of `shader`, the group's `orbs/tiles.comp`, and returns `own`, a set 2, with the lists in it.
pub(super) fn list(
    graph: &mut Graph,
    view: &View,
    survey: &Survey,
    shader: &Shader,
    set: &Bindings,
    own: Bindings,
) -> Bindings {
    let tile_count = u64::from(view.size().map(|side| side.div_ceil(TILE_SIDE)).element_product());
    let threads_per_orb = threads_per_orb(view.size(), survey.count);
    let own = own.value("crowding", survey.crowding).value("threads_per_orb", threads_per_orb);
    let mut tiles = graph.buffer("orbs.tiles", HEADER_BYTES + TILE_BYTES * tile_count);
    let mut lists = graph.buffer("orbs.lists", 4 * TILE_ROOM * tile_count);
    graph.zero("orbs.surface.clear", &mut [&mut tiles]);

    let threads = Threads::Items(threads_per_orb * survey.count);
    let fronts = own.clone().write("tiling", &mut tiles);
    graph.compute("orbs.surface.fronts", shader, &[view.bindings(), set, &fronts], threads);
    let listing = own.clone().write("tiling", &mut tiles).write("lists", &mut lists);
    graph.compute("orbs.surface.lists", &shader.clone().flag("LIST", true), &[view.bindings(), set, &listing], threads);
    own.read("tiling", tiles).read("lists", lists)
}

fn threads_per_orb(picture: UVec2, count: u32) -> u32 {
    1 << (picture.element_product() / PIXELS_PER_THREAD / count).clamp(1, MAX_THREADS_PER_ORB).ilog2()
}
