// Copies any image into a buffer of four floats a pixel, which spares the host every format and row padding.

@group(0) @binding(0) var<storage, read_write> texels: array<vec4<f32>>;
@group(0) @binding(1) var single: texture_2d<f32>;
@group(0) @binding(1) var multisampled: texture_multisampled_2d<f32>;

fn store(pixel: vec2<u32>, size: vec2<u32>, texel: vec4<f32>) {
    if all(pixel < size) {
        texels[pixel.y * size.x + pixel.x] = texel;
    }
}

@compute @workgroup_size(8, 8)
fn as_stored(@builtin(global_invocation_id) id: vec3<u32>) {
    store(id.xy, textureDimensions(single), textureLoad(single, id.xy, 0));
}

@compute @workgroup_size(8, 8)
fn first_sample(@builtin(global_invocation_id) id: vec3<u32>) {
    store(id.xy, textureDimensions(multisampled), textureLoad(multisampled, id.xy, 0));
}

@compute @workgroup_size(8, 8)
fn mean_of_samples(@builtin(global_invocation_id) id: vec3<u32>) {
    var sum = vec4(0.0);
    for (var index = 0; index < 4; index++) {
        sum += textureLoad(multisampled, id.xy, index);
    }
    store(id.xy, textureDimensions(multisampled), sum / 4.0);
}
