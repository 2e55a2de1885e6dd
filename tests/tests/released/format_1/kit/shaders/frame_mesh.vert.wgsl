struct Object {
    transform: mat4x4<f32>,
    normal_transform: mat3x3<f32>,
    lit_share: f32,
    blended: u32,
}

struct gl_PerVertex {
    @builtin(position) gl_Position: vec4<f32>,
    gl_PointSize: f32,
    gl_ClipDistance: array<f32, 1>,
    gl_CullDistance: array<f32, 1>,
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

struct VertexOutput {
    @location(0) surface_offset: vec3<f32>,
    @location(1) surface_normal: vec3<f32>,
    @location(2) surface_uv: vec2<f32>,
    @location(3) surface_color: vec4<f32>,
    @builtin(position) gl_Position: vec4<f32>,
}

var<private> surface_offset: vec3<f32>;
@group(2) @binding(0)
var<uniform> object: Object;
var<private> position_1: vec3<f32>;
var<private> surface_normal: vec3<f32>;
var<private> normal_1: vec3<f32>;
var<private> surface_uv: vec2<f32>;
var<private> uv_1: vec2<f32>;
var<private> surface_color: vec4<f32>;
var<private> color_1: vec4<f32>;
var<private> pervertex_block: gl_PerVertex = gl_PerVertex(vec4<f32>(0f, 0f, 0f, 1f), 1f, array<f32, 1>(), array<f32, 1>());
@group(0) @binding(0)
var<uniform> view: View;

fn glsl_main() {
    let _e14 = object.transform;
    let _e15 = position_1;
    surface_offset = (_e14 * vec4<f32>(_e15.x, _e15.y, _e15.z, 0f)).xyz;
    let _e23 = object.normal_transform;
    let _e24 = normal_1;
    surface_normal = (_e23 * _e24);
    let _e26 = uv_1;
    surface_uv = _e26;
    let _e27 = color_1;
    surface_color = _e27;
    let _e29 = view.view_projection;
    let _e30 = surface_offset;
    let _e33 = object.transform[3];
    let _e35 = (_e30 + _e33.xyz);
    pervertex_block.gl_Position = (_e29 * vec4<f32>(_e35.x, _e35.y, _e35.z, 1f));
    return;
}

@vertex
fn vertex_main(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @location(2) uv: vec2<f32>, @location(3) color: vec4<f32>) -> VertexOutput {
    position_1 = position;
    normal_1 = normal;
    uv_1 = uv;
    color_1 = color;
    glsl_main();
    let _e15 = pervertex_block.gl_Position.y;
    pervertex_block.gl_Position.y = -(_e15);
    let _e17 = surface_offset;
    let _e18 = surface_normal;
    let _e19 = surface_uv;
    let _e20 = surface_color;
    let _e21 = pervertex_block.gl_Position;
    return VertexOutput(_e17, _e18, _e19, _e20, _e21);
}
