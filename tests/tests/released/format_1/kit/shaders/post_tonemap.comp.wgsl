struct Development {
    exposure: f32,
    bloom_strength: f32,
}

var<private> gl_GlobalInvocationID_1: vec3<u32>;
@group(0) @binding(4)
var display: texture_storage_2d<rgba8unorm,write>;
@group(0) @binding(2)
var radiance: texture_2d<f32>;
@group(0) @binding(0)
var<uniform> development_block: Development;

fn to_unit(bits: ptr<function, u32>) -> f32 {
    let _e3 = (*bits);
    return (f32((_e3 >> u32(8u))) / 16777216f);
}

fn hash(bits_1: ptr<function, u32>) -> u32 {
    let _e5 = (*bits_1);
    let _e6 = (*bits_1);
    (*bits_1) = ((_e5 ^ (_e6 >> u32(16u))) * 2146121005u);
    let _e11 = (*bits_1);
    let _e12 = (*bits_1);
    (*bits_1) = ((_e11 ^ (_e12 >> u32(15u))) * 2221713035u);
    let _e17 = (*bits_1);
    let _e18 = (*bits_1);
    return (_e17 ^ (_e18 >> u32(16u)));
}

fn hash_1(bits_2: ptr<function, vec2<u32>>) -> u32 {
    var argument: u32;
    var argument_1: u32;

    let _e6 = (*bits_2)[0u];
    let _e8 = (*bits_2)[1u];
    argument = _e8;
    let _e9 = hash((&argument));
    argument_1 = (_e6 ^ _e9);
    let _e11 = hash((&argument_1));
    return _e11;
}

fn to_srgb(linear: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e8 = (*linear);
    (*linear) = clamp(_e8, vec3(0f), vec3(1f));
    let _e12 = (*linear);
    let _e17 = (*linear);
    let _e19 = (*linear);
    return select(((pow(_e12, vec3<f32>(0.41666666f, 0.41666666f, 0.41666666f)) * 1.055f) - vec3(0.055f)), (_e17 * 12.92f), (_e19 <= vec3<f32>(0.0031308f, 0.0031308f, 0.0031308f)));
}

fn tone_curve(light: ptr<function, vec3<f32>>) -> vec3<f32> {
    var over: vec3<f32>;

    let _e6 = (*light);
    over = (max((_e6 - vec3(0.5f)), vec3(0f)) / vec3(0.5f));
    let _e13 = (*light);
    let _e16 = over;
    let _e19 = over;
    let _e21 = over;
    return (min(_e13, vec3(0.5f)) + ((vec3(1f) - (vec3(1f) / ((vec3(1f) + _e16) + ((_e19 * 0.4f) * _e21)))) * 0.5f));
}

fn glsl_main() {
    var pixel: vec2<i32>;
    var size: vec2<i32>;
    var color: vec4<f32>;
    var lit: vec3<f32>;
    var shown: vec3<f32>;
    var argument_2: vec3<f32>;
    var argument_3: vec3<f32>;
    var dither: f32;
    var argument_4: vec2<u32>;
    var argument_5: u32;

    let _e19 = gl_GlobalInvocationID_1;
    pixel = bitcast<vec2<i32>>(_e19.xy);
    let _e22 = textureDimensions(display);
    size = vec2<i32>(_e22);
    let _e24 = pixel;
    let _e25 = size;
    if any((_e24 >= _e25)) {
        return;
    }
    let _e28 = pixel;
    let _e29 = textureLoad(radiance, _e28, 0i);
    color = _e29;
    let _e30 = color;
    lit = _e30.xyz;
    let _e32 = color;
    let _e35 = development_block.exposure;
    let _e36 = lit;
    argument_2 = (_e36 * _e35);
    let _e38 = tone_curve((&argument_2));
    let _e40 = color[3u];
    argument_3 = mix(_e32.xyz, _e38, vec3(_e40));
    let _e43 = to_srgb((&argument_3));
    shown = _e43;
    let _e44 = pixel;
    argument_4 = bitcast<vec2<u32>>(_e44);
    let _e46 = hash_1((&argument_4));
    argument_5 = _e46;
    let _e47 = to_unit((&argument_5));
    dither = ((_e47 - 0.5f) / 255f);
    let _e50 = pixel;
    let _e51 = shown;
    let _e53 = color[3u];
    let _e54 = dither;
    let _e57 = (_e51 + vec3((_e53 * _e54)));
    textureStore(display, _e50, vec4<f32>(_e57.x, _e57.y, _e57.z, 1f));
    return;
}

@compute @workgroup_size(8, 8, 1)
fn compute_main(@builtin(global_invocation_id) gl_GlobalInvocationID: vec3<u32>) {
    gl_GlobalInvocationID_1 = gl_GlobalInvocationID;
    glsl_main();
}
