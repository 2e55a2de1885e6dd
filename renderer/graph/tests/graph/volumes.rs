//! Images of three dimensions.

use std::sync::Arc;

use glam::{UVec2, UVec3};
use meniscus_gpu::{Device, DeviceOptions, Format, ImageDesc, Shader, Shaders};
use meniscus_graph::{Asset, Bindings, Executor, Graph, PlanOptions};

const SIZE: UVec3 = UVec3::new(5, 3, 4);
/// Each texel becomes the mean of itself and the one behind it.
const HALFWAY: &str = "layout(local_size_x = 1) in;
    layout(binding = 0) uniform sampler linear_clamp;
    layout(binding = 1) uniform texture3D source;
    layout(binding = 2, r32f) writeonly uniform image3D result;
    void main() {
        vec3 place = (vec3(gl_GlobalInvocationID) + vec3(0.5, 0.5, 1.0)) / vec3(imageSize(result));
        imageStore(result, ivec3(gl_GlobalInvocationID), textureLod(sampler3D(source, linear_clamp), place, 0.0));
    }";

fn halfway(executor: &Executor, result: ImageDesc) -> (Graph, meniscus_graph::Image) {
    let shaders = Arc::new(Shaders::default().with_source("halfway.comp", HALFWAY));
    let mut graph = Graph::new(&shaders, executor.capabilities());
    let numbers = Vec::from_iter((0..SIZE.element_product()).map(|index| index as f32));
    let source = Asset::texture("source", ImageDesc::volume(SIZE, Format::R32Float), &numbers);
    let mut result = graph.image("result", result);
    let bindings = Bindings::new().read("source", &source).write("result", &mut result);
    graph.compute("halfway", &Shader::new("halfway.comp"), &[&bindings], SIZE);
    (graph, result)
}

#[test]
fn a_volume_is_uploaded_filtered_stored_and_read_back_and_is_never_taken_for_a_picture() {
    let mut executor = Executor::new(Device::open(&DeviceOptions::validated()).unwrap()).unwrap();
    let (mut graph, result) = halfway(&executor, ImageDesc::volume(SIZE, Format::R32Float));
    assert_eq!(graph.images().count(), 0);
    let ticket = graph.download(result);
    let expected = Vec::from_iter((0..60).map(|index| index as f32 + if index < 45 { 7.5 } else { 0.0 }));
    assert_eq!(executor.run(graph).unwrap().take(ticket).to_vec::<f32>(), expected);

    let (graph, _) = halfway(&executor, ImageDesc::new(UVec2::ONE, Format::R32Float));
    let mistake = graph.compile(PlanOptions::default()).err().unwrap().to_string();
    assert!(mistake.contains("`halfway`") && mistake.contains("three dimensions"), "{mistake}");
    executor.device().validation().check().unwrap();
}
