struct View {
    view_projection: mat4x4<f32>,
    clip_plane: vec4<f32>,
    eye: vec3<f32>,
    near: f32,
    forward: vec3<f32>,
    far: f32,
    right: vec3<f32>,
    orthographic: u32,
    down: vec3<f32>,
    time: f32,
    world_origin: vec3<f32>,
    mirror_height: f32,
    size: vec2<f32>,
    has_reflection: u32,
}

@group(0) @binding(0)
var<uniform> view: View;
@group(2) @binding(0)
var color_samples: texture_multisampled_2d<f32>;
@group(2) @binding(1)
var depth_samples: texture_multisampled_2d<f32>;
var<private> gl_GlobalInvocationID_1: vec3<u32>;
@group(2) @binding(2)
var result: texture_storage_2d<rgba16float,write>;

fn max_component(v: ptr<function, vec3<f32>>) -> f32 {
    let _e5 = (*v)[0u];
    let _e7 = (*v)[1u];
    let _e9 = (*v)[2u];
    return max(_e5, max(_e7, _e9));
}

fn sample_weight(color: ptr<function, vec4<f32>>) -> f32 {
    var argument: vec3<f32>;

    let _e7 = (*color)[3u];
    let _e8 = (*color);
    argument = _e8.xyz;
    let _e10 = max_component((&argument));
    return (1f / (1f + (_e7 * max((_e10 - 0.5f), 0f))));
}

fn filter_sample(color_1: ptr<function, vec4<f32>>, depth: ptr<function, f32>) -> vec4<f32> {
    let _e1 = (*color_1);
    return _e1;
}

fn linear_depth(device_depth: ptr<function, f32>) -> f32 {
    var local: f32;

    let _e6 = (*device_depth);
    if (_e6 <= 0f) {
        return 1000000000000000000000000000000f;
    }
    let _e9 = view.orthographic;
    if (_e9 != 0u) {
        let _e12 = view.far;
        let _e14 = view.near;
        let _e15 = (*device_depth);
        local = mix(_e12, _e14, _e15);
    } else {
        let _e18 = view.near;
        let _e19 = (*device_depth);
        local = (_e18 / _e19);
    }
    let _e21 = local;
    return _e21;
}

fn sample_depth(pixel: ptr<function, vec2<i32>>, index: ptr<function, i32>) -> f32 {
    var argument_1: f32;

    let _e4 = (*pixel);
    let _e5 = (*index);
    let _e6 = textureLoad(depth_samples, _e4, _e5);
    argument_1 = _e6.x;
    let _e8 = linear_depth((&argument_1));
    return _e8;
}

fn sample_color(pixel_1: ptr<function, vec2<i32>>, index_1: ptr<function, i32>) -> vec4<f32> {
    let _e3 = (*pixel_1);
    let _e4 = (*index_1);
    let _e5 = textureLoad(color_samples, _e3, _e4);
    return _e5;
}

fn begin_pixel(uv: ptr<function, vec2<f32>>) {
    return;
}

fn pixel_uv(pixel_2: ptr<function, vec2<i32>>) -> vec2<f32> {
    let _e3 = (*pixel_2);
    let _e8 = view.size;
    return ((vec2<f32>(_e3) + vec2(0.5f)) / _e8);
}

fn is_in_view(pixel_3: ptr<function, vec2<i32>>) -> bool {
    let _e2 = (*pixel_3);
    let _e5 = view.size;
    return all((vec2<f32>(_e2) < _e5));
}

fn glsl_main() {
    var pixel_4: vec2<i32>;
    var argument_2: vec2<i32>;
    var argument_3: vec2<i32>;
    var argument_4: vec2<f32>;
    var sum: vec4<f32>;
    var total: f32;
    var index_2: i32;
    var color_2: vec4<f32>;
    var argument_5: vec2<i32>;
    var argument_6: i32;
    var argument_7: vec2<i32>;
    var argument_8: i32;
    var argument_9: vec4<f32>;
    var argument_10: f32;
    var argument_11: vec4<f32>;
    var argument_12: vec4<f32>;

    let _e23 = gl_GlobalInvocationID_1;
    pixel_4 = bitcast<vec2<i32>>(_e23.xy);
    let _e26 = pixel_4;
    argument_2 = _e26;
    let _e27 = is_in_view((&argument_2));
    if !(_e27) {
        return;
    }
    let _e29 = pixel_4;
    argument_3 = _e29;
    let _e30 = pixel_uv((&argument_3));
    argument_4 = _e30;
    begin_pixel((&argument_4));
    sum = vec4<f32>(0f, 0f, 0f, 0f);
    total = 0f;
    index_2 = 0i;
    loop {
        let _e31 = index_2;
        if (_e31 < 4i) {
            let _e33 = pixel_4;
            argument_5 = _e33;
            let _e34 = index_2;
            argument_6 = _e34;
            let _e35 = sample_color((&argument_5), (&argument_6));
            let _e36 = pixel_4;
            argument_7 = _e36;
            let _e37 = index_2;
            argument_8 = _e37;
            let _e38 = sample_depth((&argument_7), (&argument_8));
            argument_9 = _e35;
            argument_10 = _e38;
            let _e39 = filter_sample((&argument_9), (&argument_10));
            color_2 = _e39;
            let _e40 = color_2;
            let _e41 = color_2;
            argument_11 = _e41;
            let _e42 = sample_weight((&argument_11));
            let _e44 = sum;
            sum = (_e44 + (_e40 * _e42));
            let _e46 = color_2;
            argument_12 = _e46;
            let _e47 = sample_weight((&argument_12));
            let _e48 = total;
            total = (_e48 + _e47);
            continue;
        } else {
            break;
        }
        continuing {
            let _e50 = index_2;
            index_2 = (_e50 + 1i);
        }
    }
    let _e52 = pixel_4;
    let _e53 = sum;
    let _e54 = total;
    textureStore(result, _e52, (_e53 / vec4(_e54)));
    return;
}

@compute @workgroup_size(8, 8, 1)
fn compute_main(@builtin(global_invocation_id) gl_GlobalInvocationID: vec3<u32>) {
    gl_GlobalInvocationID_1 = gl_GlobalInvocationID;
    glsl_main();
}
