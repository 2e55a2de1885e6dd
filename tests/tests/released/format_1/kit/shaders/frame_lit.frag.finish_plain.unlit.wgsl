diagnostic(off, derivative_uniformity);

struct Solid {
    color: vec3<f32>,
    normal: vec3<f32>,
    roughness: f32,
    metallic: f32,
    openness: f32,
}

struct Surface {
    position: vec3<f32>,
    offset: vec3<f32>,
    normal: vec3<f32>,
    uv: vec2<f32>,
    color: vec4<f32>,
    screen_uv: vec2<f32>,
}

struct Object {
    transform: mat4x4<f32>,
    normal_transform: mat3x3<f32>,
    lit_share: f32,
    blended: u32,
}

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

struct Lit {
    color: vec4<f32>,
    emission: vec3<f32>,
    roughness: f32,
    accent: vec3<f32>,
    metallic: f32,
    alpha_cutoff: f32,
    finish_scale: f32,
    damp_below: f32,
}

var<private> gl_FrontFacing_1: bool;
var<private> surface_normal_1: vec3<f32>;
var<private> surface_offset_1: vec3<f32>;
@group(2) @binding(0)
var<uniform> object: Object;
var<private> surface_uv_1: vec2<f32>;
var<private> surface_color_1: vec4<f32>;
var<private> gl_FragCoord_1: vec4<f32>;
@group(0) @binding(0)
var<uniform> view: View;
var<private> out_color: vec4<f32>;
@group(1) @binding(0)
var<uniform> material: Lit;

fn saturate_(x: ptr<function, f32>) -> f32 {
    let _e3 = (*x);
    return clamp(_e3, 0f, 1f);
}

fn finish_plain(solid: ptr<function, Solid>, point: ptr<function, vec3<f32>>, accent: ptr<function, vec3<f32>>) -> Solid {
    let _e1 = (*solid);
    return _e1;
}

fn normalize_or(v: ptr<function, vec3<f32>>, fallback: ptr<function, vec3<f32>>) -> vec3<f32> {
    var squared: f32;
    var local: vec3<f32>;

    let _e5 = (*v);
    let _e6 = (*v);
    squared = dot(_e5, _e6);
    let _e8 = squared;
    if (_e8 > 0.000000000000000000000000000001f) {
        let _e10 = (*v);
        let _e11 = squared;
        local = (_e10 * inverseSqrt(_e11));
    } else {
        let _e14 = (*fallback);
        local = _e14;
    }
    let _e15 = local;
    return _e15;
}

fn finished(solid_1: ptr<function, Solid>, surface: ptr<function, Surface>) -> Solid {
    var placed: mat4x4<f32>;
    var x_1: vec3<f32>;
    var argument: vec3<f32>;
    var argument_1: vec3<f32>;
    var z: vec3<f32>;
    var argument_2: vec3<f32>;
    var argument_3: vec3<f32>;
    var axes: mat3x3<f32>;
    var argument_4: vec3<f32>;
    var argument_5: vec3<f32>;
    var plain_normal: vec3<f32>;
    var own_normal: vec3<f32>;
    var argument_6: vec3<f32>;
    var argument_7: vec3<f32>;
    var argument_8: Solid;
    var argument_9: vec3<f32>;
    var argument_10: vec3<f32>;
    var argument_11: vec3<f32>;
    var argument_12: vec3<f32>;

    let _e26 = object.transform;
    placed = _e26;
    let _e28 = placed[0];
    argument = _e28.xyz;
    argument_1 = vec3<f32>(1f, 0f, 0f);
    let _e30 = normalize_or((&argument), (&argument_1));
    x_1 = _e30;
    let _e32 = placed[2];
    argument_2 = _e32.xyz;
    argument_3 = vec3<f32>(0f, 0f, 1f);
    let _e34 = normalize_or((&argument_2), (&argument_3));
    z = _e34;
    let _e35 = x_1;
    let _e36 = z;
    let _e37 = x_1;
    let _e40 = placed[1];
    argument_4 = _e40.xyz;
    argument_5 = cross(_e36, _e37);
    let _e42 = normalize_or((&argument_4), (&argument_5));
    let _e43 = z;
    axes = mat3x3<f32>(vec3<f32>(_e35.x, _e35.y, _e35.z), vec3<f32>(_e42.x, _e42.y, _e42.z), vec3<f32>(_e43.x, _e43.y, _e43.z));
    let _e58 = (*solid_1).normal;
    plain_normal = _e58;
    let _e60 = (*solid_1).normal;
    let _e61 = axes;
    argument_6 = (_e60 * _e61);
    let _e64 = (*solid_1).normal;
    argument_7 = _e64;
    let _e65 = normalize_or((&argument_6), (&argument_7));
    own_normal = _e65;
    let _e66 = own_normal;
    (*solid_1).normal = _e66;
    let _e69 = (*surface).offset;
    let _e70 = axes;
    let _e73 = material.finish_scale;
    let _e76 = (*solid_1);
    argument_8 = _e76;
    argument_9 = ((_e69 * _e70) / vec3(_e73));
    let _e78 = material.accent;
    argument_10 = _e78;
    let _e79 = finish_plain((&argument_8), (&argument_9), (&argument_10));
    (*solid_1) = _e79;
    let _e80 = plain_normal;
    let _e81 = axes;
    let _e83 = (*solid_1).normal;
    let _e84 = own_normal;
    argument_11 = (_e80 + (_e81 * (_e83 - _e84)));
    let _e88 = plain_normal;
    argument_12 = _e88;
    let _e89 = normalize_or((&argument_11), (&argument_12));
    (*solid_1).normal = _e89;
    let _e91 = (*solid_1);
    return _e91;
}

fn shade(surface_1: ptr<function, Surface>) -> vec4<f32> {
    var color: vec4<f32>;
    var solid_2: Solid;
    var argument_13: Solid;
    var argument_14: Surface;

    let _e9 = material.color;
    let _e11 = (*surface_1).color;
    color = (_e9 * _e11);
    let _e13 = color;
    let _e16 = (*surface_1).normal;
    let _e18 = material.roughness;
    let _e20 = material.metallic;
    solid_2 = Solid(_e13.xyz, _e16, _e18, _e20, 1f);
    let _e22 = solid_2;
    argument_13 = _e22;
    let _e23 = (*surface_1);
    argument_14 = _e23;
    let _e24 = finished((&argument_13), (&argument_14));
    solid_2 = _e24;
    let _e26 = solid_2.color;
    let _e28 = color[3u];
    return vec4<f32>(_e26.x, _e26.y, _e26.z, _e28);
}

fn glsl_main() {
    var normal: vec3<f32>;
    var local_1: vec3<f32>;
    var argument_15: vec3<f32>;
    var argument_16: vec3<f32>;
    var position: vec3<f32>;
    var surface_2: Surface;
    var shaded: vec4<f32>;
    var argument_17: Surface;
    var radiance: vec3<f32>;
    var local_2: vec4<f32>;
    var argument_18: f32;

    let _e26 = gl_FrontFacing_1;
    if _e26 {
        let _e27 = surface_normal_1;
        local_1 = _e27;
    } else {
        let _e28 = surface_normal_1;
        local_1 = -(_e28);
    }
    let _e30 = local_1;
    argument_15 = _e30;
    argument_16 = vec3<f32>(0f, 1f, 0f);
    let _e31 = normalize_or((&argument_15), (&argument_16));
    normal = _e31;
    let _e32 = surface_offset_1;
    let _e35 = object.transform[3];
    position = (_e32 + _e35.xyz);
    let _e38 = position;
    let _e39 = surface_offset_1;
    let _e40 = normal;
    let _e41 = surface_uv_1;
    let _e42 = surface_color_1;
    let _e43 = gl_FragCoord_1;
    let _e46 = view.size;
    surface_2 = Surface(_e38, _e39, _e40, _e41, _e42, (_e43.xy / _e46));
    let _e49 = surface_2;
    argument_17 = _e49;
    let _e50 = shade((&argument_17));
    shaded = _e50;
    let _e51 = shaded;
    radiance = clamp(_e51.xyz, vec3(0f), vec3(2000f));
    let _e57 = object.blended;
    if (_e57 != 0u) {
        let _e59 = radiance;
        let _e65 = shaded[3u];
        argument_18 = _e65;
        let _e66 = saturate_((&argument_18));
        local_2 = (vec4<f32>(_e59.x, _e59.y, _e59.z, 1f) * _e66);
    } else {
        let _e68 = radiance;
        let _e70 = object.lit_share;
        local_2 = vec4<f32>(_e68.x, _e68.y, _e68.z, _e70);
    }
    let _e75 = local_2;
    out_color = _e75;
    return;
}

@fragment
fn fragment_main(@builtin(front_facing) gl_FrontFacing: bool, @location(1) surface_normal: vec3<f32>, @location(0) surface_offset: vec3<f32>, @location(2) surface_uv: vec2<f32>, @location(3) surface_color: vec4<f32>, @builtin(position) gl_FragCoord: vec4<f32>) -> @location(0) vec4<f32> {
    gl_FrontFacing_1 = gl_FrontFacing;
    surface_normal_1 = surface_normal;
    surface_offset_1 = surface_offset;
    surface_uv_1 = surface_uv;
    surface_color_1 = surface_color;
    gl_FragCoord_1 = gl_FragCoord;
    glsl_main();
    let _e13 = out_color;
    return _e13;
}
