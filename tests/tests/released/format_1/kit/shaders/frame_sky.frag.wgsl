diagnostic(off, derivative_uniformity);

struct ViewRay {
    origin: vec3<f32>,
    direction: vec3<f32>,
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

struct Light {
    shadow_projection: mat4x4<f32>,
    veil_projection: mat4x4<f32>,
    sun_direction: vec3<f32>,
    shadow_texel: f32,
    sun_color: vec3<f32>,
    clouds: f32,
    zenith: vec3<f32>,
    haze: f32,
    horizon: vec3<f32>,
    plain_sky: u32,
    cloud_offset: vec2<f32>,
}

@group(0) @binding(0)
var<uniform> view: View;
@group(0) @binding(9)
var noise_map: texture_2d<f32>;
@group(0) @binding(2)
var linear_repeat: sampler;
@group(0) @binding(10)
var<uniform> light: Light;
var<private> screen_uv_1: vec2<f32>;
var<private> out_color: vec4<f32>;

fn saturate_(x: ptr<function, f32>) -> f32 {
    let _e3 = (*x);
    return clamp(_e3, 0f, 1f);
}

fn ramp(from_: ptr<function, f32>, to: ptr<function, f32>, x_1: ptr<function, f32>) -> f32 {
    var t: f32;
    var argument: f32;

    let _e7 = (*x_1);
    let _e8 = (*from_);
    let _e10 = (*to);
    let _e11 = (*from_);
    argument = ((_e7 - _e8) / (_e10 - _e11));
    let _e14 = saturate_((&argument));
    t = _e14;
    let _e15 = t;
    let _e16 = t;
    let _e18 = t;
    return ((_e15 * _e16) * (3f - (2f * _e18)));
}

fn sun_disc(direction: ptr<function, vec3<f32>>) -> vec3<f32> {
    var disc: f32;
    var argument_1: f32;
    var argument_2: f32;
    var argument_3: f32;
    var argument_4: f32;
    var argument_5: f32;
    var argument_6: f32;

    let _e18 = light.plain_sky;
    if (_e18 != 0u) {
        return vec3<f32>(0f, 0f, 0f);
    }
    let _e20 = (*direction);
    let _e22 = light.sun_direction;
    argument_1 = 0.0121f;
    argument_2 = 0.0088f;
    argument_3 = distance(_e20, _e22);
    let _e24 = ramp((&argument_1), (&argument_2), (&argument_3));
    disc = _e24;
    let _e25 = disc;
    argument_4 = -0.002f;
    argument_5 = 0.002f;
    let _e28 = (*direction)[1u];
    argument_6 = _e28;
    let _e29 = ramp((&argument_4), (&argument_5), (&argument_6));
    let _e32 = light.sun_color;
    return (_e32 * ((90f * _e25) * _e29));
}

fn noise_at(uv: ptr<function, vec2<f32>>, level: ptr<function, f32>) -> vec4<f32> {
    let _e4 = (*uv);
    let _e5 = (*level);
    let _e6 = textureSampleLevel(noise_map, linear_repeat, _e4, _e5);
    return _e6;
}

fn cloud_layer(direction_1: ptr<function, vec3<f32>>, clear_sky: ptr<function, vec3<f32>>, blur: ptr<function, f32>) -> vec4<f32> {
    var uv_1: vec2<f32>;
    var level_1: f32;
    var broad: vec4<f32>;
    var argument_7: vec2<f32>;
    var argument_8: f32;
    var fine: vec4<f32>;
    var argument_9: vec2<f32>;
    var argument_10: f32;
    var wisps: f32;
    var argument_11: vec2<f32>;
    var argument_12: f32;
    var density: f32;
    var sunwards: vec2<f32>;
    var ahead: f32;
    var argument_13: vec2<f32>;
    var argument_14: f32;
    var lit: f32;
    var argument_15: f32;
    var silver: f32;
    var shade: vec3<f32>;
    var color: vec3<f32>;
    var argument_16: f32;
    var argument_17: f32;
    var argument_18: f32;
    var argument_19: f32;
    var argument_20: f32;
    var argument_21: f32;

    let _e61 = (*direction_1);
    let _e65 = (*direction_1)[1u];
    let _e70 = light.cloud_offset;
    uv_1 = (((_e61.xz * 0.085f) / vec2((_e65 + 0.14f))) + _e70);
    let _e72 = (*blur);
    level_1 = (7f * _e72);
    let _e74 = uv_1;
    argument_7 = _e74;
    let _e75 = level_1;
    argument_8 = _e75;
    let _e76 = noise_at((&argument_7), (&argument_8));
    broad = _e76;
    let _e77 = uv_1;
    let _e79 = broad;
    let _e83 = level_1;
    argument_9 = ((_e77 * 4f) + (_e79.wx * 0.04f));
    argument_10 = (_e83 + 0.5f);
    let _e85 = noise_at((&argument_9), (&argument_10));
    fine = _e85;
    let _e86 = uv_1;
    let _e89 = level_1;
    argument_11 = (_e86.yx * 13f);
    argument_12 = (_e89 + 1.5f);
    let _e91 = noise_at((&argument_11), (&argument_12));
    wisps = _e91.w;
    let _e94 = broad[0u];
    let _e96 = fine[0u];
    let _e99 = wisps;
    let _e103 = light.clouds;
    density = ((((_e94 + (0.3f * _e96)) + (0.09f * _e99)) + (1.5f * _e103)) - 0.72f);
    let _e108 = light.sun_direction;
    let _e110 = (*direction_1);
    sunwards = (_e108.xz - _e110.xz);
    let _e113 = uv_1;
    let _e114 = sunwards;
    let _e116 = sunwards;
    let _e122 = level_1;
    argument_13 = (_e113 + ((_e114 * 0.02f) / vec2((length(_e116) + 0.2f))));
    argument_14 = (_e122 + 1f);
    let _e124 = noise_at((&argument_13), (&argument_14));
    ahead = _e124.x;
    let _e127 = broad[0u];
    let _e128 = ahead;
    let _e132 = density;
    let _e138 = fine[0u];
    argument_15 = (((0.66f + (1.1f * (_e127 - _e128))) - (0.75f * max((_e132 - 0.12f), 0f))) - (0.25f * _e138));
    let _e141 = saturate_((&argument_15));
    lit = _e141;
    let _e142 = (*direction_1);
    let _e144 = light.sun_direction;
    silver = (1f + (1.6f * exp((-9f * (1f - dot(_e142, _e144))))));
    let _e152 = light.horizon;
    let _e155 = light.zenith;
    shade = ((_e152 * 0.66f) + (_e155 * 0.3f));
    let _e158 = (*clear_sky);
    let _e159 = shade;
    let _e160 = lit;
    let _e162 = lit;
    let _e164 = silver;
    let _e167 = light.sun_color;
    argument_16 = -0.02f;
    argument_17 = 0.16f;
    let _e171 = (*direction_1)[1u];
    argument_18 = _e171;
    let _e172 = ramp((&argument_16), (&argument_17), (&argument_18));
    color = mix(_e158, (_e159 + (_e167 * (((0.62f * _e160) * _e162) * _e164))), vec3(_e172));
    let _e175 = color;
    let _e176 = (*blur);
    argument_19 = 0f;
    argument_20 = (0.42f + _e176);
    let _e178 = density;
    argument_21 = _e178;
    let _e179 = ramp((&argument_19), (&argument_20), (&argument_21));
    let _e181 = light.clouds;
    return vec4<f32>(_e175.x, _e175.y, _e175.z, (_e179 * min((8f * _e181), 0.96f)));
}

fn sky_gradient(direction_2: ptr<function, vec3<f32>>) -> vec3<f32> {
    var height: f32;
    var thickness: f32;
    var root: vec3<f32>;
    var from_sun: f32;
    var glow: f32;

    let _e23 = light.plain_sky;
    if (_e23 != 0u) {
        let _e26 = light.horizon;
        return _e26;
    }
    let _e28 = (*direction_2)[1u];
    height = max(_e28, 0f);
    let _e30 = height;
    let _e34 = height;
    thickness = ((0.62f * exp((-4.2f * _e30))) + (0.38f * exp((-22f * _e34))));
    let _e40 = light.zenith;
    let _e43 = light.horizon;
    let _e45 = thickness;
    root = mix(sqrt(_e40), sqrt(_e43), vec3(_e45));
    let _e48 = (*direction_2);
    let _e50 = light.sun_direction;
    from_sun = (1f - dot(_e48, _e50));
    let _e53 = thickness;
    let _e56 = from_sun;
    let _e60 = from_sun;
    let _e65 = from_sun;
    glow = ((((0.05f + (0.3f * _e53)) * exp((-5f * _e56))) + (0.22f * exp((-70f * _e60)))) + (0.9f * exp((-1100f * _e65))));
    let _e70 = root;
    let _e71 = root;
    let _e73 = glow;
    let _e75 = light.sun_color;
    return ((_e70 * _e71) + (_e75 * _e73));
}

fn sky(direction_3: ptr<function, vec3<f32>>, blur_1: ptr<function, f32>) -> vec3<f32> {
    var clear_sky_1: vec3<f32>;
    var argument_22: vec3<f32>;
    var cloud: vec4<f32>;
    var argument_23: vec3<f32>;
    var argument_24: vec3<f32>;
    var argument_25: f32;
    var phi_431_: bool;
    var phi_438_: bool;

    let _e13 = (*direction_3);
    argument_22 = _e13;
    let _e14 = sky_gradient((&argument_22));
    clear_sky_1 = _e14;
    let _e16 = light.plain_sky;
    let _e17 = (_e16 != 0u);
    phi_431_ = _e17;
    if !(_e17) {
        let _e20 = light.clouds;
        phi_431_ = (_e20 <= 0f);
    }
    let _e23 = phi_431_;
    phi_438_ = _e23;
    if !(_e23) {
        let _e26 = (*direction_3)[1u];
        phi_438_ = (_e26 <= 0f);
    }
    let _e29 = phi_438_;
    if _e29 {
        let _e30 = clear_sky_1;
        return _e30;
    }
    let _e31 = (*direction_3);
    argument_23 = _e31;
    let _e32 = clear_sky_1;
    argument_24 = _e32;
    let _e33 = (*blur_1);
    argument_25 = _e33;
    let _e34 = cloud_layer((&argument_23), (&argument_24), (&argument_25));
    cloud = _e34;
    let _e35 = clear_sky_1;
    let _e36 = cloud;
    let _e39 = cloud[3u];
    return mix(_e35, _e36.xyz, vec3(_e39));
}

fn view_ray(uv_2: ptr<function, vec2<f32>>) -> ViewRay {
    var across: vec3<f32>;
    var local: ViewRay;

    let _e9 = (*uv_2)[0u];
    let _e13 = view.right;
    let _e16 = (*uv_2)[1u];
    let _e20 = view.down;
    across = ((_e13 * ((2f * _e9) - 1f)) + (_e20 * ((2f * _e16) - 1f)));
    let _e24 = view.orthographic;
    if (_e24 != 0u) {
        let _e27 = view.eye;
        let _e28 = across;
        let _e31 = view.forward;
        local = ViewRay((_e27 + _e28), _e31);
    } else {
        let _e34 = view.eye;
        let _e36 = view.forward;
        let _e37 = across;
        local = ViewRay(_e34, (_e36 + _e37));
    }
    let _e40 = local;
    return _e40;
}

fn glsl_main() {
    var direction_4: vec3<f32>;
    var argument_26: vec2<f32>;
    var argument_27: vec3<f32>;
    var argument_28: f32;
    var argument_29: vec3<f32>;

    let _e11 = screen_uv_1;
    argument_26 = _e11;
    let _e12 = view_ray((&argument_26));
    direction_4 = normalize(_e12.direction);
    let _e15 = direction_4;
    argument_27 = _e15;
    argument_28 = 0f;
    let _e16 = sky((&argument_27), (&argument_28));
    let _e17 = direction_4;
    argument_29 = _e17;
    let _e18 = sun_disc((&argument_29));
    let _e19 = (_e16 + _e18);
    let _e21 = light.plain_sky;
    out_color = vec4<f32>(_e19.x, _e19.y, _e19.z, select(1f, 0f, (_e21 != 0u)));
    return;
}

@fragment
fn fragment_main(@location(0) screen_uv: vec2<f32>) -> @location(0) vec4<f32> {
    screen_uv_1 = screen_uv;
    glsl_main();
    let _e3 = out_color;
    return _e3;
}
