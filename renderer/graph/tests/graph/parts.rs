//! Mip levels and layers, written one at a time.

use std::sync::Arc;

use glam::{UVec2, UVec3};
use meniscus_gpu::{Format, ImageDesc, Load, Part, Shader, Shaders};
use meniscus_graph::{Asset, Bindings, Graph, Persistent, Targets};

use crate::execution::executor;

/// Filtering between four texels gives their mean.
const HALVE: &str = "layout(local_size_x = 1) in;
    layout(binding = 0) uniform sampler linear_clamp;
    layout(binding = 1) uniform texture2DArray larger;
    layout(binding = 2, r32f) writeonly uniform image2DArray smaller;
    void main() {
        vec3 place = vec3((vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(smaller).xy), gl_GlobalInvocationID.z);
        imageStore(smaller, ivec3(gl_GlobalInvocationID), textureLod(sampler2DArray(larger, linear_clamp), place, 0.0));
    }";

#[test]
fn each_level_of_an_array_is_made_from_the_one_before_and_a_layer_is_drawn_alone() {
    let (mut executor, shaders) = (executor(), Arc::new(Shaders::default().with_source("halve.comp", HALVE)));
    let desc = ImageDesc::new(UVec2::splat(4), Format::R32Float).with_layers(2).with_mips();
    let counting = Vec::from_iter((0..42).map(|index| index as f32));
    let (first, lasting) = (Asset::texture("first", desc, &counting), Persistent::new("pyramid", desc));
    // The later rounds reuse the first ones' descriptor sets.
    for round in 0..6 {
        let mut graph = Graph::new(&shaders, executor.capabilities());
        let mut image = if round < 3 { graph.image("pyramid", desc) } else { graph.persistent(&lasting) };
        graph.copy("fill", &first, &mut image);
        let targets = Targets::new().color_part(&mut image, Part::layer(1, 0), Load::Clear([round as f32; 4]));
        graph.render("clear", targets, &Bindings::new());
        for level in 1..3 {
            let set = Bindings::new().read_part("larger", image, Part::level(level - 1));
            let set = set.write_part("smaller", &mut image, Part::level(level));
            graph.compute("halve", &Shader::new("halve.comp"), &[&set], UVec3::new(4 >> level, 4 >> level, 2));
        }
        let ticket = graph.download(image);
        let cleared = [round as f32; 16];
        let expected = [&counting[..16], &cleared, &[2.5, 4.5, 10.5, 12.5], &cleared[..4], &[7.5], &cleared[..1]];
        assert_eq!(executor.run(graph).unwrap().take(ticket).to_vec::<f32>(), expected.concat());
    }
}
