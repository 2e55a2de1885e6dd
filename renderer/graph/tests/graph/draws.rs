//! Instances, indirect draws, and indices.

use std::sync::Arc;

use glam::UVec2;
use meniscus_gpu::{Blend, Cull, DepthTest, Format, ImageDesc, Load, Raster, Shader, Shaders};
use meniscus_graph::{Asset, Bindings, Geometry, Graph, Result, Targets};

use crate::execution::executor;

/// Instance n covers pixel n of a row of eight.
const VERTEX: &str = "layout(location = 0) in vec2 corner;
    void main() { gl_Position = vec4((float(gl_InstanceIndex) + corner.x) / 4.0 - 1.0, corner.y, 0.0, 1.0); }";
const FRAGMENT: &str = "layout(location = 0) out vec4 color; void main() { color = vec4(1.0); }";

fn covered(geometry: impl FnOnce(Geometry) -> Geometry) -> Result<Vec<usize>> {
    let shaders = Arc::new(Shaders::default().with_source("row.vert", VERTEX).with_source("row.frag", FRAGMENT));
    let mut executor = executor();
    let mut graph = Graph::new(&shaders, executor.capabilities());
    let mut row = graph.image("row", ImageDesc::new(UVec2::new(8, 1), Format::R32Float));
    let corners = Asset::buffer("corners", &[[0.0_f32, -1.0], [1.0, -1.0], [0.5, 1.0]]);
    let (shader, raster) =
        (Shader::new("row.vert").then("row.frag"), Raster::new(Blend::Replace, Cull::None, DepthTest::Off));
    let targets = Targets::new().color(&mut row, Load::Clear([0.0; 4]));
    graph.render("row", targets, &Bindings::new()).draw(
        &shader,
        raster,
        &[],
        &geometry(Geometry::new(3).attribute("corner", &corners)),
    );
    let ticket = graph.download(row);
    let pixels = executor.run(graph)?.take(ticket).to_vec::<f32>();
    Ok((0..8).filter(|&pixel| pixels[pixel] == 1.0).collect())
}

fn words(words: &[u32]) -> Asset {
    Asset::buffer("words", words)
}

#[test]
fn instances_come_from_the_caller_or_from_a_buffer() {
    assert_eq!(covered(|it| it).unwrap(), [0]);
    assert_eq!(covered(|it| it.instances(2..5)).unwrap(), [2, 3, 4]);
    assert_eq!(covered(|it| it.indirect(&words(&[3, 2, 0, 0]))).unwrap(), [0, 1]);
    assert_eq!(
        covered(|it| it.indexed(&words(&[2, 1, 0]), 3).indirect(&words(&[3, 4, 0, 0, 0]))).unwrap(),
        [0, 1, 2, 3]
    );
}

#[test]
fn indices_and_arguments_must_stay_within_their_buffers() {
    let mistake = |geometry: fn(Geometry) -> Geometry| covered(geometry).unwrap_err().to_string();
    assert_eq!(mistake(|it| it.indexed(&words(&[0, 1, 3]), 3)), "the pass `row` goes past the end of `corners`");
    assert_eq!(mistake(|it| it.indexed(&words(&[0, 1, 2]), 6)), "the pass `row` goes past the end of `words`");
    assert_eq!(mistake(|it| it.indirect(&words(&[3, 1, 0]))), "the pass `row` goes past the end of `words`");
    assert_eq!(covered(|it| it.indexed(&words(&[0, 1, 2, 99]), 3)).unwrap(), [0]);
}
