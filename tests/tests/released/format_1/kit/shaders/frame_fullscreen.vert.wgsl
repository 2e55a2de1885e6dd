struct gl_PerVertex {
    @builtin(position) gl_Position: vec4<f32>,
    gl_PointSize: f32,
    gl_ClipDistance: array<f32, 1>,
    gl_CullDistance: array<f32, 1>,
}

struct VertexOutput {
    @location(0) screen_uv: vec2<f32>,
    @builtin(position) gl_Position: vec4<f32>,
}

var<private> screen_uv: vec2<f32>;
var<private> gl_VertexIndex_1: i32;
var<private> pervertex_block: gl_PerVertex = gl_PerVertex(vec4<f32>(0f, 0f, 0f, 1f), 1f, array<f32, 1>(), array<f32, 1>());

fn glsl_main() {
    let _e7 = gl_VertexIndex_1;
    let _e10 = gl_VertexIndex_1;
    screen_uv = (vec2<f32>(f32((_e7 & 1i)), f32((_e10 >> u32(1i)))) * 2f);
    let _e16 = screen_uv;
    let _e19 = ((_e16 * 2f) - vec2(1f));
    pervertex_block.gl_Position = vec4<f32>(_e19.x, _e19.y, 0f, 1f);
    return;
}

@vertex
fn vertex_main(@builtin(vertex_index) gl_VertexIndex: u32) -> VertexOutput {
    gl_VertexIndex_1 = i32(gl_VertexIndex);
    glsl_main();
    let _e7 = pervertex_block.gl_Position.y;
    pervertex_block.gl_Position.y = -(_e7);
    let _e9 = screen_uv;
    let _e10 = pervertex_block.gl_Position;
    return VertexOutput(_e9, _e10);
}
