//! Takes the bodies' dispersive wakes to the GPU.

use glam::{DVec2, UVec2};
use meniscus_gpu::{Format, ImageDesc, Part, Shader};
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::Wash;

use crate::sea::shrink;

/// In metres. Even a still wash has this, so that flat water keeps one mesh.
const LEAST_SWING: f32 = 1e-3;

/// The farthest that it lies from the calm level.
pub fn swing(wash: &Wash) -> f64 {
    wash.cells.iter().map(|cell| cell.x.abs()).fold(LEAST_SWING, f32::max).into()
}

/// The bindings of `water/wash.glsl`, for coordinates that start at `origin`.
pub fn bindings(wash: &Wash, graph: &mut Graph, origin: DVec2) -> Bindings {
    let mut cells = graph.buffer("wash.cells", size_of_val(&wash.cells[..]) as u64);
    let aged = std::iter::zip(&wash.cells, &wash.ages).map(|(cell, age)| cell.with_w(cell.z * age));
    graph.upload("wash.upload", &mut cells, &Vec::from_iter(aged));
    let size = UVec2::splat((2 * wash.side as u32).next_power_of_two().min(2048));
    let mut map = graph.image("wash", ImageDesc::new(size, Format::Rgba16Float).with_layers(2).with_mips());
    let square =
        Bindings::new().value("side", wash.side as u32).value("cell_size", wash.cell_size).read("cells", cells);
    graph.compute(
        "wash",
        &Shader::new("water/wash.comp"),
        &[&square.write_part("map", &mut map, Part::level(0))],
        size,
    );
    Bindings::new()
        .value("wash_corner", wash.corner * wash.cell_size - origin)
        .value("wash_width", wash.side as f64 * wash.cell_size)
        .read("wash_map", shrink(graph, "wash.mips", map))
}
