//! Submitting a recent graph's commands again never changes a result.

use std::sync::Arc;

use glam::UVec2;
use meniscus_gpu::{Blend, Cull, DepthTest, Format, ImageDesc, Load, Raster, Shader, Shaders};
use meniscus_graph::{Asset, Bindings, Geometry, Graph, Targets};

use crate::execution::executor;

const VERTEX: &str = "void main() {
    vec2 corner = vec2(gl_VertexIndex == 1, gl_VertexIndex == 2);
    gl_Position = vec4((float(gl_InstanceIndex) + corner.x) / 2.0 - 1.0, 40.0 * corner.y - 1.0, 0.0, 1.0);
}";
const FRAGMENT: &str = "layout(binding = 0) uniform View { float shared_part; };
    layout(binding = 1) readonly buffer Uploaded { float uploaded; };
    layout(set = 1, binding = 0) uniform Material { float own_part; };
    layout(set = 1, binding = 1) readonly buffer Stored { float stored; };
    layout(location = 0) out vec4 color;
    void main() { color = vec4(shared_part + uploaded + own_part + stored); }";

#[test]
fn frames_in_flight_that_differ_in_any_one_way_each_get_their_own_result() {
    let shaders = Arc::new(Shaders::default().with_source("row.vert", VERTEX).with_source("row.frag", FRAGMENT));
    let (shader, raster) =
        (Shader::new("row.vert").then("row.frag"), Raster::new(Blend::Replace, Cull::None, DepthTest::Off));
    let assets = [0.0_f32, 0.5].map(|number| Asset::buffer("stored", &[number]));
    let (mut executor, mut expected, mut outcomes, mut allocations) = (executor(), Vec::new(), Vec::new(), Vec::new());
    // Each bit of `kind` changes the commands. There are more kinds than are kept, and the last few repeat.
    let kinds = (0..150_u32).map(|frame| frame.wrapping_mul(0x9e37_79b9) >> 27).chain([5, 6].repeat(10));
    for (frame, kind) in (0_u16..).zip(kinds) {
        let [shares, shifted, asset, cleared, swapped] = [0, 1, 2, 3, 4].map(|bit| (kind >> bit & 1) as usize);
        let (frame, mut graph) = (f32::from(frame), Graph::new(&shaders, executor.capabilities()));
        let mut uploaded = graph.buffer("uploaded", 4);
        graph.upload("upload", &mut uploaded, &[1000.0 * frame]);
        let view = Bindings::new().value("shared_part", frame).read("uploaded", uploaded);
        let parts = [1.0, 2.0, 3.0].map(|part| part * frame);
        let materials = parts.map(|part| Bindings::new().value("own_part", part).read("stored", &assets[asset]));

        let mut row = graph.image("row", ImageDesc::new(UVec2::new(4, 1), Format::R32Float));
        let mut pass = graph.render("row", Targets::new().color(&mut row, Load::Clear([cleared as f32; 4])), &view);
        let mut pixels = vec![cleared as f32; 4];
        for (pixel, material) in (shifted as u32..).zip([swapped, 1 - swapped, 2 * shares]) {
            pass.draw(&shader, raster, &[&materials[material]], &Geometry::new(3).instances(pixel..pixel + 1));
            pixels[pixel as usize] = 1001.0 * frame + parts[material] + 0.5 * asset as f32;
        }
        drop(pass);
        expected.push((graph.download(row), pixels));
        outcomes.extend(executor.submit(graph).unwrap());
        allocations.push(executor.device().memory_use().allocations_made);
    }
    outcomes.extend(executor.drain().unwrap());
    assert_eq!(outcomes.len(), expected.len());
    for (mut outcome, (ticket, pixels)) in std::iter::zip(outcomes, expected) {
        assert_eq!(outcome.take(ticket).to_vec::<f32>(), pixels);
        assert!(outcome.passes.iter().all(|pass| pass.span.is_some()));
    }
    assert_eq!(allocations[160], allocations[169]);
}
